"""Collects a program's text, along with one input that fits it.

Every size and index has a value under that input, and productions choose values that are in bounds. So few programs
are vacuous, although the text leaves those numbers symbolic.
"""

import itertools
import math
import re
from bisect import bisect
from collections.abc import Callable, Hashable, Iterable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field, replace
from functools import cache
from typing import Any, TypeVar

from ..choices import Choices, T

Option = TypeVar("Option", bound=Hashable)
Shape = tuple[int, ...]
Dims = tuple[int | None, ...]

_MOST_LINES = 18
_DEEPEST = 2
_PLAIN_SHARE = 0.6
_DYNAMIC_SHARES = (0, 0.1, 0.3, 0.7)


@dataclass(frozen=True)
class Program:
    text: str
    inputs: list[Any]
    """On which `@f` is meant to have no UB."""


def commas(items: Iterable[object]) -> str:
    return ", ".join(map(str, items))


@dataclass(frozen=True)
class Shaped:
    kind: str
    element: str
    shape: Shape
    """Under the program's input."""
    dims: Dims
    """As its type has them."""
    layout: str = ""
    buffer: str = ""
    """For a memref, the one that it is a view of."""
    name: str = ""

    @property
    def type(self) -> str:
        sizes = "".join(f"{'?' if size is None else size}x" for size in self.dims)
        return f"{self.kind}<{sizes}{self.element}{self.layout}>"

    @property
    def typed(self) -> str:
        return f"{self.name} : {self.type}"

    def __str__(self) -> str:
        return self.name


@dataclass
class Scope:
    tensors: list[Shaped] = field(default_factory=list)
    empties: list[Shaped] = field(default_factory=list)
    memrefs: list[Shaped] = field(default_factory=list)
    elements: list[str] = field(default_factory=list)
    conditions: list[str] = field(default_factory=list)
    indices: list[tuple[str, int]] = field(default_factory=list)
    counters: list[tuple[str, int]] = field(default_factory=list)
    """Each enclosing loop's variable, which counts from 0, and its trip count."""


class Builder:
    def __init__(self, choices: Choices, element: str = "i32") -> None:
        self.choices, self.element = choices, element
        self.choose, self.between, self.happens = choices.choose, choices.between, choices.happens
        self.strides = {1: 12, -1: 1.5, 2: 1.5, 0: 0.2}
        self.scope = Scope()
        self.restricted: set[str] = set()
        """The buffers that have their one `restrict` op."""
        self.declarations: list[str] = []
        self.depth = 0
        self._lines: list[str] = []
        self._constants: dict[int, str] = {}
        self._arguments: dict[str, Any] = {}
        self._numbers = itertools.count()
        self._data = itertools.count(1)
        self.bias: Callable[[Hashable], float] = cache(self._new_bias)
        # A careful pass refuses most of what is odd, so some programs have only a few oddities.
        self._is_plain = self.happens(_PLAIN_SHARE)
        self.dynamic_share = self.choose(_DYNAMIC_SHARES)

    def _new_bias(self, feature: Hashable) -> float:
        """Each program favours some features, so that rare ones meet each other: swarm testing."""
        if self._is_plain:
            return 10 if self.happens(0.15) else 0.1
        return math.log(1 - self.choices.fraction()) ** 2 / 2

    def chance(self, feature: str, usual: float) -> bool:
        return self.choices.fraction() < min(usual * self.bias(feature), 0.65)

    def pick(self, weights: dict[Option, float]) -> Option:
        biased = (weight * (weight * self._is_plain + 0.1 + self.bias(option)) for option, weight in weights.items())
        *limits, total = itertools.accumulate(biased)
        return list(weights)[bisect(limits, self.choices.fraction() * total)]

    def recent(self, values: Sequence[T]) -> T:
        """Any of them, but the later ones more often."""
        return values[max(self.between(0, len(values) - 1) for _ in range(2))]

    @property
    def is_short(self) -> bool:
        return len(self._lines) < _MOST_LINES * 3 // 4

    @property
    def has_room(self) -> bool:
        """Whether a production may recurse."""
        return len(self._lines) < _MOST_LINES and self.depth < _DEEPEST

    def name(self, stem: str) -> str:
        return f"%{stem}{next(self._numbers)}"

    def emit(self, line: str) -> None:
        self._lines.append("  " * (self.depth + 1) + line)

    def define(self, stem: str, operation: str) -> str:
        self.emit(f"{(name := self.name(stem))} = {operation}")
        return name

    def define_early_or_here(self, stem: str, operation: str) -> str:
        """For an op on arguments alone, which may as well open the function."""
        if self.happens(0.3):
            return self.define(stem, operation)
        self._lines.insert(0, f"  {(name := self.name(stem))} = {operation}")
        return name

    def shaped(self, shape: Shape, dims: Dims | None = None, kind: str = "tensor") -> Shaped:
        """The type of a value that is yet to be made."""
        return Shaped(kind, self.element, shape, self.dims(shape) if dims is None else dims)

    def make(self, like: Shaped, operation: str) -> Shaped:
        return self.note(self.define(like.kind[0], operation), like)

    def note(self, name: str, like: Shaped) -> Shaped:
        """Bring a tensor or a memref into scope."""
        value = replace(like, name=name, buffer=like.buffer or name)
        (self.scope.memrefs if like.kind == "memref" else self.scope.tensors).append(value)
        return value

    def constant(self, number: int) -> str:
        return self._constants.setdefault(number, f"%k{number}".replace("-", "_"))

    def argument(self, stem: str, type: str, input: Any) -> str:
        self._arguments[f"{(name := self.name(stem))}: {type}"] = input
        return name

    def element_data(self) -> int:
        return next(self._data)

    def data(self, like: Shaped) -> dict[str, Any]:
        return {"shape": list(like.shape), "data": [self.element_data() for _ in range(math.prod(like.shape))]}

    def shaped_argument(self, like: Shaped, attributes: str = "") -> Shaped:
        stem = "m" if like.kind == "memref" else "a"
        return self.note(self.argument(stem, like.type + attributes, self.data(like)), like)

    def dims(self, shape: Shape) -> Dims:
        return tuple(None if self.happens(self.dynamic_share) else size for size in shape)

    @contextmanager
    def region(self, opening: str, closing: str = "}") -> Iterator[None]:
        self.emit(opening)
        outer = self.scope
        self.scope = Scope(**{kind: list(values) for kind, values in vars(outer).items()})
        self.depth += 1
        yield
        self.depth -= 1
        self.scope = outer
        if closing:
            self.emit(closing)

    def is_used(self, name: str) -> bool:
        return len(re.findall(rf"{name}\b", "\n".join(self._lines))) > 1

    def finish(self, results: Sequence[tuple[str, str]]) -> Program:
        names, types = commas(name for name, _ in results), commas(type for _, type in results)
        lines = [
            f"func.func @f({commas(self._arguments)}) -> ({types}) {{",
            *(f"  {name} = arith.constant {number} : index" for number, name in self._constants.items()),
            *self._lines,
            f"  return {names} : {types}" if results else "  return",
            "}",
            *self.declarations,
        ]
        return Program("\n".join(lines) + "\n", list(self._arguments.values()))


Update = Callable[[Builder, Shaped], Shaped]
"""Derives a tensor of the same shape from a given one."""
