"""Guesses where a loop changes its state, and how a target's state follows from its partner's.

Each guess that fails is dropped, until the rest hold.
"""

from collections.abc import Iterable, Iterator, Sequence

from msgspec.structs import replace

from sliceproof_spec.model.embeddings import WHOLE
from sliceproof_spec.model.values import Place
from sliceproof_spec.smt.logic import Shape, all_equal

from ..kernel.certificate import Change, Claim, Invariant
from ..kernel.states import Parts


class InvariantGuess:
    def __init__(self, parts: Parts, form: Invariant, theirs: Parts | None = None) -> None:
        """`form` is the step, but for what is to be guessed."""
        self._form = form
        self._frames = {part: _frames(parts, part) for part in parts.first}
        self._writers: dict[int, dict[int | None, None]] = {part: {} for part in parts.first}
        self.restart(parts, theirs)

    def restart(self, parts: Parts, theirs: Parts | None) -> None:
        """For another run of the loop. What it changes is as before, but the claims depend on the enclosing loops'."""
        self._parts = parts
        self._slots = list(_slots(parts, theirs)) if theirs else []
        """Each has claims about one part, or one view of it, from the likeliest on. Only the first is supposed."""

    @property
    def step(self) -> Invariant:
        at_stake = [part for part in self._parts.first if part in self._parts.slices or self._writers[part]]
        changes = (Change(part, tuple(self._frames[part]), tuple(self._writers[part])) for part in at_stake)
        claims = (slot[0] for slot in self._slots if slot and slot[0].part in at_stake)
        return replace(self._form, changes=tuple(changes), claims=tuple(claims))

    def amend(self, failure: object) -> bool:
        """Whether there is another guess."""
        match failure:
            case Change(part, (regions,)):
                self._frames[part] = [each for each in self._frames[part] if each != regions]
            case Place(buffer=buffer, loan=loan):
                views = self._parts.views[part := self._parts.buffers[buffer]]
                lenders = (number for number, view in enumerate(views) if loan and view.place.loan is loan)
                self._writers[part][next(lenders, None)] = None
            case (_, Claim() as claim):
                self._slots = [[each for each in slot if each != claim] for slot in self._slots]
            case "effects" if not self._form.partner and not self._form.has_effects:
                self._form = replace(self._form, has_effects=True)
            case _:
                return False
        return True


def _alone_and_together(regions: Sequence[int]) -> list[tuple[int, ...]]:
    return [*((region,) for region in regions), *([tuple(regions)] if len(regions) > 1 else [])]


def _frames(parts: Parts, part: int) -> list[tuple[int, ...]]:
    if part in parts.slices:
        return [(), *_alone_and_together(range(len(parts.slices[part])))]
    return [(), *_alone_and_together([n for n, view in enumerate(parts.views[part]) if view.place.cells is not WHOLE])]


def _slots(ours: Parts, theirs: Parts) -> Iterator[list[Claim]]:
    def alike(part: int, others: Iterable[int], shape: Shape | None = None) -> list[int]:
        typed = (other for other in others if theirs.elements[other] == ours.elements[part])
        return [other for other in typed if shape is None or all_equal(theirs.first[other].shape, shape) is not False]

    for part in ours.slices:
        others = sorted(alike(part, theirs.slices), key=lambda other: abs(other - part))
        yield [claim for other in others for claim in _about_carried(part, ours.first[part].shape, other, theirs)]
        # What the source stores in each iteration may be carried instead.
        for other in alike(part, theirs.views):
            stores = ((n, view.shape) for n, view in enumerate(theirs.views[other]) if view.number is None)
            yield [
                Claim(part, other, piece=n) for n, shape in stores if all_equal(shape, ours.first[part].shape) is True
            ]
    for buffer, part in ours.buffers.items():
        # A bufferized loop keeps each tensor in a view. One that was on buffers already keeps each buffer in another.
        views = ((number, view, view.number) for number, view in enumerate(ours.views[part]) if view.number is not None)
        for number, view, turn in sorted(views, key=lambda each: each[1].place.cells is WHOLE):
            tensors = sorted(alike(part, theirs.slices, view.shape), key=lambda other: abs(other - turn))
            yield [Claim(part, other, view=number) for other in tensors]
        shift, same = len(theirs.inits) - len(ours.inits), theirs.buffers.get(buffer)
        buffers = sorted(
            alike(part, theirs.views, buffer.shape), key=lambda other: (other != same, abs(other - shift - part))
        )
        yield [Claim(part, other) for other in buffers]


def _about_carried(part: int, shape: Shape, other: int, theirs: Parts) -> Iterator[Claim]:
    slices = theirs.slices[other]
    if all_equal(theirs.first[other].shape, shape) is not False:
        yield Claim(part, other)
        # A hoisted subset is carried by itself, and is stale in the whole.
        yield from (Claim(part, other, outside=stale) for stale in _alone_and_together(range(len(slices))))
    yield from (
        Claim(part, other, piece=n) for n, each in enumerate(slices) if all_equal(each.shape, shape) is not False
    )
