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


def mlir_files(path: File) -> list[File]:
    """The file itself, or those in the folder and below it."""
    if isinstance(path, ir.Source) or not Path(path).is_dir():
        return [path]
    found: list[Path] = []
    unlisted: list[OSError] = []
    visited = set()
    # A folder that cannot be listed is kept, so that reading it gives the error.
    for folder, inner, names in os.walk(path, onerror=unlisted.append, followlinks=True):
        if (real := os.path.realpath(folder)) in visited:
            inner.clear()
            continue
        visited.add(real)
        inner.sort(key=lambda name: (Path(folder, name).is_symlink(), name))
        found += [Path(folder, name) for name in names if is_mlir(name)]
    return [*sorted(found), *(error.filename for error in unlisted)]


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
