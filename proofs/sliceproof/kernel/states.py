"""What a loop can change: its carried values, and the buffers that it can reach."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import partial
from typing import TypeAlias

from sliceproof_spec import ir
from sliceproof_spec.model.embeddings import WHOLE, Embedding, Strided
from sliceproof_spec.model.loops import Loop
from sliceproof_spec.model.memory import Write, covered
from sliceproof_spec.model.values import (
    UNDEF,
    Buffer,
    Loan,
    Memref,
    Place,
    Scalar,
    Tensor,
    Value,
    choose,
    either,
    is_like,
)
from sliceproof_spec.ops.vector.lanes import trailing_slice
from sliceproof_spec.smt.logic import Bool, Index, Shape, all_of, any_of, as_int, fresh_index, negate, within

from .certificate import Change
from .proof import Encoder

_STORES = ("memref.store", "vector.store", "vector.transfer_write")
State: TypeAlias = Mapping[int, Tensor]
"""By part: the carried tensors and scalars have their own numbers, and the buffers count on from there."""


@dataclass(frozen=True, eq=False)
class View:
    """A memref or lent tensor that the loop can see, in one of its places."""

    shape: Shape
    place: Place
    number: int | None
    """Its turn among the carried values, and then the captured ones; `None` for the place of a fixed store."""


class Parts:
    """The state before the loop, and the regions of it that a certificate can name."""

    def __init__(self, m: Encoder, loop: Loop) -> None:
        self.inits = loop.inits
        self.elements: dict[int, ir.ScalarType] = {}
        self.first: dict[int, Tensor] = {}
        self.slices: dict[int, list[Strided]] = {}
        self.buffers: dict[Buffer, int] = {}
        self.views: dict[int, list[View]] = {}
        for part, (name, init) in enumerate(zip(loop.carried, self.inits)):
            if not isinstance(init, Memref):
                self.elements[part], self.first[part] = ir.element_type(name.type), m.memory.observe(init).tensor
                self.slices[part] = _fixed_slices(m, loop, self.first[part].shape)
        values = zip((*self.inits, *map(m.get, loop.captured)), (*loop.carried, *loop.captured))
        seen = [(value, ir.element_type(name.type)) for value, name in values]
        seen += [(view, each.type.element) for each, view in m.world.globals.items() if each.is_input and each.type]
        for number, (value, element) in enumerate(seen):
            if not isinstance(value, Scalar):
                for place in value.places:
                    part = self.buffers.setdefault(place.buffer, len(self.inits) + len(self.buffers))
                    self.views.setdefault(part, []).append(View(value.shape, place, number))
                    self.elements[part] = element
                    self.first[part] = Tensor(place.buffer.shape, m.memory.holds(place.buffer))
        for view, chunk in _fixed_stores(m, loop):
            for place in view.places:
                self.views[self.buffers[place.buffer]].append(View(chunk.shape, place.part(chunk), None))

    def region(self, part: int, number: int) -> tuple[Shape, Embedding, Bool]:
        """Its shape, where it lies in the part, and when."""
        if part in self.views:
            return (view := self.views[part][number]).shape, view.place.cells, view.place.when
        return self.slices[part][number].shape, self.slices[part][number], True

    def is_in(self, part: int, regions: Sequence[int], index: Index) -> Bool:
        """The regions of a buffer are its views, and those of a tensor the slices that no iteration moves."""
        found = (self.region(part, number)[1:] for number in regions)
        return any_of(*(all_of(when, cells.backward(index).found) for cells, when in found))


def _fixed(m: Encoder, loop: Loop, extents: Sequence[ir.Extent]) -> Index:
    """Those that no iteration changes."""
    numbers = (
        m.scalar(x).term if isinstance(x, ir.Value) and x in loop.captured else ir.constant_integer(x) for x in extents
    )
    return tuple(as_int(number) for number in numbers if number is not None)


def _fixed_slices(m: Encoder, loop: Loop, shape: Shape) -> list[Strided]:
    slices = {}
    for op in loop.ops:
        if op.name == "tensor.insert_slice" and len((view := ir.Slice.of(op)).sizes) == len(shape):
            offsets, sizes, strides = (_fixed(m, loop, each) for each in (view.offsets, view.sizes, view.strides))
            if len(offsets) == len(sizes) == len(strides) == len(shape):
                slices[view] = Strided(shape, offsets, sizes, strides, view.kept_dims(op.operands[0].shaped_type))
    return list(slices.values())


def _fixed_stores(m: Encoder, loop: Loop) -> Iterator[tuple[Memref, Strided]]:
    for op in (op for op in loop.ops if op.name in _STORES and op.operands[1] in loop.captured):
        stored, view = op.operands[0].type, m.get(op.operands[1])
        lanes = m.world.lanes(stored) if isinstance(stored, ir.ShapedType) else ()
        if isinstance(view, Memref):
            start = _fixed(m, loop, op.operands[2:][: len(view.shape)])
            if len(start) == len(view.shape) >= len(lanes):
                yield view, trailing_slice(view.shape, start, lanes)


class _Supposed(Write):
    """It stands for the writes of other iterations, of which those of one that stands for any are also on record."""


class Stepper:
    """Puts a loop's parts into a supposed state, and runs one iteration from there."""

    def __init__(
        self,
        m: Encoder,
        parts: Parts,
        may_change: Callable[[int, Index], Bool],
        loans: Mapping[Buffer, Sequence[Loan | None]],
    ) -> None:
        """`loans` are those through which each buffer is written. `None` stands for any write."""
        self._m, self._parts, self._memory, self._may_change, self._loans = m, parts, m.memory, may_change, loans
        self.writes: list[Write] = []
        """Those of the iteration."""

    def enter(self, state: State, when: Bool) -> list[Value]:
        """Make the state that of the machine where `when` holds, and give the carried values."""
        m = self._m
        for buffer, part in self._parts.buffers.items():
            contents = either(when, state[part].elements, m.memory.holds(buffer))
            # Other iterations clobber the tensors that live here. Leaving that out only makes a source more defined.
            for loan in self._loans[buffer] if m.is_target else ():
                m.memory = m.memory.after(
                    _Supposed(
                        Place(m.reached if when is True else when, buffer, WHOLE, loan),
                        lambda _: UNDEF,
                        partial(self._may_change, part),
                    )
                )
            if self._loans[buffer]:
                m.memory = replace(m.memory, contents={**m.memory.contents, buffer: contents})
        carried: list[Value] = []
        for part, init in enumerate(self._parts.inits):
            if isinstance(init, Tensor):
                carried.append(replace(init, elements=state[part].elements))
            else:
                carried.append(init if isinstance(init, Memref) else state[part].at(()))
        return carried

    def iterate(self, state: State, body: Callable[[Sequence[Value]], list[Value]], when: Bool) -> State:
        m, parts = self._m, self._parts
        carried = self.enter(state, when)
        entered, restricted = len(m.memory.writes), len(m.trace.restricted)
        yields = body(carried)
        m.insist(len(m.trace.restricted) < restricted + 2, "two restrict ops of different iterations may overlap")
        m.insist(m.memory.twins == self._memory.twins, "it may share a buffer")
        writes = (write for write in m.memory.writes[entered:] if not isinstance(write, _Supposed))
        self.writes = [write for write in writes if write.place.buffer in parts.buffers or write.place.buffer.visible]
        for write in self.writes:
            self._allow(write)
        for value, init in zip(yields, parts.inits):
            m.oblige(is_like(value, init), "a carried value keeps its shape and its buffer")
        following = {part: m.memory.observe(yields[part]).tensor for part in parts.slices}
        return following | {part: Tensor(each.shape, m.memory.holds(each)) for each, part in parts.buffers.items()}

    def _allow(self, write: Write) -> None:
        m, buffer, loan = self._m, write.place.buffer, write.place.loan
        m.insist(buffer in self._loans, "it writes a buffer that it cannot name")
        m.insist(m.memory.freed.get(buffer) is self._memory.freed.get(buffer), "it frees a buffer from outside")
        if loan not in self._loans[buffer] and None not in self._loans[buffer]:
            m.oblige(negate(write.place.when), "it writes only what it is said to", about=write.place)

    def keeps(self, part: int, now: State, following: State, index: Index) -> Bool:
        if part in self._parts.views:
            return negate(covered(self.writes, self._parts.views[part][0].place.buffer, index))
        return self._m.improves(following[part].at(index), now[part].at(index))


class Frames(Stepper):
    """Holds the iteration to a certificate's frames."""

    def __init__(self, m: Encoder, parts: Parts, changes: Sequence[Change]) -> None:
        self._changes = {part: Change(part, frame=((),)) for part in parts.first} | {c.part: c for c in changes}
        loans = {
            buffer: [None if n is None else parts.views[part][n].place.loan for n in self._changes[part].writers]
            for buffer, part in parts.buffers.items()
        }
        super().__init__(m, parts, self._is_in_frame, loans)

    def _is_in_frame(self, part: int, index: Index) -> Bool:
        return all_of(*(self._parts.is_in(part, regions, index) for regions in self._changes[part].frame))

    def framed(self, inside: Callable[[int, Index], Scalar]) -> State:
        """The first state, with other elements wherever the loop may change them."""

        def tensor(part: int, first: Tensor) -> Tensor:
            return Tensor.of(
                first.shape, lambda i: choose(self._may_change(part, i), lambda: inside(part, i), lambda: first.at(i))
            )

        return {part: tensor(part, first) for part, first in self._parts.first.items()}

    def iterate(self, state: State, body: Callable[[Sequence[Value]], list[Value]], when: Bool) -> State:
        following = super().iterate(state, body, when)
        for part, first in self._parts.first.items():
            index = fresh_index(len(first.shape))
            for regions in self._changes[part].frame:
                is_free = any_of(negate(within(index, first.shape)), self._parts.is_in(part, regions, index))
                holds = any_of(is_free, self.keeps(part, state, following, index))
                self._m.oblige(holds, f"part {part} changes only in its frame", Change(part, (regions,)))
        return following
