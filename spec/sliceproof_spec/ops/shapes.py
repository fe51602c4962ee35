"""Shape rules that tensor and memref ops share."""

import math
from collections.abc import Sequence
from dataclasses import replace

from .. import ir
from ..model.embeddings import WHOLE, Regrouped
from ..model.machine import Machine
from ..model.overflow import as_index
from ..model.theory import signed
from ..model.values import (
    UNDEF,
    Buffer,
    Elements,
    Memref,
    Place,
    Scalar,
    Shaped,
    Tensor,
    Value,
    matches,
    row_major_strides,
    with_static,
)
from ..smt.logic import Bool, Index, Int, Shape, all_of, equal, exists, ite, negate, within


def result_type(op: ir.Op) -> ir.ShapedType:
    if not isinstance(op.result.type, ir.ShapedType):
        raise ir.Unsupported(op.location, f"{op.name} gives {op.result.type}, whose layout is not strided")
    return op.result.type


def at_rank(type: ir.ShapedType, rank: int) -> ir.ShapedType:
    """The type itself if it is ranked; else the type that has every value of this rank."""
    if type.shape is not None:
        return type
    layout = ir.Layout(None, (None,) * rank) if type.kind == "memref" else None
    return replace(type, shape=(None,) * rank, layout=layout)


def result_shape(m: Machine, op: ir.Op, dynamic_sizes: Sequence[ir.Value]) -> Shape:
    """The result type's shape, with an operand for each `?`."""
    return m.indices(ir.mixed(op.result.shaped_type.dims, dynamic_sizes))


def access(m: Machine, shape: Shape, operands: Sequence[ir.Value]) -> Index:
    return inside(m, shape, m.indices(operands))


def inside(m: Machine, shape: Shape, index: Index) -> Index:
    m.require(within(index, shape), "the index is in bounds [access.in_bounds]")
    return index


def dimension(m: Machine, shape: Shape, number: ir.Value) -> Scalar:
    (dim,) = access(m, (len(shape),), [number])
    size: Int = 0
    for candidate in reversed(range(len(shape))):
        size = ite(equal(dim, candidate), shape[candidate], size)
    return as_index(m, size)


def rank_agrees(value: Shaped, type: ir.ShapedType) -> bool:
    return type.shape is None or len(type.shape) == len(value.shape)


def cast_succeeds(value: Shaped, type: ir.ShapedType) -> Bool:
    return all_of(value.valid, type.shape is None or matches(type.shape, value.shape))


def placeholder_shape(type: ir.ShapedType) -> Shape:
    """A shape for an invalid value."""
    return with_static(type.dims, [0] * len(type.dims))


def absent(type: ir.Type) -> Value:
    """The least value of the type, for one that is never computed."""
    if not isinstance(type, ir.ShapedType):
        return UNDEF
    shape, nothing = placeholder_shape(type), Elements(lambda _: UNDEF)
    if type.kind != "memref":
        return Tensor(shape, nothing, valid=False)
    nowhere = Place(True, Buffer("nowhere", shape, nothing), WHOLE)
    return Memref(shape, (nowhere,), 0, row_major_strides(shape), valid=False)


def collapsed(op: ir.Op, source: Shaped) -> Regrouped:
    groups = op.attribute("reassociation")
    shape = tuple(math.prod(source.shape[dim] for dim in group) for group in groups)
    return Regrouped(source.shape, shape, [(group, [dim]) for dim, group in enumerate(groups)])


def expanded(m: Machine, op: ir.Op, source: Shaped) -> Regrouped:
    groups = [([dim], group) for dim, group in enumerate(op.attribute("reassociation"))]
    return Regrouped(source.shape, m.indices(ir.expanded_shape(op)), groups)


def reshaped(m: Machine, op: ir.Op, source: Shaped) -> tuple[Regrouped, Bool]:
    """For `reshape`, whose second operand lists the new sizes; and whether those fit."""
    listing = m.observe(op.operands[1]).tensor
    (length,) = listing.shape
    rank = length if isinstance(length, int) else _rank_of_casts(op)
    sizes = [listing.at((dim,)) for dim in range(rank)]
    if isinstance(length, int):
        are_defined = all_of(*(size.defined for size in sizes))
    else:
        are_defined = negate(exists(listing.shape, lambda index: negate(listing.at(index).defined)))
    m.require(are_defined, "the new sizes are defined [reshape.defined]")
    shape = tuple(0 if size is UNDEF else signed(size.term) for size in sizes)
    regrouped = Regrouped(source.shape, shape, [(range(len(source.shape)), range(rank))])
    return regrouped, all_of(equal(length, rank), regrouped.fits)


def _rank_of_casts(op: ir.Op) -> int:
    """If its result is only cast to one rank, then at any other it may as well be invalid already."""
    types = [use.op.result.type if use.op.name in ("memref.cast", "tensor.cast") else None for use in op.result.uses]
    ranks = {len(type.shape) if isinstance(type, ir.ShapedType) and type.shape is not None else None for type in types}
    if len(ranks) != 1 or (rank := ranks.pop()) is None:
        raise ir.Unsupported(op.location, f"{op.name} to a rank that depends on the inputs")
    return rank
