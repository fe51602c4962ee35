"""Runs the tests that cover a mutant, in a child process, up to the first that fails."""

import contextlib
import inspect
import io
import os
import signal
import sys
import time
from collections import Counter, defaultdict
from collections.abc import Callable, Collection, Sequence
from dataclasses import dataclass
from functools import partial
from types import FrameType
from typing import Any

import pytest

from tests.mutation.mutants import Mutant

_PATIENCE = 10
"""A test that takes this many times its usual CPU time, and a second more, hangs."""


@dataclass(frozen=True, eq=False)
class Check:
    name: str
    run: Callable[[], object]
    lines: set[tuple[str, int]]
    seconds: float


def collect(selection: str) -> dict[str, Callable[[], object]]:
    """The tests that pytest selects, as plain calls. Those that take a fixture are left out."""
    found: dict[str, Callable[[], object]] = {}

    class Collector:
        def pytest_collection_finish(self, session: pytest.Session) -> None:
            for item in session.items:
                given = item.callspec.params if hasattr(item, "callspec") else {}
                if inspect.signature(item.obj).parameters.keys() <= given.keys():
                    found[item.nodeid] = partial(item.obj, **given)

    with contextlib.redirect_stdout(io.StringIO()) as said:
        status = pytest.main([selection, "--collect-only", "-q", "-p", "no:cacheprovider"], [Collector()])
    if status:
        raise RuntimeError(f"cannot collect {selection}:\n{said.getvalue()}")
    return found


def measure(name: str, run: Callable[[], object], paths: Collection[str]) -> Check:
    """Run a test on the unchanged code, which must pass, and note its lines in these files."""
    lines = set()

    def on_line(frame: FrameType, event: str, _: Any) -> Any:
        lines.add((frame.f_code.co_filename, frame.f_lineno))
        return on_line

    start = time.process_time()
    sys.settrace(lambda frame, *_: on_line if frame.f_code.co_filename in paths else None)
    try:
        run()
    except Exception as error:
        raise RuntimeError(f"{name} fails without any mutant") from error
    finally:
        sys.settrace(None)
    return Check(name, run, lines, time.process_time() - start)


class Jury:
    def __init__(self, checks: Sequence[Check]) -> None:
        self._checks = checks
        self._kills: defaultdict[tuple[str, int], Counter[Check]] = defaultdict(Counter)

    def killer(self, mutant: Mutant, most_tests: int | None) -> str | None:
        """Those that killed a mutant of the same statement go first, and then the quickest."""
        lines = {(mutant.subject.path, line) for line in mutant.lines}
        kills = self._kills[min(lines)]
        covering = [check for check in self._checks if not lines.isdisjoint(check.lines)]
        covering = sorted(covering, key=lambda check: (-kills[check], check.seconds))[:most_tests]
        passed = _count_passes(mutant, covering) if covering else 0
        if passed == len(covering):
            return None
        kills[covering[passed]] += 1
        return covering[passed].name


def _count_passes(mutant: Mutant, checks: Sequence[Check]) -> int:
    """The child writes a byte once the mutant is in place and one for each pass, so a crash or a hang is a failure."""
    assert mutant.subject.functions  # found once, here, and not in each child
    reader, writer = os.pipe()
    if not (child := os.fork()):
        try:
            mutant.install()
            os.write(writer, b".")
            for check in checks:
                signal.setitimer(signal.ITIMER_PROF, 1 + _PATIENCE * check.seconds)
                check.run()
                os.write(writer, b".")
        finally:
            os._exit(0)
    os.close(writer)
    with open(reader, "rb") as pipe:
        marks = len(pipe.read())
    os.waitpid(child, 0)
    if not marks:
        raise RuntimeError(f"cannot install {mutant.name}")
    return marks - 1
