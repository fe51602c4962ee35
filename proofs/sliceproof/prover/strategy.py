"""Which tactics to try on a pair, and in which order."""

import math
from collections.abc import Hashable, Iterator, Sequence
from dataclasses import replace
from itertools import product

from sliceproof_spec import ir
from sliceproof_spec.model.world import ZERO_CHOICES, ZeroChoice
from sliceproof_spec.refinement.freedoms import Freedoms, inspection
from sliceproof_spec.refinement.statement import Pair

from ..replay.probing import LOOPS
from ..tactics.nests import Kind, kind_of
from ..tactics.search import Tactic
from .lengths import trips_of, unrolled_size

ALL: frozenset[Kind] = frozenset({"costly", "elementwise"})
_COSTLY: frozenset[Kind] = frozenset({"costly"})
_NONE: frozenset[Kind] = frozenset()
_MOVING_LANES = ("vector.shuffle", "vector.insert", "vector.insert_strided_slice")
_MANY_MOVES = 2
_MOST_LANES = 256
_SHORT = 2000
"""Ops that run, in both programs together."""
_SHORTER_THAN_DATAFLOW = 300

# Exact floats seldom help a proof for every trip count, and would use up the time that a counterexample needs.
_KEEPING_LOOPS = [Tactic(hidden, "paired") for hidden in (ALL, _COSTLY, _NONE)]
_FOLDING = [Tactic(_COSTLY, "closed", 0), Tactic(_COSTLY, "paired", 0), Tactic(_COSTLY, "closed", 33)]
_DATAFLOW = Tactic(_NONE, "dataflow")
_AS_NESTS = Tactic(ALL, "nests", pairs_all=True)
_FUSED = Tactic(_COSTLY, pairs_all=True)
_DECOMPOSED = Tactic(_NONE, "closed", pairs_all=True)
"""It hides nothing, and so pairs nothing. But operands then keep their order, which long sums need to be quick."""
_EXPANDING = [Tactic(_COSTLY, "closed")]
_UNROLLED: list[tuple[frozenset[Kind], bool, ZeroChoice]] = [
    *((hidden, False, "alike") for hidden in (ALL, _COSTLY, _NONE)),
    *((hidden, True, choice) for choice in ZERO_CHOICES for hidden in (_COSTLY, _NONE)),
]
"""Which linalg ops are hidden, whether the theory is exact, and which zero the source's `maxnumf` gives."""


class Strategy:
    def __init__(self, pair: Pair) -> None:
        self._functions = pair.source, pair.target
        self._ops = list(map(ir.reachable_ops, self._functions))
        self.kinds = {kind for ops in self._ops for op in ops if (kind := kind_of(op))}
        is_free = Freedoms.of(pair.source, pair.reassociate).flags and not inspection(pair.source, pair.target)
        # An op whose flags a pass leaves alone is best matched with all of them.
        self._regrouping = [False] if not is_free else [True] if pair.reassociate else [False, True]
        old, new = self._loops = list(map(_loop_count, self._ops))
        self._is_rescheduled = old != new or _reductions(self._ops[0]) != _reductions(self._ops[1])
        self.pairs_first = not (self._is_rescheduled or any(self._loops))
        """Without loops, pairing the reductions is likelier and quicker than folding them."""

    @property
    def goes_by_lanes(self) -> bool:
        """At a free index, the solver must try every way through a network of shuffles."""
        moves = sum(op.name in _MOVING_LANES for op in self._ops[1])
        shapes = (each.shape for each in ir.function_type(self._functions[0])[1] if isinstance(each, ir.ShapedType))
        lanes = sum(math.inf if shape is None else math.prod(filter(None, shape)) for shape in shapes)
        return moves >= _MANY_MOVES and lanes <= _MOST_LANES and not any(self._loops)

    @property
    def _suits_dataflow(self) -> bool:
        """Whether the loops count, and carry no tensor."""
        loops = [op for ops in self._ops for op in ops if op.name in LOOPS]
        carries_tensor = any(ir.is_tensor(result.type) for op in loops for result in op.results)
        counts = all(op.name in ("scf.for", "affine.for", *ir.PARALLEL_LOOPS) for op in loops)
        return counts and not carries_tensor and "costly" not in self.kinds

    def shortcuts(self) -> Iterator[tuple[Tactic, float]]:
        """Each suits one kind of pair, and has this share of the time.

        Short loops are quickest to unroll. A model's linalg ops are best paired, also once they are fused or loops.
        """
        old, new = self._loops
        short = _SHORTER_THAN_DATAFLOW if self._suits_dataflow else _SHORT
        if (old or new) and "costly" not in self.kinds and sum(map(unrolled_size, self._functions)) <= short:
            yield Tactic(_NONE), 0.2
        if new and not old and self.kinds and any(op.name == "memref.store" for op in self._ops[1]):
            yield _AS_NESTS, 0.9
        if "costly" in self.kinds and self._is_rescheduled and not (old or new):
            yield _FUSED, 0.9
        if new > old and {op.name for op in self._ops[0]} - {op.name for op in self._ops[1]} & {*ir.WINOGRAD_OPS}:
            yield _DECOMPOSED, 0.5

    def for_every_trip_count(self) -> Iterator[tuple[Tactic, bool, ZeroChoice]]:
        """Each with whether it regroups floats, and which zero the source's `maxnumf` gives."""
        tactics = [*_FOLDING, *_KEEPING_LOOPS] if self._is_rescheduled else [*_KEEPING_LOOPS, *_FOLDING]
        if self._suits_dataflow:
            old, new = ([(op.name, trips_of(op)) for op in ops if op.name in LOOPS] for ops in self._ops)
            tactics.insert(len(_KEEPING_LOOPS) if old == new else 0, _DATAFLOW)
        fitting = (
            replace(each, hidden=each.hidden & self.kinds)
            for each in (*tactics, *_EXPANDING)
            if each.loops == "closed" or all(self._loops)
        )
        # Vectorization forgets which operand was the accumulator.
        has_choice = any(op.name in ("arith.maxnumf", "arith.minnumf", "linalg.softmax") for op in self._ops[0])
        choices: list[ZeroChoice] = ["alike", "swapped"] if has_choice else ["alike"]
        return product(dict.fromkeys(fitting), self._regrouping, choices)

    def unrolled(self) -> Iterator[tuple[frozenset[Kind], bool, ZeroChoice, bool]]:
        """A row of the table, and whether it regroups floats."""
        rows = dict.fromkeys((hidden & self.kinds, exact, choice) for hidden, exact, choice in _UNROLLED)
        return ((*row, regroups) for row in rows for regroups in ([False] if row[1] else self._regrouping))


def _loop_count(ops: Sequence[ir.Op]) -> int:
    """A branch to an earlier block closes one."""
    seen, count = set[ir.Block](), 0
    for op in ops:
        seen.add(op.block)
        count += any(edge.target in seen for edge in ir.edges(op)) if op.name in ir.BRANCHES else op.name in LOOPS
    return count


def _reductions(ops: Sequence[ir.Op]) -> set[Hashable]:
    """What bufferization and elimination keep of them."""
    costly = (op for op in ops if kind_of(op) == "costly")
    return {tuple(value.type.shape for value in op.operands if isinstance(value.type, ir.ShapedType)) for op in costly}
