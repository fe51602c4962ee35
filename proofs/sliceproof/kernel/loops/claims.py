"""Guesses at how a target loop's state follows from its source loop's."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import partial

from sliceproof_spec.model.embeddings import WHOLE, Embedding
from sliceproof_spec.model.values import Buffer, Place, Scalar
from sliceproof_spec.smt.logic import Index, all_equal, all_of, negate

from .state import LoopState, Part, Region, State, slice_region, union

Claim = Callable[[State, Index], Scalar]
"""Given the source's state, an element that the target's refines. `undef` claims nothing."""


@dataclass(eq=False)
class Slot:
    """Claims about one part, or one view of it, from the likeliest on. Only the first is supposed."""

    part: Part
    claims: list[Claim]


def guess(source: LoopState, target: LoopState) -> list[Slot]:
    slots = []
    carried = [part for part in target.first if isinstance(part, int)]
    for part in carried:
        slots.append(Slot(part, list(_about_carried(source, target, part))))
    for buffer, views in target.views.items():
        alike = _like(source, target, buffer)
        # A bufferized loop keeps each tensor in a view. One that was on buffers already keeps each buffer in another.
        for view in sorted(views, key=lambda view: view.place.cells is WHOLE):
            tensors = [part for part in alike if isinstance(part, int) and _may_fit(source, part, view.shape)]
            tensors.sort(key=lambda part: abs(part - view.number))
            slots.append(Slot(buffer, [partial(_held_in, view.place, part) for part in tensors]))
        buffers = [part for part in alike if isinstance(part, Buffer) and _may_fit(source, part, buffer.shape)]
        turn = list(target.views).index(buffer)
        buffers.sort(key=lambda part: (part is not buffer, abs(list(source.views).index(part) - turn)))
        slots.append(Slot(buffer, [partial(_piece_of, part, WHOLE) for part in buffers]))
    return slots


def _like(source: LoopState, target: LoopState, part: Part) -> list[Part]:
    return [other for other, element in source.elements.items() if element == target.elements[part]]


def _may_fit(source: LoopState, part: Part, shape: Index) -> bool:
    return all_equal(source.first[part].shape, shape) is not False


def _about_carried(source: LoopState, target: LoopState, part: int) -> Iterator[Claim]:
    shape = target.first[part].shape
    tensors = [other for other in _like(source, target, part) if isinstance(other, int)]
    for other in sorted(tensors, key=lambda other: abs(other - part)):
        slices = source.fixed_slices(source.first[other].shape)
        regions = [slice_region(slice) for slice in slices]
        if _may_fit(source, other, shape):
            yield partial(_piece_of, other, WHOLE)
            # A hoisted subset is carried by itself, and is stale in the whole.
            for stale in [*regions, *([union(regions)] if len(regions) > 1 else [])]:
                yield partial(_outside, stale, other)
        yield from (partial(_piece_of, other, slice) for slice in slices if all_equal(slice.shape, shape) is not False)


def _piece_of(part: Part, piece: Embedding, state: State, index: Index) -> Scalar:
    return state[part].at(piece.forward(index))


def _outside(region: Region, part: Part, state: State, index: Index) -> Scalar:
    return state[part].at(index).only_if(negate(region(index)))


def _held_in(place: Place, part: Part, state: State, cell: Index) -> Scalar:
    found, position, several = place.cells.backward(cell)
    return state[part].at(position).only_if(all_of(place.when, found, negate(several)))
