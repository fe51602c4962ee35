"""The grammar of random programs. Each production is a function, and none knows of any pass's faults."""

from .builder import Program
from .programs import Focus, focus_for, generate

__all__ = ["Focus", "Program", "focus_for", "generate"]
