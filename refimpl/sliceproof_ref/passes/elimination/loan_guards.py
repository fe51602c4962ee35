"""Guards for a replacement that lives in a lent buffer. They all pass on a program without buffers.

The users of the replacement then write the buffer ahead of the anchor, and their results live in it.
"""

from collections.abc import Iterable, Iterator

from sliceproof_spec import ir

from ...analysis.buffers import MATERIALIZE, buffer_of, has_nonzero_strides, is_one_to_one
from ...analysis.calls import function_of
from ...analysis.definedness import are_defined
from ...analysis.loans import TENSOR_VIEWS, outlives, reads, writes
from ...analysis.order import Timeline, siblings
from .candidate import Candidate, unless_any
from .placement import statement_of


@unless_any
def anchor_overwrites_early_writes(candidate: Candidate) -> Iterator[ir.Op]:
    """Once the buffer is written early, the anchor runs, once and before any stop."""
    if candidate.written_early:
        if (block := statement_of(candidate.anchor.op).block) is not candidate.placement.point.block:
            yield block.parent
        yield from _during_early_writes(candidate, candidate.facts.control.stops)


@unless_any
def buffer_is_untouched_until_anchor(candidate: Candidate) -> Iterator[ir.Op]:
    """No op sees or spoils the early writes through a memref."""
    buffers, lenders = candidate.facts.buffers, candidate.written_early
    accesses = _during_early_writes(candidate, buffers.accesses) if lenders else ()
    return (op for op in accesses for lender in lenders if buffers.may_touch(op, lender))


@unless_any
def buffer_has_no_other_loan(candidate: Candidate) -> Iterator[ir.Op]:
    """No tensor of another loan lives in the cells that are written early."""
    facts, anchor = candidate.facts, candidate.anchor.op
    for lender in candidate.written_early:
        if lender is not anchor and facts.loans.may_linger(lender):
            yield lender
        # A second restrict loan would be UB, but one on this very memref is a mistake that is best left harmless.
        repeated = [use.op for use in buffer_of(lender).uses if use.op.results and use.op.attribute("restrict")]
        yield from (other for other in repeated if other is not lender and ir.precedes(other, anchor))
        for other in facts.loans.unrestricted:
            related = facts.calls.are_related(function_of(other), function_of(anchor))
            if related and facts.buffers.may_touch(other, lender):
                yield other


@unless_any
def lent_values_stay_local(candidate: Candidate) -> Iterator[ir.Op]:
    """No value in the buffer is returned, carried to the next iteration, or handed to a callee or to `to_buffer`."""
    for use in candidate.lent_uses:
        is_handed_over = candidate.facts.calls.callee(use.op) or use.op.name == "bufferization.to_buffer"
        if is_handed_over or outlives(use, candidate.user):
            yield use.op


@unless_any
def lent_values_are_not_written_later(candidate: Candidate) -> Iterator[ir.Op]:
    """After the anchor, no op writes the buffer through one of those values."""
    if candidate.writable_lenders:
        yield from (use.op for use in _late_uses(candidate) if writes(use))


@unless_any
def lent_values_survive_until_read(candidate: Candidate) -> Iterator[ir.Op]:
    """From the anchor on, the buffer is not changed before a value in it is read."""
    buffers, anchor = candidate.facts.buffers, candidate.anchor.op
    return (
        op
        for use in _late_uses(candidate)
        if reads(use)
        for op in buffers.accesses.between(anchor, use.op)
        for lender in candidate.lenders
        if buffers.may_write(op, lender) and not _stores_what_is_read(candidate, op, lender, use.value)
    )


@unless_any
def select_conditions_are_defined(candidate: Candidate) -> Iterator[ir.Op]:
    """A select on `undef` makes an invalid value of a tensor that lives in a buffer."""
    selects = (use.op for use in candidate.lent_uses if use.op.name == "arith.select")
    on_one_bit = (op for op in selects if op.operands[0].type == ir.I1)
    return (op for op in on_one_bit if not are_defined(op.operands[:1], candidate.facts.calls))


def _during_early_writes(candidate: Candidate, timeline: Timeline) -> Iterable[ir.Op]:
    anchor, placement = candidate.anchor.op, candidate.placement
    # The iterations of a parallel loop have no order, so all of it may run in between.
    if parallel := [op for op in ir.ancestors(anchor) if op.name in ("scf.forall", "scf.parallel")]:
        return (op for op in timeline.inside(parallel[-1]) if op is not anchor)
    return timeline.between(placement.point if placement.moved else candidate.user, anchor)


def _late_uses(candidate: Candidate) -> list[ir.Use]:
    anchor = candidate.anchor.op
    return [use for use in candidate.lent_uses if siblings(use.op, anchor) is None]


def _stores_what_is_read(candidate: Candidate, write: ir.Op, lender: ir.Op, value: ir.Value) -> bool:
    """Whether the write puts each element of the anchor's source, of which `value` is a view, in its own cell."""
    anchor = candidate.anchor
    while value is not anchor.source_operand.value and value.op and value.op.name in TENSOR_VIEWS:
        value = value.op.operands[0]
    if value is not anchor.source_operand.value or not candidate.is_only_source:
        return False
    # A caller in the module may pass a view whose indices share cells.
    if not is_one_to_one(buffer_of(lender)) or candidate.facts.calls.calls_to(function_of(lender)):
        return False
    if lender is anchor.op:
        return write is lender
    slice = anchor.accessed_hyperrectangular_slice()
    return (
        write.name == MATERIALIZE
        and write.operands == [anchor.updated_destination, buffer_of(lender)]
        and candidate.facts.equivalences.sole_beginning(anchor.destination_operand) is lender.result
        and (has_nonzero_strides(slice) if slice else candidate.covers_destination)
    )
