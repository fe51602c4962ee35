"""Relates linalg ops instead of expanding them.

An op's results are a monotone function of its loops' form and extents, its inits and its step. An opaque op's free
results stand for the value of that function. A target's op that is shown to have the same loops, and inits and a step
that refine the opaque op's, has results that refine those. So it may take them: every later op is monotone, and a less
defined target is only harder to prove. An op of the source may take results that refine its own.
"""

from collections.abc import Hashable
from copy import copy
from dataclasses import dataclass
from functools import cache

from sliceproof_spec import ir
from sliceproof_spec.model.embeddings import Regrouped
from sliceproof_spec.model.loops import Range
from sliceproof_spec.model.nest import Nest, Output
from sliceproof_spec.model.values import UNDEF, Elements, Scalar, Tensor, choose
from sliceproof_spec.smt.logic import Bool, Index, Shape, all_equal, all_of, identical, implies, static, within
from sliceproof_spec.smt.symbols import INT, uninterpreted

from .certificate import Opaque, Same, Site
from .proof import Encoder


@cache
def _probe(rank: int) -> Index:
    """One free index for all ops, so that equal computations are the same terms."""
    return tuple(uninterpreted(f"probe{dim}", INT) for dim in range(rank))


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
    def form(self) -> tuple[Hashable, ...]:
        elements = tuple(output.element for output in self._nest.outputs)
        if self.is_normal:
            return len(self._parallel), len(self._folded), elements
        return self._nest.reductions, tuple(output.map for output in self._nest.outputs), elements

    @property
    def boxes(self) -> tuple[Shape, Shape] | None:
        """The parallel extents and the folded ones, if they may be split and joined, as a reshape does."""
        is_plain = self.is_normal and all(isinstance(extent, int) and extent > 0 for extent in self.extents)
        return (self.extents[: len(self._parallel)], self.extents[len(self._parallel) :]) if is_plain else None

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


class Summary:
    """A nest's step at the probe point, and its inits at the probe index. They determine its results."""

    def __init__(self, m: Encoder, nest: Nest) -> None:
        self.nest, self.loops = nest, _Loops(nest)
        inits = [self.loops.init_sample(output) for output in nest.outputs]
        accumulators = [init for _, init in inits]
        if self.loops.folds:
            accumulators = [m.world.free(f"acc{n}", output.element) for n, output in enumerate(nest.outputs)]
        steps = [(self.loops.extents, element) for element in nest.step(self.loops.probe_point, accumulators).yields]
        self.samples = [*inits, *steps] if self.loops.folds else steps

    def has_shapes_of(self, other: "Summary") -> Bool:
        if self.loops.form != other.loops.form:
            return False
        return all_of(*(all_equal(ours, theirs) for (ours, _), (theirs, _) in zip(self.samples, other.samples)))

    def refines(self, other: "Summary") -> Bool:
        elements = (
            implies(within(_probe(len(shape)), shape), ours.refines(theirs))
            for (shape, ours), (_, theirs) in zip(self.samples, other.samples)
        )
        return (alike := self.has_shapes_of(other)) is not False and all_of(alike, *elements)

    @property
    def is_wholly_undef(self) -> bool:
        """Free results would hide that an op only spreads `undef`."""
        firsts = [element for _, element in self.samples[: len(self.nest.outputs)]]
        if not all(element is UNDEF for element in firsts):
            return False
        return not self.loops.folds or all(x is UNDEF for x in self.nest.step(self.loops.probe_point, firsts).yields)


@dataclass(frozen=True, eq=False)
class Hidden:
    summary: Summary
    computed: list[Tensor]

    def reshaped(self, m: Encoder, loops: _Loops) -> "Hidden":
        """The same op with other loops, which list its elements, and the steps of each, in the same order."""
        olds, news, summary = self.summary.loops.boxes, loops.boxes, copy(self.summary)
        m.insist(olds and news and summary.loops.form[-1] == loops.form[-1], "its loops cannot be reshaped")
        across, along = (Regrouped.between(*map(static, both)) for both in zip(olds or (), news or ()))
        m.insist(all_of(across.fits, along.fits) is True, "its partner has another number of points")
        probe, rank, count = _probe(len(loops.extents)), len(across.shape), len(self.computed)
        point = (*across.forward(probe[:rank]), *along.forward(probe[rank:]))
        shapes = [*[across.shape] * count, *[loops.extents] * count][-len(summary.samples) :]
        elements = (element.substitute(_probe(len(point)), point) for _, element in summary.samples)
        summary.loops, summary.samples = loops, list(zip(shapes, elements))
        return Hidden(summary, [each.view(across.shape, across, True) for each in self.computed])


def relate(m: Encoder, summary: Summary, step: Opaque | Same, site: Site) -> list[Elements]:
    nest, loops = summary.nest, summary.loops
    if isinstance(step, Same):
        partner = m.partner(step.partner, Hidden)
        partner = partner.reshaped(m, loops) if step.is_reshaped else partner
        better, worse = (summary, partner.summary) if m.is_target else (partner.summary, summary)
        m.oblige(better.refines(worse), f"it computes what {step.partner} does")
        computed = partner.computed
    elif summary.is_wholly_undef:
        computed = [Tensor.of((), lambda _: UNDEF)] * len(nest.outputs)
    else:
        computed = [
            m.world.arbitrary("computed", each.element, loops.init_sample(each)[0]).tensor for each in nest.outputs
        ]
        m.proof.ledger.summaries[site] = Hidden(summary, computed)
        m.proof.ledger.ranges += [(Range(0, nest.extents[dim], 1), None) for dim in nest.reductions]
    return list(map(loops.elements, nest.outputs, computed))
