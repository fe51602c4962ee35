"""Sound eliminations that a bufferizer would reject.

A materialization must be in place. Where any other write would get a copy, a conflict with one is an error.
"""

from sliceproof_spec import ir

from ...analysis.buffers import MATERIALIZE
from ...analysis.calls import is_parameter
from ...analysis.control import is_branching
from ...analysis.destinations import destination_of
from .candidate import Candidate
from .chains import values_leading_to


def stays_bufferizable(candidate: Candidate) -> bool:
    destination = candidate.destination
    if ir.is_memref(destination.type):
        return True
    if not candidate.facts.materializations:
        return True
    if candidate.anchor.op.name == MATERIALIZE and not all_lead_to_anchor(candidate):
        return False
    if any(use.op.name == MATERIALIZE and use.number == 1 for use in candidate.aliases):
        is_used_once = len(destination.uses) == 1 and not is_repeated(candidate.anchor.op, destination)
        return is_writable_tensor(destination) and is_used_once
    return not _may_be_overwritten(candidate) or _ignores_contents(candidate.use)


def all_lead_to_anchor(candidate: Candidate) -> bool:
    """Whether the replacement would have no view or written copy beside the chain that the anchor inserts."""
    facts = candidate.facts
    chain = values_leading_to(candidate.anchor.source_operand, facts)
    heirs = (heir for use in candidate.aliases for heir in facts.loans.heirs(use, writable=True))
    # What happens inside a loop of the chain stays in the loop's result.
    loops = {value.op for value in chain if value.op and value.op.name in ("scf.for", "scf.forall")}
    return all(heir in chain or not loops.isdisjoint(ir.ancestors(heir.block.parent)) for heir in heirs)


def _may_be_overwritten(candidate: Candidate) -> bool:
    """Whether a materialization into the destination may run before the user does."""
    materializations = candidate.facts.materializations.get(candidate.destination, [])
    if materializations and is_repeated(candidate.anchor.op, candidate.destination):
        return True
    return any(ir.precedes(op, candidate.anchor.op) for op in materializations)


def is_repeated(op: ir.Op, operand: ir.Value) -> bool:
    """Whether a loop may run the op twice on one value of the operand."""
    while ir.ancestor_in(operand.block, op) not in (op, None):
        op = op.block.parent
        if not is_branching(op):
            return True
    return False


def _ignores_contents(use: ir.Use) -> bool:
    structured = ir.Structured.of(use.op)
    return structured is not None and not structured.payload.arguments[use.number].uses


def is_writable_tensor(tensor: ir.Value) -> bool:
    if is_parameter(tensor):
        return bool(ir.argument_attributes(tensor.block.parent, tensor.number).get("bufferization.writable", True))
    op = tensor.op
    is_fresh = op is not None and op.name in ("tensor.empty", "bufferization.alloc_tensor")
    return op is None or is_fresh or bool(destination_of(tensor) or op.attribute("writable"))
