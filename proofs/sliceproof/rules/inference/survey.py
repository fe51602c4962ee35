"""The parts that a rule's numbers play."""

from collections import defaultdict
from collections.abc import Iterable
from itertools import pairwise

from sliceproof_spec import ir

from ..rule import Rule
from .expressions import PREDICATES, Expression, calculate, positive
from .reading import AFFINE, DIVISIONS, Numbers, Reader, affine
from .regions import Region, Span

_CONTAINER_OPERAND = {"tensor.extract_slice": 0, "tensor.insert_slice": 1, "tensor.parallel_insert_slice": 1}
_RELATIONS = {predicate: relation for relation, predicate in PREDICATES.items()}

Numbered = defaultdict[Expression, set[int]]
"""Numbers, each with the dimensions in which it is met."""


class Survey:
    def __init__(self, rule: Rule, *functions: ir.Op) -> None:
        self._reader = Reader(rule)
        self.offsets, self.sizes, self.strides, self.paddings = (Numbered(set) for _ in range(4))
        self.regions: list[tuple[Region, Numbers | None]] = []
        """Each with the shape of its container, if it may stick out of that."""
        self.slice_sizes: list[Expression] = []
        self.parts: list[Expression] = []
        """What each operand adds to a concat."""
        self.tiles: list[Expression] = []
        """Tile sizes, steps, vector lengths, the inner sizes of expansions, and divisors."""
        self.tile_counts: list[Numbers] = []
        """How many tiles a packed tensor has, and how many it must have."""
        self.transfer_starts: list[Numbers] = []
        """Each with the size of its container."""
        self.divisions: list[Numbers] = []
        self.loops: list[Numbers] = []
        """Lower bound, upper bound and step."""
        self.tests: list[tuple[Expression, str, Expression]] = []
        """The comparisons by which it chooses."""
        for function in functions:
            for argument in function.body.arguments:
                _note(self.sizes, self._reader.shape(argument))
            for op in function.walk():
                self._visit(op)
                self._visit_arithmetic(op)

    def _visit(self, op: ir.Op) -> None:
        shape, numbers = self._reader.shape, self._reader.numbers
        for result in op.results:
            _note(self.sizes, shape(result))
        if op.name in _CONTAINER_OPERAND:
            self._slice(ir.Slice.of(op), op.operands[_CONTAINER_OPERAND[op.name]])
        elif transfer := ir.Transfer.of(op):
            self._slice(transfer.slice, transfer.container)
            self.tiles += transfer.sizes
            self.transfer_starts += zip(numbers(transfer.indices) or (), shape(transfer.container) or ())
        elif op.name in ("tensor.extract", "tensor.insert"):
            container, *indices = op.operands[op.name == "tensor.insert" :]
            self._slice(ir.Slice(tuple(indices), *[(1,) * len(indices)] * 2), container)
        elif op.name == "tensor.pad":
            low, high = map(numbers, ir.padding(op))
            for amounts in (low, high):
                _note(self.paddings, amounts)
            if low and (inner := shape(op.operands[0])):
                self._region(map(Span, low, inner))
        elif op.name == "tensor.concat":
            self._concat(op)
        elif op.name in ("linalg.pack", "linalg.unpack"):
            self._packing(ir.Packing.of(op), op.name == "linalg.pack")
        elif op.name in ("tensor.expand_shape", "tensor.collapse_shape"):
            if wide := shape(op.result if op.name == "tensor.expand_shape" else op.operands[0]):
                self.tiles += (wide[dim] for group in op.attribute("reassociation") for dim in group[1:])
        elif op.name in ("scf.for", "scf.forall"):
            view = ir.Forall.of(op) if op.name == "scf.forall" else None
            bounds = zip(view.lower, view.upper, view.steps) if view else [ir.For.of(op).bounds]
            loops = list(filter(None, map(numbers, bounds)))
            self.loops += loops
            self.tiles += (step for _, _, step in loops)

    def _visit_arithmetic(self, op: ir.Op) -> None:
        if not (operands := self._reader.numbers(op.operands)):
            return
        if op.name in DIVISIONS:
            self._division(*operands)
        elif op.name in ("arith.minsi", "arith.maxsi", "arith.minui", "arith.maxui"):
            self.tests.append((operands[0], "<=", operands[1]))
        elif op.name == "arith.cmpi" and any(use.op.name in ("scf.if", "arith.select") for use in op.result.uses):
            self.tests.append((operands[0], _RELATIONS[ir.predicate(op).replace("u", "s")], operands[1]))
        elif op.name in AFFINE:
            pending = list(op.attribute("map").results)
            self.tests += ((affine(a, operands), "<=", affine(b, operands)) for a, b in pairwise(pending))
            while pending:
                if isinstance(expr := pending.pop(), ir.AffineBinary):
                    pending += expr.left, expr.right
                    if expr.operator not in "+*":
                        self._division(affine(expr.left, operands), affine(expr.right, operands))

    def _division(self, dividend: Expression, divisor: Expression) -> None:
        self.divisions.append((dividend, divisor))
        self.tiles.append(divisor)

    def _slice(self, view: ir.Slice, container: ir.Value) -> None:
        # Where one number cannot be named, as in a loop, there is still something to say of the others.
        for noted, extents in ((self.offsets, view.offsets), (self.sizes, view.sizes), (self.strides, view.strides)):
            _note(noted, map(self._reader.number, extents))
        offsets, sizes, strides = map(self._reader.numbers, (view.offsets, view.sizes, view.strides))
        self.slice_sizes += sizes or ()
        if offsets and sizes and strides:
            self._region(map(Span, offsets, sizes, strides), self._reader.shape(container))

    def _packing(self, view: ir.Packing, packs: bool) -> None:
        tiles = dict(zip(view.inner_dims, self._reader.numbers(view.tiles) or ()))
        self.tiles += tiles.values()
        plain, packed = map(self._reader.shape, (view.source, view.dest) if packs else (view.dest, view.source))
        for dim, count in zip(view.outer_order, packed or ()):
            if plain and dim in tiles:
                self.tile_counts.append((count, calculate("ceildivsi", plain[dim], positive(tiles[dim]))))

    def _concat(self, op: ir.Op) -> None:
        axis = op.attribute("dim")
        start: Expression = 0
        for shape in map(self._reader.shape, op.operands):
            if shape is None:
                return
            self._region(Span(start if dim == axis else 0, size) for dim, size in enumerate(shape))
            self.parts.append(shape[axis])
            start = calculate("addi", start, shape[axis])

    def _region(self, spans: Iterable[Span], container: Numbers | None = None) -> None:
        region = tuple(spans)
        _note(self.offsets, (span.offset for span in region))
        self.regions.append((region, container))


def _note(noted: Numbered, numbers: Iterable[Expression | None] | None) -> None:
    for dim, number in enumerate(numbers or ()):
        if number is not None:
            noted[number].add(dim)
