"""Why the bufferizer allocates or copies."""

from collections.abc import Iterator

from sliceproof_ref.analysis.buffers import MATERIALIZE
from sliceproof_ref.oneshot import FunctionAnalysis
from sliceproof_ref.oneshot.reasons import describe_op, describe_value
from sliceproof_ref.passes.bufferization.builder import Site
from sliceproof_ref.passes.bufferization.plan import Plan
from sliceproof_ref.subsets import SubsetInsertionOp, subset_op
from sliceproof_spec import ir

_COPYING = {
    "bufferization.to_buffer": "its memref type asks for a layout or memory space that the operand's buffer may lack",
    "arith.select": "its condition may be undef, so it selects each element into a new buffer",
    "tensor.concat": "tensor.concat always allocates, and copies each part",
    "tensor.pad": "tensor.pad always allocates, and copies its source",
}


def possible_reasons(plan: Plan, function: ir.Op) -> Iterator[tuple[Site, str]]:
    """For each site, why it would allocate or copy if it does. Lowering erases the ops, so ask before that."""
    result = plan.functions[function]
    for use in result.flow.aliases:
        if reason := result.out_of_place.get(use):
            yield use, f"{use.value.name} gets a new buffer: {reason}"
        elif function in plan.types and plan.types[function].is_reallocated(use):
            yield use, f"{describe_value(use.value)} gets a new buffer: its strides do not show it to be contiguous"
    for op in result.flow.models:
        yield op, _of_op(op, plan, result)


def _of_op(op: ir.Op, plan: Plan, result: FunctionAnalysis) -> str:
    if op in plan.overlapping:
        return f"{op.operands[0].name} may lie elsewhere in {op.operands[1].name}, so it goes through a new buffer"
    if reasons := [str(result.detached[value]) for value in op.results if value in result.detached]:
        return f"its insertions go to a copy of the shared output: {'; '.join(reasons)}"
    if op.name == "bufferization.alloc_tensor" and op.operand_groups[1]:
        return f"{op.name} always allocates, and this one asks for a copy"
    insertion = subset_op(op)
    if isinstance(insertion, SubsetInsertionOp) and (op.name == MATERIALIZE or op.name.endswith("insert_slice")):
        source, destination = insertion.source_operand.value, insertion.tensor_container
        return f"the inserted {source.name} is not in place in {destination.name}: {_whereabouts(source, result)}"
    return _COPYING.get(op.name, f"{op.name} always allocates")


def _whereabouts(value: ir.Value, result: FunctionAnalysis) -> str:
    while value.op and len(edges := result.flow.incoming[value]) == 1:
        ((use, _),) = edges
        if not result.is_in_place(use):
            return f"it is in the new buffer that {describe_op(use.op)} gets"
        value = use.value
    return f"it is in the buffer of {describe_value(value)}"
