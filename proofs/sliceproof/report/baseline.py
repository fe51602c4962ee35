"""A file of known faults, so that only new ones fail a run.

It is JSON Lines: a header with the version, then one sorted entry a line. Later releases must read each version.
Version 2 adds `check`.
"""

import fcntl
import hashlib
import json
import os
import re
from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import asdict, dataclass, replace
from functools import cache
from pathlib import Path

from sliceproof_spec import ir

from ..files import is_mlir, write_whole
from ..results import Result, Verdict

_HEADER, _VERSION = "sliceproof_baseline", 2
_STRING_OR_LAYOUT = re.compile(rf"({ir.STRING})|{ir.COMMENT}|\s+")


@dataclass(frozen=True, order=True, kw_only=True)
class _Entry:
    file: str
    """Relative to the baseline's folder."""
    function: str = ""
    passes: str = ""
    part: str = ""
    """A digest of the chunk, where the function's name alone does not say which chunk is meant."""
    verdict: str
    check: str = ""
    """The check that a refutation failed. An entry from version 1 has none, and excuses any."""

    @property
    def subject(self) -> "_Entry":
        return replace(self, verdict="", check="")

    @property
    def outcome(self) -> str:
        return f"{self.verdict} ({self.check})" if self.check else self.verdict

    def __str__(self) -> str:
        return ": ".join(filter(None, (self.file, self.function, self.passes)))


class Baseline:
    """Follows one run. `passes` are the run's flags, or `None` if each result names its own."""

    def __init__(self, path: Path, passes: str | None, may_be_missing: bool = False) -> None:
        self._path, self._folder, self._passes = path, path.resolve().parent, passes
        self._known = Counter(() if may_be_missing and not path.exists() else _read(path))
        self._unmatched = self._known.copy()
        self._faults: list[_Entry] = []
        self._passed: list[Result] = []
        self._files: set[str] = set()
        self._parts = cache(_parts)

    def note_pass(self, result: Result) -> None:
        self._files.add(self._relative(result.file))
        self._passed.append(result)

    def note_fault(self, result: Result) -> bool:
        """Whether it is known. An entry excuses one result, and only with the verdict and check that it records."""
        self._faults.append(entry := self._entry(result))
        self._files.add(entry.file)
        excuse = next((each for each in (entry, replace(entry, check="")) if self._unmatched[each]), None)
        self._unmatched.subtract([excuse] if excuse else [])
        return excuse is not None

    def stale(self) -> list[str]:
        """A line for each entry that this run should have met, and did not."""
        entries = sorted(filter(self._is_covered, self._unmatched.elements()))
        files = {entry.file for entry in entries}
        passed = [self._entry(result) for result in self._passed if self._relative(result.file) in files]
        latest = {entry.subject: entry for entry in [*passed, *self._faults]}
        lines = []
        for entry in entries:
            now = latest.get(entry.subject)
            change = "gone" if not now else "fixed" if now in passed and now.verdict != Verdict.SKIPPED else "changed"
            lines.append(f"{change}: {entry}: was {entry.outcome}" + (f", is {now.outcome}" if now else ""))
        return lines

    def write(self) -> int:
        """Record this run's faults, keep the entries of other runs, and give the number of all."""
        replaced = Counter(filter(self._is_covered, self._known.elements()))
        with _locked(self._folder):
            # Another run may have written it since this one began.
            current = Counter(_read(self._path) if self._path.exists() else ())
            entries = sorted(((current - replaced) | Counter(self._faults)).elements())
            rows = [{key: value for key, value in asdict(entry).items() if value} for entry in entries]
            write_whole(self._path, "".join(f"{json.dumps(row)}\n" for row in [{_HEADER: _VERSION}, *rows]))
        return len(entries)

    def _is_covered(self, entry: _Entry) -> bool:
        is_deleted = is_mlir(entry.file) and not os.path.exists(self._folder / entry.file)
        return is_deleted or (entry.file in self._files and self._passes in (None, entry.passes))

    def _relative(self, file: str) -> str:
        return file if file.startswith("<") else Path(os.path.relpath(os.path.realpath(file), self._folder)).as_posix()

    def _entry(self, result: Result) -> _Entry:
        parts = self._parts(result.file)
        name = result.function.rpartition("::")[2]
        is_plain = len(parts) < 2 or sum(name in part.functions for part in parts) == 1
        return _Entry(
            file=self._relative(result.file),
            function=result.function,
            passes=result.passes or self._passes or "",
            part="" if is_plain else next((part.digest for part in parts if result.line <= part.last_line), ""),
            verdict=result.verdict.value,
            check=_failed_check(result),
        )


@contextmanager
def _locked(folder: Path) -> Iterator[None]:
    """Wait for other runs to let go of it. A file's own lock would be lost when `write_whole` replaces the file."""
    descriptor = os.open(folder, os.O_RDONLY)
    try:
        fcntl.flock(descriptor, fcntl.LOCK_EX)
        yield
    finally:
        os.close(descriptor)


def _failed_check(result: Result) -> str:
    if result.verdict is not Verdict.REFUTED:
        return ""
    return result.counterexample.check if result.counterexample else "validity"


@dataclass(frozen=True)
class _Part:
    last_line: int
    functions: set[str]
    digest: str


def _parts(file: str) -> list[_Part]:
    """The chunks of a file. A pipe cannot be read again, and a log of dumps has none."""
    try:
        source = ir.Source.read(file) if os.path.isfile(file) else None
    except ir.InputError:
        return []
    if source is None or "// -----// IR Dump " in source.text:
        return []
    return [
        _Part(
            chunk.text.count("\n") + 1,
            {name for name, _ in ir.functions_in_text(chunk)},
            hashlib.sha256(_STRING_OR_LAYOUT.sub(r"\1", chunk.text).encode()).hexdigest()[:12],
        )
        for chunk in source.chunks()
    ]


def _read(path: Path) -> list[_Entry]:
    if not path.exists():
        raise ir.InputError(ir.Location(str(path)), "there is no such baseline; --update-baseline writes one")
    lines = enumerate(ir.Source.read(path).text.split("\n"), 1)
    rows = [(place := ir.Location(str(path), n, 1), _object(line, place)) for n, line in lines if line.strip()]
    version = rows[0][1].get(_HEADER) if rows else None
    if version not in range(1, _VERSION + 1):
        cause = f"this baseline has version {version}, which needs a later sliceproof"
        first_line = f"not a baseline: the first line must be {json.dumps({_HEADER: _VERSION})}"
        raise ir.InputError(ir.Location(str(path), 1, 1), cause if isinstance(version, int) else first_line)
    return [_checked(row, place) for place, row in rows[1:]]


def _object(line: str, place: ir.Location) -> dict[str, object]:
    try:
        row = json.loads(line)
    except (ValueError, RecursionError):
        row = None
    if not isinstance(row, dict):
        raise ir.InputError(place, "each line of a baseline must be one JSON object")
    return row


def _checked(row: dict[str, object], place: ir.Location) -> _Entry:
    texts = {}
    for key, value in row.items():
        if key not in _Entry.__dataclass_fields__:
            raise ir.InputError(place, f"unknown field {key}; those are {', '.join(_Entry.__dataclass_fields__)}")
        if not isinstance(value, str):
            raise ir.InputError(place, f"{key} must be a string")
        texts[key] = value
    if "file" not in texts or texts.get("verdict") not in list(Verdict):
        raise ir.InputError(place, f"an entry needs a file, and a verdict that is one of {', '.join(Verdict)}")
    return _Entry(**texts)
