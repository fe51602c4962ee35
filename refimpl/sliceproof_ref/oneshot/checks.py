"""The checks that find a reason against putting an operand in place."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from itertools import combinations, permutations

from sliceproof_spec import ir

from .accesses import Access, Program
from .alias_sets import AliasSet
from .harmless import HARMLESS, Harmless, buffers_are_distinct
from .reasons import Race, ReadAfterWrite, ReadOnly, Reason, RepeatedCells, SimultaneousWrites
from .taint import Taint
from .threads import RACE_FREE, RaceFree


@dataclass(frozen=True)
class Proposal:
    """To put an operand in place. `sets` would become one; each has no conflict so far."""

    use: ir.Use
    sets: list[AliasSet]
    program: Program
    read_only: Taint
    repeated_cells: Taint
    rules: "Rules"


Check = Callable[[Proposal], Reason | None]


def write_to_read_only_buffer(proposal: Proposal) -> Reason | None:
    found = proposal.read_only.write_reached(proposal.use)
    return ReadOnly(*found) if found else None


def write_to_repeated_cells(proposal: Proposal) -> Reason | None:
    found = proposal.repeated_cells.write_reached(proposal.use)
    return RepeatedCells(*found) if found else None


def read_after_write(proposal: Proposal) -> Reason | None:
    for one, other in permutations(proposal.sets, 2):
        for read, write in one.reads.overlapping(other.writes):
            if not any(rule(proposal.program, read, write) for rule in proposal.rules.harmless):
                return ReadAfterWrite(read.value, write.use, read.use)
    return None


def simultaneous_writes(proposal: Proposal) -> Reason | None:
    program = proposal.program
    for one, other in combinations(proposal.sets, 2):
        for first, second in one.writes.overlapping(other.writes):
            are_apart = program.places.are_disjoint(first.place, second.place) and first.use.op is second.use.op
            if not are_apart and not buffers_are_distinct(program, first, second):
                return SimultaneousWrites(first.use, second.use)
    return None


def race_between_threads(proposal: Proposal) -> Reason | None:
    for loop, accesses in _newly_shared(proposal):
        for write in (access for access in accesses if access.is_write):
            for read in (access for access in accesses if not access.is_write):
                if not any(rule(proposal.program, loop, read, write) for rule in proposal.rules.race_free):
                    return Race(loop, read.value, write.use, read.use)
    return None


def _newly_shared(proposal: Proposal) -> Iterator[tuple[ir.Op, list[Access]]]:
    """Each parallel op whose threads would share the buffer in a new way, with their accesses to it."""
    birth = min(each.birth for each in proposal.sets)
    for loop in dict.fromkeys(loop for each in proposal.sets for loop in each.by_parallel_op):
        start = proposal.program.schedule.spans[loop].start
        users = [each for each in proposal.sets if loop in each.by_parallel_op]
        if birth <= start and (len(users) > 1 or users[0].birth > start):
            yield loop, [access for each in users for access in each.by_parallel_op[loop]]


CHECKS: tuple[Check, ...] = (
    write_to_read_only_buffer,
    write_to_repeated_cells,
    read_after_write,
    simultaneous_writes,
    race_between_threads,
)


@dataclass(frozen=True)
class Rules:
    """Without one of the checks the analysis is unsound. Without one of the others it copies more."""

    checks: tuple[Check, ...] = CHECKS
    harmless: tuple[Harmless, ...] = HARMLESS
    race_free: tuple[RaceFree, ...] = RACE_FREE
