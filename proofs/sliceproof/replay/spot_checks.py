"""Compares a few elements of two programs that are too large to run whole."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import partial
from itertools import product
from math import prod

import numpy as np

from sliceproof_ref.interpreter import JSON, Budget, to_json
from sliceproof_ref.interpreter.arrays import Data, Shape
from sliceproof_ref.interpreter.demand import Argument, Deferred, PartialRun
from sliceproof_spec import ir
from sliceproof_spec.refinement.attributes import markers_in
from sliceproof_spec.refinement.statement import Pair

from ..results import Counterexample, Result, Verdict
from .confirming import require_no_unread_promise
from .differences import Difference, of_elements, of_shapes
from .looseness import excuse
from .samples import Given
from .sizing import tile_sizes
from .vscales import PROBED_VSCALE, stated_vscale

Spot = tuple[int, Data]
"""Which of the results and then the buffers, and some positions in it."""

_LINE = 64


@dataclass(frozen=True)
class Spotted:
    inputs: list[Given]
    """With data of their own only where the runs read them."""
    spot: Spot | None
    difference: Difference
    runs: tuple[JSON, JSON]

    def report(self, pair: Pair) -> Result:
        difference = self.difference
        op = difference.op or (difference.value and difference.value.op) or ir.return_of(pair.target)
        counterexample = Counterexample(
            inputs=[given.form() for given in self.inputs],
            names=[argument.name for argument in pair.source.body.arguments],
            vscale=stated_vscale(pair, PROBED_VSCALE),
            markers=markers_in(pair.source, pair.target),
            unknown=[],
            check=difference.check,
            op=repr(op),
            location=str(op.location),
            source=self.runs[0],
            target=self.runs[1],
        )
        return Result(verdict=Verdict.REFUTED, reason=difference.message, counterexample=counterexample)


def spot_check(pair: Pair, inputs: Sequence[Given], steps: Budget, only: Spot | None = None) -> Spotted | None:
    """Raises `ir.Unsupported` if the programs cannot run on demand, or not within the steps."""
    reads: list[list[Data]] = [[] for _ in inputs]

    def read(number: int, positions: Data) -> Data:
        reads[number].append(positions)
        return inputs[number].at(positions)

    arguments = [Argument(given.shape, partial(read, n), given.same_as) for n, given in enumerate(inputs)]
    source = PartialRun(pair.source, arguments, steps, is_thorough=True, vscale=PROBED_VSCALE)
    if source.fault or source.so_far.overflows:
        return None
    target = PartialRun(pair.target, arguments, steps, is_thorough=False, vscale=PROBED_VSCALE)
    for difference, spot in _differences(pair, source, target, only, any(given.placement for given in inputs)):
        if not (source.fault or excuse(difference, source.so_far, target.so_far, pair.reassociate)):
            require_no_unread_promise(pair.source)
            runs = _as_json(pair, source, source, spot), _as_json(pair, target, source, spot)
            return Spotted(list(map(_only_where_read, inputs, reads)), spot, difference, runs)
    return None


def _differences(
    pair: Pair, source: PartialRun, target: PartialRun, only: Spot | None, has_aliases: bool
) -> Iterator[tuple[Difference, Spot | None]]:
    spot = None
    if not target.fault:
        olds, news, returned = _values(source, source), _values(target, source), target.end.operands
        labels = [f"result {value.name}" for value in source.end.operands]
        labels += [pair.source.body.arguments[number].name for number in source.buffers]
        for label, old, new, value in zip(labels, olds, news, returned):
            if old.shape != new.shape:
                yield of_shapes(label, old.shape, new.shape, value), None
                return
        tiles = set() if only else tile_sizes(pair)
        turns = zip(*(_earliest(each.shape) if has_aliases else _telling(each.shape, tiles) for each in olds))
        for spot in [only] if only else (each for turn in turns for each in enumerate(turn) if each[1].size):
            number, positions = spot
            before, after = source.elements(olds[number], positions), target.elements(news[number], positions)
            if before is None or after is None:
                break
            indices = _indices(positions, olds[number].shape)
            blamed, check = (returned[number], None) if number < len(returned) else (None, "memory")
            for difference in of_elements(labels[number], before, after, blamed, check, indices):
                yield difference, (number, positions[[indices.index(list(difference.index))]])
            if not has_aliases:
                target.run_last_iterations()
            if target.fault:
                break
    if target.fault:
        yield Difference("ub", f"the target has UB: {target.fault.reason}", target.fault.op), spot


def _values(run: PartialRun, source: PartialRun) -> list[Deferred]:
    """What the source's caller sees."""
    return [*run.results, *(run.buffers[number] for number in source.buffers)]


def _telling(shape: Shape, tiles: set[int]) -> Iterator[Data]:
    """Batches of positions, as many for every shape. Those that are likely to need few tiles come first."""
    random, last, rank = np.random.default_rng(0), np.array(shape, int) - 1, len(shape)
    steps, anywhere = np.arange(_LINE)[:, None], random.integers(0, np.maximum(last, 0) + 1, (17, rank))
    along = steps * (np.arange(rank) == rank - 1)
    edge = np.array([_end_of_a_tile(size, tiles, dim) for dim, size in enumerate(shape)], int)
    corners = np.array(list(product((0, 1), repeat=min(rank, 4))), int)
    corners = np.pad(corners, ((0, 0), (rank - corners.shape[1], 0))) * last
    few = last[None], edge[None], 0 * last[None], anywhere[:1], edge[None] + 1, last - steps[:8]
    many = last - along, anywhere[0] + steps, corners, anywhere[1:], last - steps, steps + 0 * last, anywhere[0] + along
    strides = np.array([prod(shape[dim + 1 :]) for dim in range(rank)], int)
    for indices in (*few, *many):
        yield np.unique(np.clip(indices, 0, last) @ strides) if prod(shape) else np.zeros(0, int)


def _earliest(shape: Shape) -> Iterator[Data]:
    """Where a loop reads what it writes, a later element depends on all those before it."""
    for position in (0, 1, prod(shape[-1:])):
        yield np.array([position] if position < prod(shape) else [], int)


def _end_of_a_tile(size: int, tiles: set[int], turn: int) -> int:
    """An index that ends tiles of as many sizes as can be. Each turn gives another, so as to leave the diagonal."""
    ends = np.arange(1, min(max(size, 2), 2**13))
    scores = sum((ends % tile == 0 for tile in tiles), np.zeros_like(ends))
    best = ends[scores == scores.max()]
    return int(best[-1 - turn % best.size]) - 1


def _indices(positions: Data, shape: Shape) -> list[list[int]]:
    return np.transpose(np.unravel_index(positions, shape)).tolist() if shape else [[]]


def _only_where_read(given: Given, reads: list[Data]) -> Given:
    if given.size <= _LINE:
        return given
    read = np.unique(np.concatenate([np.zeros(0, int), *reads]))
    return replace(given, kept=read if given.kept is None else np.intersect1d(read, given.kept))


def _as_json(pair: Pair, run: PartialRun, source: PartialRun, spot: Spot | None) -> JSON:
    """Of each shaped value, only the element that differs."""
    if run.fault:
        return {"ub": f"{run.fault.op.location}: {run.fault.reason}"}
    names = [pair.source.body.arguments[number] for number in source.buffers]
    forms = []
    for number, (name, value) in enumerate(zip([*source.end.operands, *names], _values(run, source))):
        is_scalar = isinstance(name.type, ir.ScalarType)
        positions = spot[1][:1] if spot and spot[0] == number else np.zeros(int(is_scalar), int)
        seen = run.elements(value, positions)
        form = to_json(seen.array, name.type, dense=True) if seen else {"data": []}
        at = [] if is_scalar else [list(pair) for pair in zip(_indices(positions, value.shape), form["data"])]
        forms.append(form if is_scalar else {"shape": list(value.shape), "at": at})
    count = len(run.results)
    buffers = {name.name: form for name, form in zip(names, forms[count:])}
    return {"results": forms[:count], "buffers": buffers, "effects": [], "stop": None}
