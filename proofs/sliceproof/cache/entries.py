"""The files of a cache. Each is written whole, so runs can share them without a lock."""

import hashlib
import json
from contextlib import suppress
from pathlib import Path
from typing import TypeAlias

from sliceproof_spec import ir

from ..files import write_whole

Template: TypeAlias = list[str | int]
"""Pieces of text, with the number of a place wherever the text names one."""


def read_entry(folder: Path, key: str) -> Template | None:
    """`None` if it is missing or damaged."""
    path = _path(folder, key)
    with suppress(OSError, ValueError, RecursionError):
        match json.loads(path.read_bytes()) if path.is_file() else None:  # a pipe would block
            case {"checksum": checksum, "template": list(template)} if checksum == _checksum(key, template):
                return template
    return None


def write_entry(folder: Path, key: str, template: Template) -> None:
    """A full disk or a read-only folder costs a later run its time, and this one nothing."""
    path = _path(folder, key)
    with suppress(OSError, ir.InputError):
        path.parent.mkdir(parents=True, exist_ok=True)
        if not path.is_file() or path.is_symlink():
            path.unlink(missing_ok=True)  # `write_whole` would write through it
        write_whole(path, json.dumps({"checksum": _checksum(key, template), "template": template}))


def _path(folder: Path, key: str) -> Path:
    return folder / key[:2] / f"{key[2:]}.json"


def _checksum(key: str, template: Template) -> str:
    """With the key, so that an entry under another's name is damaged too."""
    return hashlib.sha256(json.dumps([key, template]).encode()).hexdigest()
