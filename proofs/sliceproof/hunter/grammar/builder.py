"""Collects a program's text, along with one input that fits it.

Every size and index has a value under that input, and productions choose values that are in bounds. So few programs
are vacuous, although the text leaves those numbers symbolic.
"""

import itertools
import math
import re
from collections.abc import Callable, Hashable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field
from random import Random
from typing import Any, TypeVar

T = TypeVar("T")
Choice = TypeVar("Choice", bound=Hashable)
Shape = tuple[int, ...]
Dims = tuple[int | None, ...]

ELEMENT = "i32"
_MOST_LINES = 18
_DEEPEST = 2
_PLAIN_SHARE = 0.6
_DYNAMIC_SHARES = (0, 0.1, 0.3, 0.7)


@dataclass(frozen=True)
class Program:
    text: str
    inputs: list[Any]
    """On which `@f` is meant to have no UB."""


def shaped_type(kind: str, dims: Dims, layout: str = "", element: str = ELEMENT) -> str:
    sizes = ("?" if size is None else str(size) for size in dims)
    return f"{kind}<{'x'.join([*sizes, element])}{layout}>"


@dataclass(frozen=True)
class Shaped:
    name: str
    kind: str
    shape: Shape
    """Under the program's input."""
    dims: Dims
    """As its type has them."""
    layout: str = ""
    buffer: str = ""
    """For a memref, the argument that it is a view of."""

    @property
    def type(self) -> str:
        return shaped_type(self.kind, self.dims, self.layout)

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
    def __init__(self, random: Random) -> None:
        self.random = random
        self.scope = Scope()
        self.restricted: set[str] = set()
        """The buffers that have their one `restrict` op."""
        self.callees: list[str] = []
        self._depth = 0
        self._lines: list[str] = []
        self._constants: dict[int, str] = {}
        self._arguments: dict[str, Any] = {}
        self._numbers = itertools.count()
        self._data = itertools.count(1)
        self._biases: dict[Hashable, float] = {}
        # A careful pass refuses most of what is odd, so some programs have only a few oddities.
        self._is_plain = random.random() < _PLAIN_SHARE
        self._dynamic_share = random.choice(_DYNAMIC_SHARES)

    def _bias(self, feature: Hashable) -> float:
        """Each program favours some features, so that rare ones meet each other: swarm testing."""
        if feature not in self._biases and self._is_plain:
            self._biases[feature] = 10 if self.random.random() < 0.15 else 0.1
        elif feature not in self._biases:
            self._biases[feature] = self.random.expovariate(1) ** 2 / 2
        return self._biases[feature]

    def chance(self, feature: str, usual: float) -> bool:
        return self.random.random() < min(usual * self._bias(feature), 0.65)

    def pick(self, weights: dict[Choice, float]) -> Choice:
        biased = [weight * (weight * self._is_plain + 0.1 + self._bias(choice)) for choice, weight in weights.items()]
        return self.random.choices(list(weights), biased)[0]

    def recent(self, values: Sequence[T]) -> T:
        """Any of them, but the later ones more often."""
        return values[max(self.random.randrange(len(values)) for _ in range(2))]

    @property
    def is_short(self) -> bool:
        return len(self._lines) < _MOST_LINES * 3 // 4

    @property
    def has_room(self) -> bool:
        """Whether a production may recurse."""
        return len(self._lines) < _MOST_LINES and self._depth < _DEEPEST

    def name(self, stem: str) -> str:
        return f"%{stem}{next(self._numbers)}"

    def emit(self, line: str) -> None:
        self._lines.append("  " * (self._depth + 1) + line)

    def define(self, stem: str, operation: str) -> str:
        self.emit(f"{(name := self.name(stem))} = {operation}")
        return name

    def define_early_or_here(self, stem: str, operation: str) -> str:
        """For an op on arguments alone, which may as well open the function."""
        if self.random.random() < 0.3:
            return self.define(stem, operation)
        self._lines.insert(0, f"  {(name := self.name(stem))} = {operation}")
        return name

    def tensor(self, like: Shaped, operation: str) -> Shaped:
        return self.note(self.define("t", operation), like)

    def note(self, name: str, like: Shaped) -> Shaped:
        """Bring a tensor into scope."""
        self.scope.tensors.append(tensor := Shaped(name, "tensor", like.shape, like.dims))
        return tensor

    def constant(self, number: int) -> str:
        return self._constants.setdefault(number, f"%k{number}".replace("-", "_"))

    def argument(self, stem: str, type: str, input: Any) -> str:
        self._arguments[f"{(name := self.name(stem))}: {type}"] = input
        return name

    def element_data(self) -> int:
        return next(self._data)

    def shaped_argument(self, kind: str, shape: Shape, attributes: str = "") -> Shaped:
        dims = self.dims(shape)
        data = {"shape": list(shape), "data": [self.element_data() for _ in range(math.prod(shape))]}
        name = self.argument("a" if kind == "tensor" else "m", shaped_type(kind, dims) + attributes, data)
        value = Shaped(name, kind, shape, dims, buffer=name)
        (self.scope.tensors if kind == "tensor" else self.scope.memrefs).append(value)
        return value

    def dims(self, shape: Shape) -> Dims:
        return tuple(None if self.random.random() < self._dynamic_share else size for size in shape)

    @contextmanager
    def region(self) -> Iterator[None]:
        outer = self.scope
        self.scope = Scope(**{kind: list(values) for kind, values in vars(outer).items()})
        self._depth += 1
        yield
        self._depth -= 1
        self.scope = outer

    def is_used(self, name: str) -> bool:
        return len(re.findall(rf"{name}\b", "\n".join(self._lines))) > 1

    def finish(self, results: Sequence[tuple[str, str]]) -> Program:
        names, types = (", ".join(part) for part in zip(*results)) if results else ("", "")
        lines = [
            f"func.func @f({', '.join(self._arguments)}) -> ({types}) {{",
            *(f"  {name} = arith.constant {number} : index" for number, name in self._constants.items()),
            *self._lines,
            f"  return {names} : {types}" if results else "  return",
            "}",
            *self.callees,
        ]
        return Program("\n".join(lines) + "\n", list(self._arguments.values()))


Update = Callable[[Builder, Shaped], Shaped]
"""Derives a tensor of the same shape from a given one."""
