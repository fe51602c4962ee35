"""Chooses the dynamic sizes and `index` arguments of a concrete input, so that the source is likely to have no UB."""

from collections.abc import Iterator, Mapping
from typing import Any, Literal

import z3

from sliceproof_spec import ir
from sliceproof_spec.refinement import boundary
from sliceproof_spec.refinement.statement import Pair
from sliceproof_spec.smt.logic import Int, Shape, all_of, as_int, negate

from ..kernel.abstraction import Abstraction
from ..kernel.context import Context
from ..kernel.solver import Budget
from ..kernel.unrolling import Unrolling
from .aiming import constants_in
from .inputs import value_in
from .vscales import PROBED_VSCALE, is_scalable

Slot = tuple[int, int | None]
"""An argument's number and one of its dimensions, or `None` for its value."""
Sizes = dict[Slot, int]

_LARGEST_TILE = 1024
_SOLVER_STEPS = 200_000


class _Sketch(Unrolling):
    """Runs each loop once at most. It misses some UB, which the interpreter then finds."""

    def __init__(self, world: Context) -> None:
        super().__init__(world, trips=1, static_trips=1)
        self.counts_of_loops: list[Int] = []

    def iterations(self, counts: Shape, kind: Literal["loop", "reduction"]) -> list[range]:
        self.counts_of_loops += counts if kind == "loop" else ()
        return [range(1) for _ in counts]


class Sizing:
    def __init__(self, pair: Pair, budget: Budget) -> None:
        self.slots = [slot for argument in pair.source.body.arguments for slot in _slots(argument)]
        self.tiles = _tiles(pair)
        """For some slots, the largest constant by which a loop or a tile divides them."""
        self._budget, self._solver = budget, z3.SimpleSolver()
        self._terms: dict[Slot, Int] = {}
        self._counts: list[Int] = []
        if self.slots:
            world = Context(Abstraction(pair.target), budget)
            inputs = boundary.make_inputs(world, pair.source, pair.target)
            world.left_alone.clear()  # as unknown functions, such ops would ask nothing of their sizes
            run = boundary.run(sketch := _Sketch(world), pair.source, inputs)
            self._counts = sketch.counts_of_loops
            for number, dim in self.slots:
                tensor = inputs[number].contents.tensor
                self._terms[number, dim] = as_int(tensor.at(()).term) if dim is None else tensor.shape[dim]
            wanted = [negate(run.trace.has_ub), run.returns, *(term >= 0 for term in self._terms.values())]
            wanted += [world.vscale == PROBED_VSCALE] if is_scalable(pair) else []
            self._solver.set(rlimit=_SOLVER_STEPS)
            self._solver.add(all_of(*wanted, *world.facts_about(*wanted)))

    def proposals(self) -> Iterator[Sizes]:
        """Small sizes; then two tiles and a remainder; then whole tiles. Each dimension has its own size if it can."""
        order = sorted(self.slots, key=lambda slot: (slot not in self.tiles, slot[1] is None))
        seen = []
        for tiles, remainder in ((0, 1), (2, 1), (2, 0)):
            wishes: Sizes = {}
            for slot in order:
                if sizes := self._next_size(wishes, slot, tiles * self.tiles.get(slot, 0), remainder):
                    wishes[slot] = sizes[slot]
            if (sizes := self.nearest(wishes)) is not None and sizes not in seen:
                seen.append(sizes)
                yield sizes

    def _next_size(self, chosen: Sizes, slot: Slot, whole: int, remainder: int) -> Sizes | None:
        size = whole + remainder if whole else 2
        while size in chosen.values() and (remainder or not whole):
            size += 1
        return self.nearest(chosen | {slot: size})

    def nearest(self, wishes: Mapping[Slot, int]) -> Sizes | None:
        """Where wishes conflict, the earliest holds."""
        if not self.slots:
            return {}
        exact = [self._terms[slot] == size for slot, size in wishes.items()]
        most = max(wishes.values(), default=0)
        limits = (4 * most + 8, 2 * most + 8, most + 8)
        filled = [term >= 1 for (_, dim), term in self._terms.items() if dim is not None]
        filled += [count >= 1 for count in self._counts]
        modest = [term <= limit for limit in limits for term in self._terms.values()]
        kept: list[Any] = [each for each in (*filled, *exact, *modest) if not isinstance(each, bool)]
        while (status := self._solver.check(kept)) == z3.unsat and (
            core := {c.get_id() for c in self._solver.unsat_core()}
        ):
            self._budget.checkpoint()
            del kept[max(number for number, each in enumerate(kept) if each.get_id() in core)]
        if status != z3.sat:
            return None
        model = self._solver.model()
        return {slot: value_in(model, term) for slot, term in self._terms.items()}


def _slots(argument: ir.Value) -> list[Slot]:
    if isinstance(argument.type, ir.ShapedType) and not argument.type.scales:
        return [(argument.number, dim) for dim, size in enumerate(argument.type.dims) if size is None]
    return [(argument.number, None)] if argument.type == ir.INDEX else []


def tile_sizes(pair: Pair) -> set[int]:
    ops = (op for function in (pair.source, pair.target) for op in ir.reachable_ops(function))
    return {each for op in ops for each in _division(op)[1] if 1 < each <= _LARGEST_TILE}


def _tiles(pair: Pair) -> Sizes:
    tiles: Sizes = {}
    for function in (pair.source, pair.target):
        for op in function.walk():
            values, constants = _division(op)
            if (tile := max((each for each in constants if each <= _LARGEST_TILE), default=0)) > 1:
                for slot in _origins(values, function):
                    tiles[slot] = max(tile, tiles.get(slot, 0))
    return tiles


def _division(op: ir.Op) -> tuple[list[ir.Value], list[int]]:
    """The numbers that the op may cut into tiles, and the constants that may be their sizes."""
    indices = [operand for operand in op.operands if operand.type == ir.INDEX]
    if op.name in ("affine.apply", "affine.min"):
        return indices, [number for result in op.attribute("map").results for number in constants_in(result)]
    if op.name in ("scf.forall", "scf.parallel"):
        return indices, [ir.constant_integer(step) or 0 for step in ir.Forall.of(op).steps]
    if op.name == "affine.for":
        return indices, [op.attribute("step")]
    if op.name == "vector.create_mask":
        return indices, [size or 0 for size in op.result.shaped_type.dims]
    divides = op.name == "scf.for" or any(word in op.name for word in ("div", "rem", "minsi", "minui"))
    return indices, [ir.constant_integer(indices[-1]) or 0] if divides and indices else []


def _origins(values: list[ir.Value], function: ir.Op) -> Iterator[Slot]:
    pending, seen = list(values), set(values)
    while pending:
        value = pending.pop()
        if value.op is None:
            yield from _slots(value) if value.block is function.body else ()
        elif (
            value.op.name.endswith(".dim")
            and (shaped := value.op.operands[0]).block.parent is function
            and not shaped.op
        ):
            yield shaped.number, ir.constant_integer(value.op.operands[1])
        else:
            pending += (each for each in value.op.operands if each not in seen)
            seen.update(value.op.operands)
