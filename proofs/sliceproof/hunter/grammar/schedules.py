"""One linalg op, and a schedule for it: levels of loops that take it tile by tile, perhaps with one slip."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple, TypeAlias

from ..choices import Choices
from .builder import commas

SLIPS = ("bound", "offset", "size", "init", "order")
_OPS = {
    "sub": ("i j", "i j", "i j"),
    "reduce": ("i k", "i"),
    "matmul": ("i k", "k j", "i j"),
    "conv_1d": ("ik", "k", "i"),
}
"""For each dimension of each operand, the loops whose sum indexes it. The output is last, and `k` is a reduction."""
Number: TypeAlias = int | str
Numbers: TypeAlias = Mapping[str, Number]
"""By loop."""


class Level(NamedTuple):
    form: str
    """`for`, `peeled`, `forall` or `scalar`."""
    tiles: Mapping[str, int]
    """The outermost loop is first."""


class Slip(NamedTuple):
    """A mistake in one loop. It may be harmless, as another order of integer sums is."""

    kind: str
    level: int
    loop: str


@dataclass(frozen=True)
class Schedule:
    op: str
    element: str
    kind: str
    """`tensor` or `memref`."""
    extents: Mapping[str, int]
    dynamic: Sequence[str]
    """The loops whose extents the types leave open."""
    levels: Sequence[Level] = ()
    slip: Slip | None = None

    @property
    def shapes(self) -> list[list[int]]:
        """Of arguments on which the op has no UB."""
        return [[sum(self.extents[d] - 1 for d in dim) + 1 for dim in each.split()] for each in _OPS[self.op]]

    @property
    def text(self) -> str:
        return _Writer(self).function()

    @property
    def whole(self) -> "Schedule":
        return replace(self, levels=(), slip=None)

    def slipped(self, choices: Choices) -> "Schedule":
        level = choices.between(0, len(self.levels) - 1)
        return replace(self, slip=Slip(choices.choose(SLIPS), level, choices.choose([*self.levels[level].tiles])))


def schedule(choices: Choices) -> Schedule:
    """Without a slip, so it refines the whole op."""
    op = choices.choose([*_OPS])
    loops = sorted({*"".join(_OPS[op])} - {" "})
    # A slice for an empty convolution would be out of bounds. So the filter is static, and each tile has an output.
    is_windowed = op == "conv_1d"

    def level(form: str, largest: int) -> Level:
        left, tiles = [d for d in loops if (form, d) != ("forall", "k")], dict[str, int]()
        while left and (not tiles or form == "scalar" or (is_windowed and "i" in left) or choices.happens(0.5)):
            left.remove(loop := choices.choose(left))
            tiles[loop] = choices.between(min(2, largest), largest)
        return Level(form, tiles)

    levels = [level(choices.choose(("for", "for", "for", "forall", "forall", "peeled")), 3)]
    if choices.happens(0.4):
        levels.append(level(*choices.choose((("for", 2), ("forall", 2), ("scalar", 1)))))
    is_dynamic = choices.happens(0.5)
    dynamic = [d for d in loops if is_dynamic and not (is_windowed and d == "k") and choices.happens(0.8)]
    element, kind = choices.choose(("i8", "f32")), choices.choose(("tensor", "tensor", "memref"))
    return Schedule(op, element, kind, {d: choices.between(3, 5) for d in loops}, dynamic, levels)


class _View(NamedTuple):
    name: str
    type: str


_Body: TypeAlias = Callable[[Numbers, Numbers, _View], _View]
"""From a tile's offsets and extents, and the output, to the next output."""


class _Writer:
    def __init__(self, plan: Schedule) -> None:
        self._plan, self._lines = plan, list[str]()
        self._dims, self._on_tensors = [each.split() for each in _OPS[plan.op]], plan.kind == "tensor"
        self._suffix = "f" if plan.element == "f32" else "i"
        self._shapes: list[list[Number]] = [
            ["?" if {*dim} & {*plan.dynamic} else size for dim, size in zip(dims, shape)]
            for dims, shape in zip(self._dims, plan.shapes)
        ]

    def function(self) -> str:
        plan, extents = self._plan, dict[str, Number](self._plan.extents)
        views = [_View(f"%arg{n}", self._type(shape)) for n, shape in enumerate(self._shapes)]
        for loop in plan.dynamic:
            view, dims = next(each for each in zip(views, self._dims) if loop in each[1])
            extents[loop] = self._let(f"{plan.kind}.dim {view.name}, {self._value(dims.index(loop))} : {view.type}")
        result = self._level(0, views, extents)
        returns, ending = (f" -> {result.type}", f" {_typed([result])}") if self._on_tensors else ("", "")
        head = f"func.func @f({commas(f'{name}: {type}' for name, type in views)}){returns} {{"
        return "\n".join((head, *self._lines, f"return{ending}", "}\n"))

    def _type(self, shape: Sequence[Number], layout: str = "") -> str:
        dims = "".join(f"{size if isinstance(size, int) else '?'}x" for size in shape)
        return f"{self._plan.kind}<{dims}{self._plan.element}{layout}>"

    def _let(self, text: str) -> str:
        self._lines.append(f"{(name := f'%v{len(self._lines)}')} = {text}")
        return name

    def _value(self, number: Number) -> str:
        return number if isinstance(number, str) else self._let(f"arith.constant {number} : index")

    def _affine(self, op: str, results: str, *numbers: Number) -> str:
        dims = commas(f"d{n}" for n in range(len(numbers)))
        return self._let(f"affine.{op} affine_map<({dims}) -> ({results})>({commas(map(self._value, numbers))})")

    def _update(self, out: _View, text: str, arrow: bool = True, end: str = "") -> _View:
        """An op that writes the output."""
        if self._on_tensors:
            return out._replace(name=self._let(f"{text}{f' -> {out.type}' * arrow}{end}"))
        self._lines.append(text + end)
        return out

    def _slips(self, kind: str, level: int, loop: str) -> bool:
        return self._plan.slip == (kind, level, loop)

    def _level(self, number: int, views: Sequence[_View], extents: Numbers) -> _View:
        def tile(offsets: Numbers, sizes: Numbers, out: _View) -> _View:
            wrong = {d: 0 for d in offsets if self._slips("offset", number, d)}
            places = [{**offsets, **wrong}, *[offsets] * len(ins)]
            forgets = any(self._slips("init", number, d) for d in offsets)
            if form == "scalar":
                return self._point([*ins, out], places, forgets)
            parts, windows = zip(*(self._slice(n, view, places[n], sizes) for n, view in enumerate([*ins, out])))
            init = parts[-1]
            if forgets:
                init = self._update(init, f"linalg.fill ins({self._zero()} : {element}) outs({_typed([init])})")
            made = self._level(number + 1, [*parts[:-1], init], sizes)
            insertion = f"insert_slice {made.name} into {out.name}{windows[-1]} : {made.type} into {out.type}"
            if self._on_tensors and form == "forall":
                self._lines.append(f"scf.forall.in_parallel {{ tensor.parallel_{insertion} }}")
            elif self._on_tensors:
                return self._update(out, f"tensor.{insertion}", arrow=False)
            return out

        (*ins, out), op, element = views, self._plan.op, self._plan.element
        if number == len(self._plan.levels):
            operands = f"ins({_typed(ins)}) outs({_typed([out])})"
            if op == "reduce":
                operands = f"{{ arith.add{self._suffix} }} {operands} dimensions = [1]"
            return self._update(out, f"linalg.{op} {operands}", arrow=op != "reduce")
        form, tiles = self._plan.levels[number]
        if form == "forall":
            return self._forall(number, extents, out, tile)
        return self._for(number, [*tiles], {}, extents, out, tile)

    def _for(
        self, level: int, loops: Sequence[str], offsets: Numbers, extents: Numbers, out: _View, body: _Body
    ) -> _View:
        if not loops:
            return body(offsets, extents, out)
        (form, tiles), (loop, *inner) = self._plan.levels[level], loops
        step, upper = tiles[loop], self._upper(level, loop, extents)
        spans: list[tuple[Number, Number, bool]] = [(0, upper, False)]
        if form == "peeled" and not inner:
            split = self._affine("apply", f"d0 - d0 mod {step}", upper)
            spans = [(0, split, True), (split, upper, False)]
        for lower, upper, is_full in spans:
            bounds = "{} to {} step {}".format(*map(self._value, (lower, upper, step)))
            counter, carried = f"%{loop}{level}", self._carried(out)
            carries = f" iter_args({carried.name} = {out.name})" * self._on_tensors
            out = self._update(out, f"scf.for {counter} = {bounds}{carries}", end=" {")
            offset, size = self._tile(level, loop, counter, extents[loop], is_full)
            last = self._for(level, inner, {**offsets, loop: offset}, {**extents, loop: size}, carried, body)
            self._lines.append(f"scf.yield {_typed([last])} }}" if self._on_tensors else "}")
        return out

    def _forall(self, level: int, extents: Numbers, out: _View, body: _Body) -> _View:
        tiles, shared = self._plan.levels[level].tiles, self._carried(out)
        counters, uppers = [f"%{d}{level}" for d in tiles], commas(self._upper(level, d, extents) for d in tiles)
        space = f"({commas(counters)}) = ({commas(0 for _ in tiles)}) to ({uppers}) step ({commas(tiles.values())})"
        shares = f" shared_outs({shared.name} = {out.name})" * self._on_tensors
        out = self._update(out, f"scf.forall {space}{shares}", end=" {")
        offsets, sizes = zip(*(self._tile(level, d, counter, extents[d]) for d, counter in zip(tiles, counters)))
        body(dict(zip(tiles, offsets)), {**extents, **dict(zip(tiles, sizes))}, shared)
        self._lines.append("}")
        return out

    def _carried(self, out: _View) -> _View:
        return out._replace(name=f"%out{len(self._lines)}") if self._on_tensors else out

    def _upper(self, level: int, loop: str, extents: Numbers) -> Number:
        if not self._slips("bound", level, loop):
            return extents[loop]
        return self._affine("apply", f"d0 - {self._plan.levels[level].tiles[loop]} + d0 mod 2", extents[loop])

    def _tile(self, level: int, loop: str, counter: str, extent: Number, is_full: bool = False) -> tuple[str, Number]:
        """Its offset and its size."""
        step = self._plan.levels[level].tiles[loop]
        size: Number = step - self._slips("size", level, loop)
        if not (is_full or step == 1 or (isinstance(extent, int) and extent % step == 0)):
            size = self._affine("min", f"d1 - d0, {size}", counter, extent)
        if self._slips("order", level, loop):
            return self._affine("apply", "d1 - d0 - d2", counter, extent, size), size
        return counter, size

    def _sum(self, dim: str, numbers: Numbers, less: int = 0) -> Number:
        terms = [numbers.get(d, 0) for d in dim]
        if len(terms) == 1:
            return terms[0]
        if all(isinstance(term, int) for term in terms):
            return sum(map(int, terms)) - less
        return self._affine("apply", f"d0 + d1 - {less}", *terms)

    def _index(self, operand: int, offsets: Numbers) -> str:
        return f"[{commas(self._value(self._sum(dim, offsets)) for dim in self._dims[operand])}]"

    def _slice(self, operand: int, view: _View, offsets: Numbers, extents: Numbers) -> tuple[_View, str]:
        sizes = [self._sum(dim, extents, less=1) for dim in self._dims[operand]]
        window = f"{self._index(operand, offsets)} [{commas(sizes)}] [{commas(1 for _ in sizes)}]"
        layout = f", strided<[{commas((*self._shapes[operand][1:], 1))}], offset: ?>"
        op, type = ("tensor.extract_slice", self._type(sizes))
        if not self._on_tensors:
            op, type = "memref.subview", self._type(sizes, layout)
        return _View(self._let(f"{op} {view.name}{window} : {view.type} to {type}"), type), window

    def _zero(self) -> str:
        return self._let(f"arith.constant {0.0 if self._suffix == 'f' else 0} : {self._plan.element}")

    def _point(self, views: Sequence[_View], places: Sequence[Numbers], forgets: bool) -> _View:
        def arith(name: str, a: str, b: str) -> str:
            return self._let(f"arith.{name}{self._suffix} {a}, {b} : {self._plan.element}")

        cells = [f"{view.name}{self._index(n, places[n])} : {view.type}" for n, view in enumerate(views)]
        *ins, old = (self._let(f"{'tensor.extract' if self._on_tensors else 'memref.load'} {each}") for each in cells)
        if self._plan.op == "sub":
            new = arith("sub", *ins)
        else:
            new = arith("add", self._zero() if forgets else old, arith("mul", *ins) if ins[1:] else ins[0])
        write = f"tensor.insert {new} into" if self._on_tensors else f"memref.store {new},"
        return self._update(views[-1], f"{write} {cells[-1]}", arrow=False)


def _typed(views: Sequence[_View]) -> str:
    return f"{commas(view.name for view in views)} : {commas(view.type for view in views)}"
