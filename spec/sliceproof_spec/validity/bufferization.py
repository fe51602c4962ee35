"""The rules of `materialize_in_destination` and `to_tensor`."""

from dataclasses import dataclass

from ..smt.logic import Bool, Int, all_of, any_of, implies, negate
from .types import Kind, Rules, Shaped, in_each_dimension, is_static, same_dimensions


@dataclass(frozen=True)
class Materialization:
    source: Shaped
    dest: Shaped
    has_result: Bool
    result: Shaped
    restrict: Bool
    writable: Bool


@dataclass(frozen=True)
class ToTensor:
    buffer: Shaped
    result: Shaped
    restrict: Bool
    writable: Bool


def materialize_rules(op: Materialization) -> Rules:
    source, dest, result = op.source, op.dest, op.result
    into_tensor, into_memref = dest.kind == Kind.TENSOR, dest.kind == Kind.MEMREF
    result_has_dest_type = all_of(
        result.ranked == dest.ranked, same_dimensions(result, dest), result.element == dest.element
    )

    def may_agree(one: Int, other: Int) -> Bool:
        return implies(is_static(one, other), one == other)

    sizes_may_agree = in_each_dimension(source.rank, may_agree, source.sizes, dest.sizes)
    return {
        "materialize.source_is_tensor": source.kind == Kind.TENSOR,
        "materialize.dest_is_tensor_or_memref": any_of(into_tensor, into_memref),
        "materialize.same_element_type": source.element == dest.element,
        "materialize.tensor_has_result": implies(into_tensor, op.has_result),
        "materialize.memref_has_no_result": implies(into_memref, negate(op.has_result)),
        "materialize.result_has_dest_type": implies(all_of(into_tensor, op.has_result), result_has_dest_type),
        "materialize.restrict_needs_memref": implies(op.restrict, into_memref),
        "materialize.writable_iff_memref": op.writable == into_memref,
        "materialize.same_rank": implies(all_of(source.ranked, dest.ranked), source.rank == dest.rank),
        "materialize.compatible_shapes": all_of(
            source.ranked == dest.ranked, implies(source.rank == dest.rank, sizes_may_agree)
        ),
    }


def to_tensor_rules(op: ToTensor) -> Rules:
    """`restrict` and `writable` are free here: each is a promise, and any choice of them is valid."""
    buffer, result = op.buffer, op.result
    return {
        "to_tensor.memref_to_tensor": all_of(buffer.kind == Kind.MEMREF, result.kind == Kind.TENSOR),
        "to_tensor.same_element_type": buffer.element == result.element,
        "to_tensor.same_dimensions": same_dimensions(buffer, result),
        "to_tensor.ranked_alike": buffer.ranked == result.ranked,
    }
