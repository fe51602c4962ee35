"""Takes a perfect nest of loops of the target as the linalg op that it spells out.

One point that stands for any is run. It finds its own element of each output as a free accumulator, and the others as
`undef`, which the real ones refine. It is shown to write those elements, and nothing else is written. So the real step
refines what it stores, and the loops take that step at each point of a box in row-major order, as a nest does.
"""

from collections.abc import Sequence
from functools import partial

from sliceproof_spec import ir
from sliceproof_spec.model.loops import Counted
from sliceproof_spec.model.maps import apply_map
from sliceproof_spec.model.memory import Write
from sliceproof_spec.model.nest import Nest, Output, Step
from sliceproof_spec.model.values import UNDEF, Memref, Scalar, Value, pick
from sliceproof_spec.ops.linalg.structured import evaluate_apart
from sliceproof_spec.smt.logic import Index, Int, all_equal, all_of, equal, fresh_index, within
from sliceproof_spec.smt.terms import next_serial

from .certificate import Perfect, Site
from .iterations import one_iteration, variable
from .proof import Encoder

_ALLOWED = ("memref.load", "memref.store", "scf.for", "scf.if", *ir.BRANCHES)


class _Stored:
    """One output, and the element of it that a point has to itself."""

    def __init__(self, m: Encoder, name: ir.Value, cell: Sequence[int | None], point: Index) -> None:
        self.view, self.element, self.cell = m.get_as(Memref, name), ir.element_type(name.type), cell
        m.insist(len(self.view.places) == 1, "its output may be in several buffers")
        self.map = ir.AffineMap(len(point), tuple(0 if dim is None else ir.AffineInput(dim) for dim in cell))
        self.place, self.own = self.view.places[0], apply_map(self.map, point)
        self.accumulator = m.world.arbitrary("accumulator", self.element, ()).tensor.at(())

    def found(self, is_in_point: bool, index: Index) -> Scalar:
        return pick(is_in_point and all_equal(index, self.own), self.accumulator, UNDEF)


class Descent:
    def __init__(self, m: Encoder, loop: Counted, step: Perfect) -> None:
        m.insist(m.is_target and not m.closed, "it is in the source, or in a loop in closed form")
        m.insist(all(op.name in _ALLOWED or ir.is_effect_free(op) for op in loop.ops), "it has effects")
        m.insist(not any(ir.is_tensor(name.type) for name in loop.captured), "it may read a lent tensor")
        self.m, self.depth, self.since, self.point = m, len(m.enclosing), next_serial(), fresh_index(step.depth)
        self.outputs = [_Stored(m, loop.captured[number], cell, self.point) for number, cell in step.outputs]
        m.insist(len({each.place.buffer for each in self.outputs}) == len(self.outputs) > 0, "its outputs overlap")
        self.extents: list[Int] = []
        self.stores: list[Write] = []

    def suppose(self, is_in_point: bool) -> None:
        for each in self.outputs:
            self.m.memory = self.m.memory.after(Write(each.place, partial(each.found, is_in_point), lambda _: True))

    def level(self, loop: Counted, site: Site) -> list[Value]:
        m, dim = self.m, len(self.extents)
        m.insist(not loop.inits and dim == len(m.enclosing) - self.depth < len(self.point), "the nest is not perfect")
        self.extents.append(loop.range.count)
        number, is_innermost = self.point[dim], dim + 1 == len(self.point)
        with one_iteration(m, site, (number,), lambda: 1), m.only_when(within((number,), (loop.range.count,))):
            if is_innermost:
                self.suppose(is_in_point=True)
            before = len(m.memory.writes)
            loop.body(variable(m, loop.range, number), [])
        if is_innermost:
            self.stores += m.memory.writes[before:]
            self.suppose(is_in_point=False)
        return []

    def step(self, point: Index, accumulators: Sequence[Scalar]) -> Step:
        zeros = (self.m.world.theory.constant(each.element, 0) for each in self.outputs)
        news = [part for x, zero in zip(accumulators, zeros) for part in ((zero, False) if x.defined is False else x)]
        olds = [*self.point, *(part for each in self.outputs for part in each.accumulator)]
        return Step([store.stores(()).substitute(olds, (*point, *news)) for store in self.stores])


def as_nest(m: Encoder, loop: Counted, step: Perfect, site: Site) -> list[Value]:
    if isinstance(m.descent, Descent):
        return m.descent.level(loop, site)
    memory, running, m.descent = m.memory, m.running, (nest := Descent(m, loop, step))
    nest.suppose(is_in_point=False)
    nest.level(loop, site)
    count, others = len(nest.outputs), len(m.memory.writes) - len(memory.writes) - len(nest.stores)
    goes_on, m.descent, m.memory, m.running, m.op = m.running, None, memory, running, loop.op
    m.insist((len(nest.stores), others) == (count, 3 * count), "only its innermost loop may store, once to each output")
    extents, symbols = tuple(nest.extents), (*nest.point, *(each.accumulator.term for each in nest.outputs))
    m.insist(m.world.is_function_of(extents, (), nest.since), "its points are no box")
    for each, store in zip(nest.outputs, nest.stores):
        m.insist(m.world.is_function_of(store.stores(()), symbols, nest.since), "its step is no function of the point")
        is_own = all_equal(store.place.cells.forward(()), each.place.cells.forward(each.own))
        spans = all_equal(each.view.shape, [1 if dim is None else extents[dim] for dim in each.cell])
        m.oblige(store.place.buffer is each.place.buffer and spans, "its loops span its output")
        with m.only_when(within(nest.point, extents)):
            m.oblige(all_of(store.place.when, is_own), "each point stores its own element")
    m.oblige(equal(goes_on, running), "nothing in it is cut short")
    outputs = [Output(memory.load(each.view), each.element, each.map, extents) for each in nest.outputs]
    results = evaluate_apart(m, Nest(extents, frozenset(d for x in outputs for d in x.omitted), outputs, nest.step))
    for each, output, elements in zip(nest.outputs, outputs, results):
        m.write(each.view.places, elements.at, reaches=output.is_reached)
    return []
