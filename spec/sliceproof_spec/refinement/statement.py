"""What `proved` states of two functions: all the ways in which it could be false, and what it assumes."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Literal, NamedTuple

from .. import ir
from ..model.trace import Gap
from ..model.world import World
from ..smt.logic import Bool, any_of, negate
from .assumptions import nans_may_differ, premises
from .boundary import Input, Outcome, signature_mismatch
from .checks import Check, checks
from .ownership import makes_tensors


@dataclass(frozen=True)
class Pair:
    source: ir.Op
    target: ir.Op
    is_rule: bool = False
    ranks: tuple[int, ...] = ()
    """The rank at which each unranked argument is checked."""
    reassociate: bool = False
    """Whether all float sums and products may be regrouped and fused, whatever their flags."""

    @cached_property
    def assumptions(self) -> list[str]:
        """Raises `Unsupported` if no proof is to be had."""
        if mismatch := signature_mismatch(self.source, self.target):
            raise ir.Unsupported(self.target.location, mismatch)
        return premises(self.source, self.target)


class Objection(NamedTuple):
    """A proof must show that its conditions never hold together."""

    name: str
    conditions: Sequence[Bool]
    about: Check | list[Gap] | Literal["nans", "masks"]


def objections(
    pair: Pair, world: World, inputs: Sequence[Input], source: Outcome, target: Outcome, by_lanes: bool = False
) -> Iterator[Objection]:
    """That the runs miss an input without UB, or that the target fails a check on one."""
    is_defined = negate(source.trace.has_ub)
    gaps: defaultdict[tuple[ir.Op, str], list[Gap]] = defaultdict(list)
    for gap in (*(gap for gap in source.trace.gaps if gap.kind != "doubt"), *target.trace.gaps):
        gaps[gap.op, gap.kind].append(gap)
    for (op, _), same in gaps.items():
        name = f"{op.location}: {op.name}: it never happens that: {same[0].reason}"
        yield Objection(name, [any_of(*(gap.when for gap in same)), is_defined], same)
    is_covered = [is_defined, negate(source.trace.is_cut_short), negate(target.trace.is_cut_short)]
    has_tensors = [bool(source.trace.allocations) and makes_tensors(each) for each in (pair.source, pair.target)]
    for check in checks(inputs, source, target, has_tensors, by_lanes):
        name = f"the {check.name} check" + ("" if check.result is None else f" of result {check.result}")
        yield Objection(name, [check.fails, *is_covered], check)
    # Elements are built on demand, so the notes are complete only now.
    if world.theory.has_merged_nans and (why := nans_may_differ(pair.source, pair.target)):
        yield Objection(why, [], "nans")
    if masking := world.notes.masks_undef:
        name = f"{masking.location}: {masking.name} is not supported where it masks an element that is undef"
        yield Objection(name, [], "masks")
    if (loose := world.notes.regroups) and not world.theory.may_regroup:
        name = f"{loose.location}: {loose.name} may round in any order, fused or not; --reassociate grants this"
        yield Objection(name, [], "masks")


def assumptions_of(pair: Pair, world: World) -> list[str]:
    """Once every term has been built."""
    nans = ["no caller or unknown op tells one NaN from another"] if world.theory.has_merged_nans else []
    return [*pair.assumptions, *world.notes.assumptions, *nans]
