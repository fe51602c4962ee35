"""Relate linalg ops instead of expanding them.

A source op's results become free elements. A target op that provably computes a refinement of them takes those very
elements: that is its least defined possible result, and every later op is monotone in definedness.
"""

from collections.abc import Callable, Hashable, Sequence
from dataclasses import dataclass
from functools import cache, partial

import z3

from sliceproof_spec import ir
from sliceproof_spec.model import nest as nests
from sliceproof_spec.model.machine import Machine, Semantics
from sliceproof_spec.model.nest import Nest, Output
from sliceproof_spec.model.values import UNDEF, Elements, Scalar, Tensor, choose
from sliceproof_spec.model.world import World
from sliceproof_spec.ops.linalg import structured as linalg
from sliceproof_spec.smt.logic import (
    Bool,
    Index,
    Shape,
    all_equal,
    all_of,
    identical,
    identity,
    implies,
    negate,
    within,
)

from .solver import Prover

_CANDIDATES = 4
"""How many source ops the solver may try for one target op."""


@cache
def _probe(rank: int) -> Index:
    """One free index for all ops, so that equal computations are the same terms."""
    return tuple(z3.Int(f"probe{dim}") for dim in range(rank))


class _Loops:
    """A nest's loops in a normal form, which a pass that drops unit loops or reorders parallel ones does not change."""

    def __init__(self, nest: Nest) -> None:
        first = nest.outputs[0]
        self._nest = nest
        self.is_normal = nest.has_independent_elements and all(
            dim in nest.reductions or identical(nest.extents[dim], 1) for dim in first.omitted
        )
        written = dict.fromkeys(dim for result in first.map.results for dim in ir.inputs_of(result))
        self._parallel, self._folded = (
            [dim for dim in dims if not identical(nest.extents[dim], 1)] for dims in (written, first.omitted)
        )
        self._order = [*self._parallel, *self._folded] if self.is_normal else list(range(len(nest.extents)))
        self.extents = tuple(nest.extents[dim] for dim in self._order)

    @property
    def form(self) -> Hashable:
        elements = tuple(output.element for output in self._nest.outputs)
        if self.is_normal:
            return len(self._parallel), len(self._folded), elements
        return self._nest.reductions, tuple(output.map for output in self._nest.outputs), elements

    @property
    def probe_point(self) -> Index:
        by_dim = dict(zip(self._order, _probe(len(self._order))))
        return tuple(by_dim.get(dim, 0) for dim in range(len(self._nest.extents)))

    @property
    def folds(self) -> bool:
        """Whether an element may be updated more than once."""
        return not self.is_normal or bool(self._folded)

    def init_sample(self, output: Output) -> tuple[Shape, Scalar]:
        if self.is_normal:
            return self.extents[: len(self._parallel)], output.init.at(output.index_of(self.probe_point))
        return output.init.shape, output.init.at(_probe(len(output.init.shape)))

    def elements(self, output: Output, computed: Tensor) -> Elements:
        """The op's result, given what it computes at the points of this form."""

        def element(index: Index) -> Scalar:
            point = output.first_point(index)
            return computed.at(tuple(point[dim] for dim in self._parallel))

        if not self.is_normal:
            return computed.elements
        return Elements(lambda i: choose(output.is_reached(i), lambda: element(i), lambda: output.init.at(i)))


@dataclass(frozen=True, eq=False)
class _Summary:
    """A nest's step at the probe point, and its inits at the probe index. They determine its results."""

    form: Hashable
    samples: list[tuple[Shape, Scalar]]
    payload: tuple[str, ...]

    @classmethod
    def of(cls, world: World, nest: Nest, loops: _Loops, op: ir.Op) -> "_Summary":
        samples = [loops.init_sample(output) for output in nest.outputs]
        accumulators = [init for _, init in samples]
        if loops.folds:
            sorts = (world.theory.sort(output.element) for output in nest.outputs)
            accumulators = [Scalar(z3.Const(f"acc{n}", sort), z3.Bool(f"acc{n}?")) for n, sort in enumerate(sorts)]
        steps = [(loops.extents, element) for element in nest.step(loops.probe_point, accumulators).yields]
        return cls(loops.form, [*samples, *steps] if loops.folds else steps, tuple(inner.name for inner in op.body.ops))

    @property
    def key(self) -> Hashable:
        return self.form, tuple(identity(term) for shape, sample in self.samples for term in (*shape, *sample))

    def has_shapes_of(self, other: "_Summary") -> Bool:
        return all_of(*(all_equal(ours, theirs) for (ours, _), (theirs, _) in zip(self.samples, other.samples)))

    def refines(self, source: "_Summary") -> Bool:
        elements = (
            implies(within(_probe(len(shape)), shape), ours.refines(theirs))
            for (shape, ours), (_, theirs) in zip(self.samples, source.samples)
        )
        return all_of(self.has_shapes_of(source), *elements)


def is_costly(nest: Nest) -> bool:
    """Whether expanding the op takes a bound."""
    return bool(nest.reductions) or not nest.has_independent_elements


class Pairing:
    def __init__(self, world: World, plain: Callable[[ir.Op], Semantics], elementwise_too: bool) -> None:
        self._world, self._plain = world, plain
        self._elementwise_too = elementwise_too
        self._known: dict[Hashable, tuple[_Summary, list[Tensor]]] = {}
        self._sources: dict[Hashable, list[_Summary]] = {}
        self._taken: set[_Summary] = set()
        self._always: Prover | None = None
        self.hid_costly = self.hid_elementwise = False

    def start_target(self, always: Prover) -> None:
        self._always = always

    def checkpoint(self) -> Callable[[], None]:
        """Gives what forgets the ops seen from now on, so that those of a failed trial are no candidates."""
        known, taken = dict(self._known), set(self._taken)
        counts = {form: len(summaries) for form, summaries in self._sources.items()}

        def restore() -> None:
            self._known, self._taken = dict(known), set(taken)
            self._sources = {form: self._sources[form][:count] for form, count in counts.items()}

        return restore

    def semantics_of(self, op: ir.Op) -> Semantics:
        semantics = self._plain(op)
        return partial(linalg.structured, evaluate=self._evaluate) if semantics is linalg.structured else semantics

    def _evaluate(self, m: Machine, nest: Nest) -> list[Elements]:
        computes = len(m.op.body.ops) > 1
        # In a payload, free elements would not depend on the point.
        if m.point is not None or not (is_costly(nest) or (computes and self._elementwise_too)):
            return nests.evaluate(m, nest)
        loops = _Loops(nest)
        summary = _Summary.of(self._world, nest, loops, m.op)
        if _is_wholly_undef(nest, loops, summary):
            computed = [Tensor.of((), lambda _: UNDEF)] * len(nest.outputs)
        else:
            self.hid_costly |= is_costly(nest)
            self.hid_elementwise |= not is_costly(nest)
            computed = self._computed(m, nest, summary)
        return list(map(loops.elements, nest.outputs, computed))

    def _computed(self, m: Machine, nest: Nest, summary: _Summary) -> list[Tensor]:
        if summary.key in self._known:
            known, results = self._known[summary.key]
            self._taken.update([known] if self._always else [])
            return results
        if self._always is None:
            self._sources.setdefault(summary.form, []).append(summary)
        else:
            for source in self._candidates(summary):
                if self._always(m, summary.refines(source)):
                    self._taken.add(source)
                    return self._known[source.key][1]
        results = [self._world.arbitrary("computed", output.element, ()).tensor for output in nest.outputs]
        self._known[summary.key] = summary, results
        return results

    def _candidates(self, target: _Summary) -> Sequence[_Summary]:
        """Passes mostly keep ops in order, so the earliest that is still unpaired is the likeliest."""
        found: list[_Summary] = []
        ranked = sorted(
            self._sources.get(target.form, []), key=lambda s: (s.payload != target.payload, s in self._taken)
        )
        for source in ranked:
            if len(found) < _CANDIDATES and negate(target.has_shapes_of(source)) is not True:
                found.append(source)
        return found


def _is_wholly_undef(nest: Nest, loops: _Loops, summary: _Summary) -> bool:
    """Free results would hide that an op only spreads `undef`."""
    firsts = [element for _, element in summary.samples[: len(nest.outputs)]]
    if not all(element is UNDEF for element in firsts):
        return False
    return not loops.folds or all(element is UNDEF for element in nest.step(loops.probe_point, firsts).yields)
