"""The folder in which a hunt keeps what it finds, as it finds it."""

import hashlib
import os
import re
import secrets
from dataclasses import replace
from pathlib import Path

from sliceproof_spec import ir

from ..files import make_folder, write_whole
from ..report.lit import lit_test
from .outcomes import Finding

_LONGEST_STEM = 80


class Archive:
    """Each hunt's files have names of their own, so that those sharing a folder replace and delete only theirs."""

    def __init__(self, folder: Path | None) -> None:
        self._folder = folder
        self._hunt = secrets.token_hex(4)

    def require_writable(self) -> None:
        """Fail now, and not at the first finding. A hunt that finds nothing leaves no folder."""
        if self._folder:
            nearest = next(path for path in (self._folder, *self._folder.absolute().parents) if os.path.lexists(path))
            if not (nearest.is_dir() and os.access(nearest, os.W_OK | os.X_OK)):
                raise ir.InputError(
                    ir.Location(str(self._folder)), f"cannot save there: {nearest} is no writable folder"
                )

    def save(self, finding: Finding) -> Finding:
        words = "-".join(re.findall(r"[A-Za-z0-9_]+", finding.cause))[:_LONGEST_STEM]
        digest = hashlib.sha256((self._hunt + finding.reproducer).encode()).hexdigest()[:8]
        return replace(finding, path=self._write(f"{words}.{digest}.mlir", finding.reproducer))

    def save_unreduced(self, finding: Finding) -> Finding:
        return replace(finding, path=self._write(f"unreduced.{self._hunt}.{finding.result.file}", finding.reproducer))

    def save_undecided(self, name: str, note: str, program: str) -> None:
        self._write(f"undecided.{self._hunt}.{name}", lit_test([], [note], program))

    def discard(self, finding: Finding) -> None:
        if finding.path:
            finding.path.unlink(missing_ok=True)

    def _write(self, name: str, text: str) -> Path | None:
        if self._folder is None:
            return None
        make_folder(self._folder)
        write_whole(path := self._folder / name, text)
        return path
