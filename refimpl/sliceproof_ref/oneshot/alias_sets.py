"""Sets of values that may share a buffer, each with the accesses made through them."""

from collections import defaultdict
from collections.abc import Iterable, Iterator

from sliceproof_spec import ir

from .accesses import Access, Program
from .schedule import Span

_PERIOD = 256


class AccessIndex:
    """Accesses filed under each period of time that they touch, so that a long function is searched only locally."""

    def __init__(self) -> None:
        self.all: list[Access] = []
        self._by_period: defaultdict[int, list[Access]] = defaultdict(list)

    def add(self, access: Access) -> None:
        self.all.append(access)
        for period in _periods(access.span):
            self._by_period[period].append(access)

    def overlapping(self, other: "AccessIndex") -> Iterator[tuple[Access, Access]]:
        """The pairs of one of ours and one of theirs whose spans overlap."""
        if len(self.all) <= len(other.all):
            return ((ours, theirs) for ours in self.all for theirs in other._during(ours.span))
        return ((ours, theirs) for theirs in other.all for ours in self._during(theirs.span))

    def _during(self, span: Span) -> Iterable[Access]:
        near = (access for period in _periods(span) for access in self._by_period.get(period, ()))
        return dict.fromkeys(access for access in near if access.span.overlaps(span))


def _periods(span: Span) -> range:
    return range(span.start // _PERIOD, span.end // _PERIOD + 1)


class AliasSet:
    def __init__(self, program: Program, values: list[ir.Value], birth: int) -> None:
        self._program = program
        self.values = values
        self.birth = birth
        """When the earliest of the values is defined."""
        self.reads = AccessIndex()
        self.writes = AccessIndex()
        self.by_parallel_op: dict[ir.Op, list[Access]] = {}

    def add(self, access: Access) -> None:
        (self.writes if access.is_write else self.reads).add(access)
        for outer in self._program.schedule.around(access.use.op):
            if self._program.flow.models[outer].runs_in_parallel():
                self.by_parallel_op.setdefault(outer, []).append(access)


class AliasSets:
    """At first each value is alone, except that the aliases of one operand share its buffer or its copy."""

    def __init__(self, program: Program) -> None:
        self._sets = {value: AliasSet(program, [value], program.schedule.birth(value)) for value in program.flow.values}
        for aliases in program.flow.aliases.values():
            for alias in aliases[1:]:
                self.merge([self.of(aliases[0].value), self.of(alias.value)])
        for read in program.reads():
            self.of(read.value).add(read)

    def of(self, value: ir.Value) -> AliasSet:
        return self._sets[value]

    def merge(self, sets: list[AliasSet]) -> None:
        largest = max(sets, key=lambda each: (bool(each.values), len(each.values) + len(each.reads.all)))
        for other in (each for each in sets if each is not largest):
            largest.values += other.values
            largest.birth = min(largest.birth, other.birth)
            self._sets |= dict.fromkeys(other.values, largest)
            for access in (*other.reads.all, *other.writes.all):
                largest.add(access)
