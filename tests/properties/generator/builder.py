"""The state of a function being generated.

A program is built together with one input. Every value knows its shape on that input, and an operand that must be 2
there may be a literal, a constant or an argument. So runs are seldom UB, although the program is symbolic.
The first option of each draw is the simplest, which is what Hypothesis shrinks towards.
"""

import math
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, replace
from typing import Any, TypeVar

from hypothesis import strategies as st

T = TypeVar("T")
Shape = tuple[int, ...]
Dims = tuple[int | None, ...]


@dataclass(frozen=True, repr=False)
class Program:
    text: str
    inputs: list[Any]

    def __repr__(self) -> str:
        return f'Program("""\n{self.text}""", {self.inputs})'


@dataclass(frozen=True)
class Shaped:
    kind: str
    element: str
    dims: Dims
    shape: Shape
    """On the program's own input."""
    strided: bool = False
    buffer: str = ""
    name: str = ""

    @property
    def type(self) -> str:
        sizes = "".join(f"{'?' if size is None else size}x" for size in self.dims)
        layout = f", strided<[{commas('?' * len(self.dims))}], offset: ?>" if self.strided else ""
        return f"{self.kind}<{sizes}{self.element}{layout}>"

    @property
    def typed(self) -> str:
        return f"{self.name} : {self.type}"

    def __str__(self) -> str:
        return self.name


def commas(items: Any) -> str:
    return ", ".join(map(str, items))


class Builder:
    def __init__(self, draw: st.DrawFn, elements: Sequence[str]) -> None:
        self.draw = draw
        self.element = self.pick(elements)
        self.reckless = self.chance(4)
        """Whether the input may break what the ops require."""
        self.parameters: list[str] = []
        self.inputs: list[Any] = []
        self.lines: list[str] = []
        self.declarations: list[str] = []
        self.values: list[Shaped] = []
        self.scalars: list[str] = []
        self.indices: list[tuple[str, int]] = []
        self.restricted: set[str] = set()
        self.depth = 0
        self._names = 0

    # Draws

    def between(self, low: int, high: int) -> int:
        return self.draw(st.integers(low, high))

    def pick(self, options: Sequence[T]) -> T:
        return options[self.between(0, len(options) - 1)]

    def permutation(self, count: int) -> Sequence[int]:
        return self.draw(st.permutations(range(count)))

    def recent(self, options: Sequence[T]) -> T:
        """Favours the last few, so that ops form chains."""
        return self.pick([*options[:-3:-1], *reversed(options)])

    def chance(self, one_in: int) -> bool:
        return self.between(1, one_in) == one_in

    def slips(self, one_in: int = 8) -> bool:
        return self.reckless and self.chance(one_in)

    def shape(self, rank: int | None = None, least: int = 0) -> Shape:
        rank = self.pick((1, 1, 1, 2, 2, 2, 0, 3)) if rank is None else rank
        return tuple(max(least, self.pick((2, 2, 3, 3, 3, 2, 1, 1, 0) if rank < 3 else (2, 1))) for _ in range(rank))

    def dims(self, shape: Shape) -> Dims:
        return tuple(None if self.chance(3) else size for size in shape)

    def data(self, shape: Shape) -> dict[str, Any]:
        """Mostly distinct elements from few draws."""
        start, step, count = self.between(-4, 9), self.pick((1, -1, 3, 0)), math.prod(shape)
        data = [(start + step * position + 50) % 100 - 50 for position in range(count)]
        if count and self.chance(4):
            data[self.between(0, count - 1)] = None
        return {"shape": list(shape), "data": data}

    # Text

    def fresh(self) -> str:
        self._names += 1
        return f"%v{self._names}"

    def line(self, text: str) -> None:
        self.lines.append("  " * (self.depth + 1) + text)

    def let(self, text: str) -> str:
        self.line(f"{(name := self.fresh())} = {text}")
        return name

    def define(self, value: Shaped, text: str) -> Shaped:
        return self.keep(value, self.let(text))

    def keep(self, value: Shaped, name: str) -> Shaped:
        self.values.append(replace(value, name=name))
        return self.values[-1]

    def argument(self, type: str, form: Any) -> str:
        self.parameters.append(f"{(name := f'%a{len(self.inputs)}')}: {type}")
        self.inputs.append(form)
        return name

    @contextmanager
    def region(self, opening: str, closing: str | None = "}") -> Iterator[None]:
        outer = self.values[:], self.scalars[:], self.indices[:]
        self.line(opening)
        self.depth += 1
        yield
        self.depth -= 1
        if closing:
            self.line(closing)
        self.values, self.scalars, self.indices = outer

    def finish(self, results: Sequence[tuple[str, str]]) -> Program:
        names, types = commas(name for name, _ in results), commas(type for _, type in results)
        self.line(f"return {names} : {types}" if results else "return")
        header = f"func.func @f({commas(self.parameters)}) -> ({types}) {{"
        return Program("\n".join([header, *self.lines, "}", *self.declarations, ""]), self.inputs)

    # Operands

    def constant(self, number: int) -> str:
        return self.let(f"arith.constant {number} : index")

    def index(self, number: int) -> str:
        """An SSA value that is `number` on the program's own input, but for a slip."""
        known = [name for name, value in self.indices if value == number]
        if known and not self.chance(3):
            return self.recent(known)
        given = number + (self.pick((1, -1, 3, -4)) if self.slips() else 0)
        match self.pick(("constant", "argument", "argument", "argument", "computed", "loaded")):
            case "constant":
                name = self.constant(number)
            case "argument":
                name = self.argument("index", given)
            case "computed":
                form = self.pick(("apply affine_map<(i) -> (i + 1)>", "min affine_map<(i) -> (i + 1, 40)>", "max affine_map<(i) -> ((2 * i + 1) ceildiv 2, -9)>"))  # fmt: skip
                name = self.let(f"affine.{form}({self.argument('index', given - 1)})")
            case _:
                name = self.loaded("index", given)
        self.indices.append((name, number))
        return name

    def loaded(self, type: str, form: Any) -> str:
        """A scalar that could be `undef`, unlike an argument."""
        holder = self.argument(f"tensor<{type}>", {"shape": [], "data": [None if self.slips(3) else form]})
        return self.let(f"tensor.extract {holder}[] : tensor<{type}>")

    def extent(self, number: int) -> int | str:
        return self.index(number) if self.chance(3) else number

    def sizes(self, value: Shaped) -> str:
        return commas(self.index(size) for dim, size in zip(value.dims, value.shape) if dim is None)

    def position(self, value: Shaped) -> str:
        return commas(self.index(self.between(0, max(size - 1, 0))) for size in value.shape)

    def condition(self, holds: bool | None = None) -> str:
        holds = not self.chance(2) if holds is None else holds
        return self.loaded("i1", holds) if self.chance(4) else self.argument("i1", holds)

    def scalar(self) -> str:
        if self.scalars and not self.chance(3):
            return self.recent(self.scalars)
        self.scalars.append(self.argument(self.element, self.between(-3, 60)))
        return self.scalars[-1]

    def combine(self, *scalars: str) -> str:
        """Arithmetic that reads each scalar, and that tells their order."""
        names = ("subf", "addf", "maximumf") if self.element[0] == "f" else ("subi", "addi", "xori", "muli")
        total, *others = scalars
        for other in others:
            total = self.let(f"arith.{self.pick(names)} {other}, {total} : {self.element}")
        return total

    def from_index(self, index: str) -> str:
        if self.element[0] != "f":
            return self.let(f"arith.index_cast {index} : index to {self.element}")
        is_first = self.let(f"arith.cmpi eq, {index}, {self.constant(0)} : index")
        return self.let(f"arith.select {is_first}, {self.scalar()}, {self.scalar()} : {self.element}")

    def tensor_type(self, shape: Shape, dims: Dims | None = None) -> Shaped:
        return Shaped("tensor", self.element, self.dims(shape) if dims is None else dims, shape)

    def existing(self, kind: str, shape: Shape | None) -> Shaped | None:
        fitting = [value for value in self.values if value.kind == kind and shape in (None, value.shape)]
        return self.recent(fitting) if fitting and not self.chance(5) else None

    def tensor(self, shape: Shape | None = None) -> Shaped:
        if found := self.existing("tensor", shape):
            return found
        return self.tensor_argument(self.shape() if shape is None else shape)

    def tensor_argument(self, shape: Shape) -> Shaped:
        value = self.tensor_type(shape)
        given = tuple(size + (dim is None and self.slips()) for dim, size in zip(value.dims, shape))
        return self.keep(value, self.argument(value.type, self.data(given)))

    def memref(self, shape: Shape | None = None) -> Shaped:
        if found := self.existing("memref", shape):
            return found
        shape = self.shape() if shape is None else shape
        value = Shaped("memref", self.element, self.dims(shape), shape, self.chance(4), self.fresh())
        form = self.data(shape)
        if value.strided:
            step = self.pick((1, 2, -1))
            form |= {"offset": 40, "strides": [step * 4**dim for dim in range(len(shape))]}
        value = self.keep(value, self.argument(value.type, form))
        if self.chance(3):
            self.keep(value, self.argument(value.type, {"same_as": len(self.inputs) - 1}))
        return value

    def cast(self, value: Shaped, dims: Dims) -> Shaped:
        if dims == value.dims:
            return value
        result = replace(value, dims=dims)
        return self.define(result, f"{value.kind}.cast {value.typed} to {result.type}")
