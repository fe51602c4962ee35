"""The files that commands read and write."""

import errno
import os
import shutil
import tempfile
from pathlib import Path
from typing import TypeAlias

from sliceproof_spec import ir

File: TypeAlias = str | Path | ir.Source
"""A path, `-` for standard input, or text wrapped in a `Source`."""


def is_mlir(name: str) -> bool:
    return name.lower().endswith(".mlir")


def make_folder(path: Path) -> None:
    try:
        path.mkdir(parents=True, exist_ok=True)
    except OSError as error:
        raise ir.InputError(ir.Location(str(path)), f"cannot make this folder: {error.strerror}") from None


def check_writable(path: Path) -> None:
    """Fail now if `write_whole` would, so that no work is done in vain."""
    try:
        if path.is_dir():
            raise IsADirectoryError(errno.EISDIR, os.strerror(errno.EISDIR))
        if path.is_file() or not path.exists():
            tempfile.TemporaryDirectory(dir=path.resolve().parent).cleanup()
    except OSError as error:
        raise ir.InputError(ir.Location(str(path)), f"cannot write: {error.strerror}") from None


def write_whole(path: Path, text: str) -> None:
    """Write a file so that an interruption leaves the old contents. It keeps its mode."""
    try:
        if path.exists() and not path.is_file():
            path.write_text(text, encoding="utf-8")  # a device or a pipe cannot be replaced
            return
        with tempfile.TemporaryDirectory(dir=path.resolve().parent) as folder:
            draft = Path(folder, "draft")
            draft.write_text(text, encoding="utf-8")
            if path.exists():
                shutil.copymode(path, draft)
            os.replace(draft, path.resolve())
    except OSError as error:
        raise ir.InputError(ir.Location(str(path)), f"cannot write: {error.strerror}") from None
