"""Runs plain Python on symbolic answers, once for each way through its branches."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from typing import TypeVar

from sliceproof_spec.smt.logic import Bool, identity, negate, simplify

T = TypeVar("T")


@dataclass(eq=False)
class Path:
    script: list[bool]
    """The branches to take at first. Each later one is taken as true, and added."""
    conditions: list[Bool] = field(default_factory=list)
    """What the branches taken and the values made so far say of the symbols."""
    _taken: dict[object, tuple[Bool, bool]] = field(default_factory=dict)

    def branch(self, condition: Bool) -> bool:
        condition = simplify(condition)
        if isinstance(condition, bool):
            return condition
        if identity(condition) not in self._taken:
            if len(self._taken) == len(self.script):
                self.script.append(True)
            outcome = self.script[len(self._taken)]
            self._taken[identity(condition)] = condition, outcome
            self.conditions.append(condition if outcome else negate(condition))
        return self._taken[identity(condition)][1]


def explore(run: Callable[[Path], T]) -> Iterator[tuple[Path, T]]:
    """Every path of a deterministic function, with what it gives there. Some may be impossible."""
    script: list[bool] = []
    while True:
        path = Path(script)
        yield path, run(path)
        script = list(path.script)
        while script and not script[-1]:
            script.pop()
        if not script:
            return
        script[-1] = False
