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

_BEFORE_BODY = ', "template": '


def read_entry(folder: Path, key: str) -> Template | None:
    """`None` if it is missing or damaged."""
    path = _path(folder, key)
    with suppress(OSError, ValueError):
        text = path.read_text("ascii") if path.is_file() else ""  # a pipe would block
        body = text.partition(_BEFORE_BODY)[2].removesuffix("}")
        if text == _sealed(key, body):  # before it is parsed, since deep brackets would crash the parser
            template: Template = json.loads(body)
            return template
    return None


def write_entry(folder: Path, key: str, template: Template) -> None:
    """A full disk or a read-only folder costs a later run its time, and this one nothing."""
    path = _path(folder, key)
    with suppress(OSError, ir.InputError):
        path.parent.mkdir(parents=True, exist_ok=True)
        if not path.is_file() or path.is_symlink():
            path.unlink(missing_ok=True)  # `write_whole` would write through it
        write_whole(path, _sealed(key, json.dumps(template)))


def _path(folder: Path, key: str) -> Path:
    return folder / key[:2] / f"{key[2:]}.json"


def _sealed(key: str, body: str) -> str:
    """The checksum covers the key, so that an entry under another's name is damaged too."""
    checksum = hashlib.sha256(f"{key}{body}".encode()).hexdigest()
    return f'{{"checksum": "{checksum}"{_BEFORE_BODY}{body}}}'
