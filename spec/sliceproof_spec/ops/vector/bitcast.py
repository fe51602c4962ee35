"""`vector.bitcast` and `tensor.bitcast`. The bits of a row are in little-endian order."""

import math
from collections.abc import Callable
from functools import partial, reduce
from itertools import product

from ... import ir
from ...model.machine import Machine, Results
from ...model.values import UNDEF, Blurred, Scalar, Tensor, blur_of, is_tame
from ...smt import bits
from ...smt.logic import Bits, Index, Int, all_of, quotient, remainder
from ..arith.constants import table_lookup
from ..elementwise import scalar_op
from ..unknown import unsupported
from .lanes import vector_op


def _recast(m: Machine, element: Scalar, old: ir.ScalarType, new: ir.ScalarType) -> Scalar:
    return element if old.kind == new.kind == "integer" else scalar_op(m, "arith.bitcast", old, element, result=new)


def _integer(type: ir.ScalarType) -> ir.ScalarType:
    return ir.ScalarType("integer", f"i{type.width}", type.width)


def _with_bits(rearrange: Callable[..., Bits], *parts: Scalar) -> Scalar:
    term = rearrange(*(each.term for each in parts))
    if any(isinstance(each, Blurred) for each in parts):
        return Blurred.of(term, rearrange(*map(blur_of, parts)), all_of(*map(is_tame, parts)))
    return Scalar(term, all_of(*(each.defined for each in parts)))


@vector_op("vector.bitcast", "tensor.bitcast")
def bitcast(m: Machine, op: ir.Op) -> Results:
    old, new = (ir.element_type(value.type) for value in (op.operands[0], op.result))
    if {old.kind, new.kind} & {"index", "opaque"}:
        return unsupported(m, op)
    source = m.tensor(op.operands[0])
    patterns = Tensor.of(source.shape, lambda index: _recast(m, source.at(index), old, _integer(old)))
    if old.width == new.width:
        for place in source.places:
            m.gap(place.when, "unsupported", "its result may live in the buffer of its operand")
        return Tensor.of(source.shape, lambda index: _recast(m, patterns.at(index), _integer(old), new))
    m.world.assume("the lanes of a vector.bitcast are in little-endian order")
    unit = math.gcd(old.width, new.width)
    per_old, per_new = old.width // unit, new.width // unit

    def piece(row: Index, number: Int) -> Scalar:
        """The row's bits from `number * unit` on."""
        lane = patterns.at((*row, quotient(number, per_old)))
        if lane is UNDEF:
            return UNDEF
        pieces = [_with_bits(partial(bits.extract, low + unit - 1, low), lane) for low in range(0, old.width, unit)]
        return table_lookup(remainder(number, per_old), pieces)

    def result(index: Index) -> Scalar:
        pieces = [piece(index[:-1], index[-1] * per_new + number) for number in reversed(range(per_new))]
        if any(is_undef := [each is UNDEF for each in pieces]):
            if not (m.is_target or all(is_undef)):
                m.world.notes.masks_undef = op
            return UNDEF
        return _recast(m, _with_bits(lambda *terms: reduce(bits.concatenate, terms), *pieces), _integer(new), new)

    cast = Tensor.of((*source.shape[:-1], quotient(source.shape[-1] * per_old, per_new)), result)
    if per_new > 1 and not m.is_target:  # at a free index, a lane that is partly `undef` would go unnoticed
        for lane in product(*map(range, op.result.shaped_type.sizes_at(1))):
            cast.at(lane)
    return cast
