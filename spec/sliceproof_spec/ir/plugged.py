"""What plugins say of ops, by name. A module only carries it, to those who know what it means."""

from dataclasses import dataclass, field
from pathlib import Path
from typing import Any


@dataclass(frozen=True)
class Plugged:
    encodings: dict[str, Any] = field(default_factory=dict)
    interpretations: dict[str, Any] = field(default_factory=dict)
    subset_models: dict[str, Any] = field(default_factory=dict)
    examples: dict[str, Path] = field(default_factory=dict)
    """A file that has an instance of the op."""
