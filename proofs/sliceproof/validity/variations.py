"""Varies the numbers of one op, for the smallest programs that break one constraint, and their valid neighbours."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import cache, cached_property
from itertools import combinations

from sliceproof_spec import ir

from .isolation import Meanings
from .specimens import Specimen
from .templates import DYNAMIC, Numbers, Sketch, Template

Axis = tuple[int, ...]
"""Holes that change together."""

_MOST_TIED = 3
_MOST_NEIGHBOURS = 3
_MOST_PAIRED_AXES = 10
"""Past this, pairs of changes are too many to try."""


class Variations:
    def __init__(self, sketch: Sketch, meanings: Meanings, may_verify: Callable[[Numbers], bool]) -> None:
        self._template, self._meanings, self._may_verify = Template(sketch), meanings, may_verify
        self._options, self.given = self._template.options, self._template.given
        self._holes: list[Axis] = [(hole,) for hole in range(len(self.given))]
        self._specimen = cache(self._build)

    def _build(self, numbers: Numbers) -> Specimen | None:
        try:
            return Specimen(self._template.filled(numbers), self._meanings) if self._may_verify(numbers) else None
        except ir.InvalidIR:  # MLIR has no such type or attribute
            return None

    def is_valid(self, numbers: Numbers) -> bool:
        return bool((specimen := self._specimen(numbers)) and specimen.is_valid)

    def _is_accepted(self, numbers: Numbers) -> bool:
        return bool((specimen := self._specimen(numbers)) and specimen.is_accepted)

    def size(self, numbers: Numbers) -> int:
        """Each number counts for one, and for one more for each simpler option that it passes over."""
        return sum(1 + options.index(number) for number, options in zip(numbers, self._options))

    def invalid(self, is_thorough: bool) -> Iterator[tuple[Numbers, str, bool]]:
        """Those that break one constraint alone, with its label and whether MLIR accepts them, from the smallest on."""
        axes, least = self._axes, self._least()
        near = {
            *self._changed(least, self._holes, 1),
            *self._changed(least, axes, 1),
            *self._changed(self.given, axes, 1),
        }
        # MLIR checks static numbers, so it misses most where a few stand among dynamic ones.
        counts = range(3 if is_thorough else 2)
        far = {each for start in (least, self.given) for count in counts for each in self._changed(start, axes, count)}
        harmless = [least] if self.is_valid(least) else []
        for numbers in self._in_order(near | far):
            if any(_generalises(numbers, other) for other in harmless):
                continue
            specimen = self._specimen(numbers)
            if specimen and (numbers in near or specimen.is_accepted) and specimen.failures:
                if specimen.broken:
                    yield numbers, specimen.broken.label, specimen.is_accepted
                elif not specimen.failures.certain:
                    harmless.append(numbers)

    def shrunk(self, numbers: Numbers) -> tuple[Numbers, Specimen]:
        """One with the same fault and the same answer from MLIR, in which no number can be simpler."""
        first = self._specimen(numbers)
        assert first
        for each in self._in_order(self._changed(numbers, [*self._holes, *self._axes], 1)):
            other = self._specimen(each) if self.size(each) < self.size(numbers) else None
            if other and other.is_accepted == first.is_accepted and other.broken == first.broken:
                return self.shrunk(each)
        return numbers, first

    def neighbours(self, broken: Numbers) -> list[Specimen]:
        """Valid programs that differ in the fewest numbers, each in other ones."""
        for moves, count in ((self._holes, 1), (self._axes, 1), (self._axes, 2)):
            found: dict[Axis, Numbers] = {}
            for numbers in self._in_order(self._changed(broken, moves, count)):
                changed = tuple(hole for hole, number in enumerate(numbers) if number != broken[hole])
                if changed not in found and len(found) < _MOST_NEIGHBOURS and self.is_valid(numbers):
                    found[changed] = numbers
            if found:
                return list(filter(None, map(self._specimen, found.values())))
        return []

    @cached_property
    def _axes(self) -> list[Axis]:
        """MLIR's verifier shows which numbers must agree: it accepts a change to all of them, and to no fewer."""
        axes: list[Axis] = []
        free = list(range(len(self.given)))
        for count in range(1, _MOST_TIED + 1):
            for axis in combinations(tuple(free), count):
                if set(axis) <= set(free) and len({self.given[hole] for hole in axis}) == 1:
                    others = ("1",) if self.given[axis[0]] == DYNAMIC else self._options[axis[0]][:3]
                    if any(map(self._is_accepted, self._moved(self.given, axis, others))):
                        axes.append(axis)
                        free = [hole for hole in free if hole not in axis]
        return sorted([*axes, *((hole,) for hole in free)])

    def _least(self) -> Numbers:
        """The seed, with each number in turn as simple as it can be in a valid program."""
        least = self.given
        alike = (
            tuple(hole for hole, each in enumerate(least) if each == number) for number in dict.fromkeys(self.given)
        )
        pairs = (one + other for one, other in combinations(self._axes, 2))
        for axis in (*alike, *self._axes, *pairs):
            options = self._options[axis[0]][: 3 if axis in self._axes else 1]
            simpler = (each for each in self._moved(least, axis, options) if self.size(each) < self.size(least))
            least = next(filter(self.is_valid, simpler), least)
        return least

    def _moved(self, start: Numbers, axis: Axis, among: Numbers | None = None) -> Iterator[Numbers]:
        for option in among or self._options[axis[0]]:
            if all(option in self._options[hole] for hole in axis) and any(start[hole] != option for hole in axis):
                yield tuple(option if hole in axis else number for hole, number in enumerate(start))

    def _changed(self, start: Numbers, axes: Sequence[Axis], count: int) -> list[Numbers]:
        found = []
        for chosen in combinations(axes, count) if count < 2 or len(axes) <= _MOST_PAIRED_AXES else ():
            reached = [start]
            for axis in chosen:
                reached = [moved for each in reached for moved in self._moved(each, axis)]
            found += reached
        return found

    def _in_order(self, programs: Iterable[Numbers]) -> list[Numbers]:
        return sorted(programs, key=lambda numbers: (self.size(numbers), numbers))


def _generalises(numbers: Numbers, other: Numbers) -> bool:
    """Then it has all the other's inputs, so no constraint fails on all of its own that does not on the other's."""
    return all(number in (theirs, DYNAMIC) for number, theirs in zip(numbers, other))
