"""Relate linalg ops instead of expanding them.

A source op's results become free elements. A target op that provably computes a refinement of them takes those very
elements: that is its least defined possible result, and every later op is monotone in definedness.
"""

from collections.abc import Callable, Hashable, Sequence
from dataclasses import dataclass
from functools import partial

import z3

from sliceproof_spec import ir
from sliceproof_spec.model import nest as nests
from sliceproof_spec.model.logic import Bool, Index, Shape, all_equal, all_of, identity, implies, negate, within
from sliceproof_spec.model.machine import Machine, Semantics
from sliceproof_spec.model.nest import Nest
from sliceproof_spec.model.values import UNDEF, Elements, Scalar
from sliceproof_spec.model.world import World
from sliceproof_spec.ops import linalg

from .loops.support import Prover

_CANDIDATES = 4
"""How many source ops the solver may try for one target op."""


def _probe(rank: int) -> Index:
    """One free index for all ops, so that equal computations are the same terms."""
    return tuple(z3.Int(f"probe{dim}") for dim in range(rank))


@dataclass(frozen=True, eq=False)
class _Summary:
    """A nest's step at the probe point, and its inits at the probe index. They determine its results."""

    form: Hashable
    samples: list[tuple[Shape, Scalar]]
    payload: tuple[str, ...]

    @classmethod
    def of(cls, world: World, nest: Nest, op: ir.Op) -> "_Summary":
        point, accumulators, samples = _probe(len(nest.extents)), [], []
        for number, output in enumerate(nest.outputs):
            if output.map.is_permutation:
                accumulators.append(output.init.at(output.index_of(point)))
            else:
                term = z3.Const(f"accumulator{number}", world.theory.sort(output.element))
                accumulators.append(Scalar(term, z3.Bool(f"accumulator{number}?")))
                samples.append((output.init.shape, output.init.at(_probe(len(output.init.shape)))))
        samples += [(nest.extents, element) for element in nest.step(point, accumulators).yields]
        form = nest.reductions, tuple((output.map, output.element) for output in nest.outputs)
        return cls(form, samples, tuple(inner.name for inner in op.body.ops))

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
        self._known: dict[Hashable, tuple[_Summary, list[Elements]]] = {}
        self._sources: dict[Hashable, list[_Summary]] = {}
        self._taken: set[_Summary] = set()
        self._always: Prover | None = None
        self.hid_costly = self.hid_elementwise = False

    def start_target(self, always: Prover) -> None:
        self._always = always

    def semantics_of(self, op: ir.Op) -> Semantics:
        semantics = self._plain(op)
        return partial(linalg.structured, evaluate=self._evaluate) if semantics is linalg.structured else semantics

    def _evaluate(self, m: Machine, nest: Nest) -> list[Elements]:
        computes = len(m.op.body.ops) > 1
        # In a payload, free elements would not depend on the point.
        if m.point is not None or not (is_costly(nest) or (computes and self._elementwise_too)):
            return nests.evaluate(m, nest)
        if _is_wholly_undef(nest):
            return [Elements(lambda _: UNDEF) for _ in nest.outputs]
        self.hid_costly |= is_costly(nest)
        self.hid_elementwise |= not is_costly(nest)
        summary = _Summary.of(self._world, nest, m.op)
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
        results = [self._world.arbitrary("computed", o.element, o.init.shape).tensor.elements for o in nest.outputs]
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


def _is_wholly_undef(nest: Nest) -> bool:
    inits = [output.init.at(_probe(len(output.init.shape))) for output in nest.outputs]
    if all(init is UNDEF for init in inits):
        return all(element is UNDEF for element in nest.step(_probe(len(nest.extents)), inits).yields)
    return False
