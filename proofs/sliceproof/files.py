"""The files that commands read and write."""

import os
import tempfile
from pathlib import Path
from typing import TypeAlias

from sliceproof_spec import ir

File: TypeAlias = str | Path | ir.Source
"""A path, `-` for standard input, or text wrapped in a `Source`."""


def read(file: File) -> ir.Source:
    return file if isinstance(file, ir.Source) else ir.Source.read(file)


def make_folder(path: Path) -> None:
    try:
        path.mkdir(parents=True, exist_ok=True)
    except OSError as error:
        raise ir.InputError(ir.Location(str(path)), f"cannot make this folder: {error.strerror}") from None


def write_whole(path: Path, text: str) -> None:
    """Write a file so that an interruption leaves the old contents."""
    try:
        if path.exists() and not path.is_file():
            path.write_text(text, encoding="utf-8")  # a device or a pipe cannot be replaced
            return
        with tempfile.TemporaryDirectory(dir=path.resolve().parent) as folder:
            draft = Path(folder, "draft")
            draft.write_text(text, encoding="utf-8")
            os.replace(draft, path.resolve())
    except OSError as error:
        raise ir.InputError(ir.Location(str(path)), f"cannot write: {error.strerror}") from None
