"""What an `scf.for` can change: its carried values, and the buffers that it can reach."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import TypeAlias

from sliceproof_spec import ir
from sliceproof_spec.model.embeddings import WHOLE, Strided
from sliceproof_spec.model.machine import Machine
from sliceproof_spec.model.memory import Write, covered
from sliceproof_spec.model.values import UNDEF, Buffer, Elements, Loan, Memref, Place, Scalar, Tensor, Value, choose
from sliceproof_spec.smt.logic import (
    Bool,
    Index,
    Int,
    all_equal,
    all_of,
    any_of,
    equal,
    fresh_index,
    implies,
    negate,
    within,
)

from .support import Checkpoint, Range, insist

Part: TypeAlias = int | Buffer
"""A carried tensor or scalar by its number, or a buffer."""
State: TypeAlias = Mapping[Part, Tensor]
Region: TypeAlias = Callable[[Index], Bool]


def everywhere(shape: Index, holds: Callable[[Index], Bool]) -> Bool:
    """To be proved: its index is free."""
    index = fresh_index(len(shape))
    return implies(within(index, shape), holds(index))


@dataclass(frozen=True, eq=False)
class View:
    """A memref or lent tensor that the loop can see, in one of its places."""

    shape: Index
    place: Place
    number: int
    """Its turn among the carried values, and then the captured ones."""

    def covers(self, cell: Index) -> Bool:
        return all_of(self.place.when, self.place.cells.backward(cell).found)


class LoopState:
    """Puts a loop's parts into a supposed state, and runs one iteration from there.

    Each part has a *frame*: regions that are all supposed to contain every element that the loop changes.
    """

    def __init__(self, m: Machine, op: ir.Op, range: Range, is_target: bool) -> None:
        self._m, self._op, self._is_target = m, op, is_target
        self.range = range
        self.inits = [m.get(operand) for operand in op.operands[3:]]
        self._memory = m.memory
        self.elements: dict[Part, ir.ScalarType] = {}
        self.first: dict[Part, Tensor] = {}
        self.views: dict[Buffer, list[View]] = {}
        for number, (name, init) in enumerate(zip(op.operands[3:], self.inits)):
            if not isinstance(init, Memref):
                self.elements[number], self.first[number] = ir.element_type(name.type), m.memory.observe(init).tensor
        captured = (name for name in ir.captures(op) if isinstance(name.type, ir.ShapedType))
        seen = [(m.get(name), ir.element_type(name.type)) for name in (*op.operands[3:], *captured)]
        seen += [(view, each.type.element) for each, view in m.world.globals.items() if each.is_input and each.type]
        for number, (value, element) in enumerate(seen):
            if isinstance(value, Scalar):
                continue
            for place in value.places:
                buffer = place.buffer
                self.views.setdefault(buffer, []).append(View(value.shape, place, number))
                self.elements[buffer] = element
                self.first[buffer] = Tensor(buffer.shape, m.memory.holds(buffer))
        self.frames = {part: self._candidate_regions(part) for part in self.first}
        self._loans: dict[tuple[Buffer, Loan | None], None] = {}
        """Through which loans each buffer is written. `None` also stands for those made inside the loop."""

    def fixed_slices(self, shape: Index) -> list[Strided]:
        """The slices in the loop that are the same in each iteration, as slices of this shape."""

        def fixed(extent: ir.Extent) -> object:
            if isinstance(extent, int) or not ir.in_scope(extent, self._op):
                return ir.constant_integer(extent)
            return self._m.scalar(extent).term

        slices = {}
        for op in self._op.walk():
            if op.name == "tensor.insert_slice" and len((view := ir.Slice.of(op)).sizes) == len(shape):
                offsets, sizes, strides = (tuple(map(fixed, part)) for part in (view.offsets, view.sizes, view.strides))
                if not any(term is None for term in (*offsets, *sizes, *strides)):
                    slices[view] = Strided(shape, offsets, sizes, strides, view.kept_dims(op.operands[0].shaped_type))
        return list(slices.values())

    def _candidate_regions(self, part: Part) -> list[Region]:
        if isinstance(part, Buffer):
            regions: list[Region] = [view.covers for view in self.views[part] if view.place.cells is not WHOLE]
        else:
            regions = [slice_region(slice) for slice in self.fixed_slices(self.first[part].shape)]
        return [union([]), *regions, *([union(regions)] if len(regions) > 1 else [])]

    def is_at_stake(self, part: Part) -> bool:
        """False for a buffer that no trial so far has written."""
        return isinstance(part, int) or any(buffer is part for buffer, _ in self._loans)

    def _frame(self, part: Part) -> Region:
        """Where the part is now supposed to change. Elements are lazy, so it must not follow later trials."""
        regions = tuple(self.frames[part])
        return lambda index: all_of(*(region(index) for region in regions))

    def framed(self, inside: Callable[[Part, Index], Scalar]) -> State:
        """The first state, with other elements wherever the loop may change them."""

        def tensor(part: Part, first: Tensor) -> Tensor:
            frame = self._frame(part)

            def element(index: Index) -> Scalar:
                return choose(frame(index), lambda: inside(part, index), lambda: first.at(index))

            return Tensor.of(first.shape, element)

        return {part: tensor(part, first) for part, first in self.first.items()}

    def enter(self, state: State, when: Bool) -> list[Value]:
        """Make the state that of the machine where `when` holds, and give the carried values."""
        m = self._m
        for buffer in dict.fromkeys(buffer for buffer, _ in self._loans):
            before = m.memory.holds(buffer)
            # Other iterations clobber the tensors that live here. Leaving that out only makes a source more defined.
            for loan in (loan for other, loan in self._loans if other is buffer and self._is_target):
                place = Place(when, buffer, WHOLE, loan)
                m.memory = m.memory.after(Write(place, lambda _: UNDEF, self._frame(buffer)))
            m.memory = replace(
                m.memory, contents={**m.memory.contents, buffer: _either(when, state[buffer].elements, before)}
            )
        carried: list[Value] = []
        for number, init in enumerate(self.inits):
            if isinstance(init, Tensor):
                carried.append(replace(init, elements=state[number].elements))
            else:
                carried.append(init if isinstance(init, Memref) else state[number].at(()))
        return carried

    def iterate(self, state: State, number: Int, always: Callable[[Bool], bool]) -> State | None:
        """The state after one iteration; `None` if it showed a frame to be wrong, which is then dropped."""
        m, start = self._m, Checkpoint(self._m)
        carried = self.enter(state, m.reached)
        entered = len(m.memory.writes)
        with m.allocation_scope():
            yields = m.run_block(self._op.body, [Scalar(self.range.variable(m, number)), *carried])
        insist(start.added("restricted") < 2 and m.memory.twins == self._memory.twins)
        writes = [w for w in m.memory.writes[entered:] if w.place.buffer in self.views or w.place.buffer.visible]
        for buffer in dict.fromkeys(write.place.buffer for write in writes):
            insist(buffer in self.views and m.memory.freed.get(buffer) is self._memory.freed.get(buffer))

        following = {
            part: Tensor(
                first.shape,
                m.memory.holds(part) if isinstance(part, Buffer) else m.memory.observe(yields[part]).tensor.elements,
            )
            for part, first in self.first.items()
        }
        loans = len(self._loans)
        for write in writes:
            is_known = any(view.place.loan is write.place.loan for view in self.views[write.place.buffer])
            self._loans[write.place.buffer, write.place.loan if is_known else None] = None
        insist(all(always(_is_like(value, init)) for value, init in zip(yields, self.inits)))
        kept = {
            part: [
                region for region in regions if always(self._contains_changes(region, part, state, following, writes))
            ]
            for part, regions in self.frames.items()
        }
        is_stable = loans == len(self._loans) and kept == self.frames
        self.frames = kept
        return following if is_stable else None

    def _contains_changes(
        self, region: Region, part: Part, now: State, following: State, writes: Sequence[Write]
    ) -> Bool:
        def is_kept(index: Index) -> Bool:
            if isinstance(part, Buffer):
                return negate(covered(writes, part, index))
            before, after = now[part].at(index), following[part].at(index)
            return after.refines(before) if self._is_target else before.refines(after)

        return everywhere(now[part].shape, lambda index: any_of(region(index), is_kept(index)))


def _either(condition: Bool, then: Elements, otherwise: Elements) -> Elements:
    return Elements(lambda index: choose(condition, lambda: then.at(index), lambda: otherwise.at(index)))


def _is_like(value: Value, init: Value) -> Bool:
    """Whether a yielded value differs from the init in its elements alone."""
    if isinstance(value, Scalar) or isinstance(init, Scalar):
        return True
    if len(value.places) != len(init.places) or len(value.shape) != len(init.shape):
        return False
    alike = [all_equal(value.shape, init.shape), equal(value.valid, init.valid)]
    for ours, theirs in zip(value.places, init.places):
        is_same = (ours.buffer, ours.cells, ours.loan) == (theirs.buffer, theirs.cells, theirs.loan)
        alike += [is_same, equal(ours.when, theirs.when)]
    if isinstance(value, Memref) and isinstance(init, Memref):
        alike.append(all_equal((value.offset, *value.strides), (init.offset, *init.strides)))
    return all_of(*alike)


def slice_region(slice: Strided) -> Region:
    return lambda index: slice.backward(index).found


def union(regions: Sequence[Region]) -> Region:
    return lambda index: any_of(*(region(index) for region in regions))
