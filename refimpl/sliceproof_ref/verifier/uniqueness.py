"""Restrict uniqueness: an error where two ops certainly overlap, and a warning where they may."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import product

from sliceproof_spec import ir

from ..analysis import IndexForms
from ..analysis.buffers import buffer_of, is_restrict
from ..analysis.calls import CallGraph, function_of
from .claims import Claim, Claims
from .diagnostics import Diagnostic, Note
from .frames import contradict
from .overlap import may_overlap, must_overlap
from .views import Base

_LABEL = "restrict.unique"


@dataclass(frozen=True)
class Clash:
    earlier: Claim
    later: Claim
    certain: bool

    @property
    def summary(self) -> tuple[ir.Op, ir.Op, bool]:
        """What is the same whoever calls the function."""
        return self.earlier.op, self.later.op, self.certain


def check_uniqueness(ops: list[ir.Op]) -> Iterator[tuple[ir.Op, Diagnostic]]:
    """Each diagnostic, with the function in whose runs the two ops meet."""
    restricted = list(filter(is_restrict, ops))
    if len(restricted) < 2:
        return
    calls, forms = CallGraph(ops), IndexForms()
    claimants = set(ir.closure(map(function_of, restricted), lambda callee: map(function_of, calls.calls_to(callee))))
    reported: dict[ir.Op, list[Clash]] = {}
    for function in filter(claimants.__contains__, ops):
        claims = Claims(function, calls, forms, claimants)
        # Its callers know more about a private function's arguments, and warn in its place.
        has_all_callers = ir.is_private(function) and calls.calls_to(function)
        warns = not has_all_callers or calls.is_recursive(function)
        reported[function] = [clash for clash in _clashes(claims.found) if clash.certain or warns]
        if claims.skipped_call and warns:
            message = "there are too many calls from here on to follow them all to their restrict ops"
            location = claims.skipped_call.location
            yield function, Diagnostic(severity="warning", label=_LABEL, location=location, message=message)
    summaries = {function: {clash.summary for clash in clashes} for function, clashes in reported.items()}
    for function, clashes in reported.items():
        for clash in {(clash.later.site, clash.summary): clash for clash in clashes}.values():
            shared_calls = (
                one for one, other in zip(clash.earlier.frame.calls, clash.later.frame.calls) if one is other
            )
            callees = {callee for call in shared_calls if (callee := calls.callee(call))} - {function}
            if not any(clash.summary in summaries[one] and not calls.is_recursive(one) for one in callees):
                yield function, _describe(clash)


def _clashes(claims: list[Claim]) -> Iterator[Clash]:
    """For each claim, its gravest clash with an earlier one."""
    on_buffer: defaultdict[Base, list[Claim]] = defaultdict(list)
    for later in claims:
        buffers = dict.fromkeys(buffer.base for view in later.views for buffer in view.buffers())
        rivals = dict.fromkeys(claim for buffer in buffers for claim in on_buffer[buffer] if claim.op is not later.op)
        possible = None
        for earlier in rivals:
            if any(may_overlap(*views) for views in product(earlier.views, later.views)):
                if _is_certain(earlier, later):
                    yield Clash(earlier, later, certain=True)
                    break
                possible = possible or earlier
        else:
            if possible:
                yield Clash(possible, later, certain=False)
        for buffer in buffers:
            on_buffer[buffer].append(later)


def _is_certain(earlier: Claim, later: Claim) -> bool:
    """Whether every run that reaches the later op has been through the earlier, on a view that shares a cell."""
    pairs = product(earlier.views, later.views)
    together = [(one, other) for one, other in pairs if not contradict(one.conditions | other.conditions)]
    return earlier.conditions <= later.conditions and bool(together) and all(must_overlap(*pair) for pair in together)


def _describe(clash: Clash) -> Diagnostic:
    earlier, later = clash.earlier, clash.later
    first, second = (buffer_of(claim.op).name for claim in (earlier, later))
    verb = "overlaps" if clash.certain else "may overlap"
    notes = [*_trail(earlier, "the earlier"), *(_trail(later, "the later") if later.frame.calls else ())]
    bases = {view.base for claim in (earlier, later) for view in claim.views}
    if len(bases) == 1 and (name := bases.pop().value.name) not in (first, second):
        notes.append(Note(later.site.location, f"both are views of {name}"))
    return Diagnostic(
        severity="error" if clash.certain else "warning",
        label=_LABEL,
        location=later.site.location,
        message=f"restrict on {second} {verb} an earlier restrict on {first}",
        notes=tuple(notes),
    )


def _trail(claim: Claim, role: str) -> Iterator[Note]:
    yield Note(claim.op.location, f"{role} op is {claim.op!r}, on {buffer_of(claim.op).name}")
    for call in reversed(claim.frame.calls):
        arguments = ", ".join(operand.name for operand in call.operands)
        yield Note(call.location, f"reached through the call @{call.attribute('callee')}({arguments})")
