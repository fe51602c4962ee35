"""`vector.mask`. The op inside it looks the mask up, since each has its own way to heed one."""

from collections.abc import Callable

from ... import ir
from ...model.machine import Machine, Results
from ...model.values import UNDEF, Scalar, Tensor, choose
from ...smt.bits import is_set
from ...smt.logic import Bool, Index, exists, negate
from ..registry import defines

_MASKABLE = ("contract", "gather", "multi_reduction", "outerproduct", "reduction", "transfer_read", "transfer_write")


@defines("vector.mask")
def mask(m: Machine, op: ir.Op) -> Results:
    *inner, _ = op.body.ops
    for each in inner:
        if each.name.removeprefix("vector.") not in _MASKABLE:
            raise ir.Unsupported(op.location, f"{op.name} around {each.name} is not supported")
    results = m.run_block(op.body)
    if inner or len(op.operands) == 1:
        return results
    bits, passthru, given = map(m.tensor, (*op.operands, op.body.terminator.operands[0]))
    return Tensor.of(given.shape, lambda i: masked(bits, i, lambda: given.at(i), lambda: passthru.at(i)))


def mask_around(m: Machine, op: ir.Op) -> Tensor | None:
    masking = ir.Masking.of(op)
    return m.tensor(masking.mask) if masking else None


def masked(mask: Tensor | None, lane: Index, on: Callable[[], Scalar], off: Callable[[], Scalar]) -> Scalar:
    """In a computation, a lane of the mask acts as the condition of a select."""
    if mask is None:
        return on()
    bit = mask.at(lane)
    return UNDEF if bit is UNDEF else choose(is_set(bit.term), on, off).only_if(bit.defined)


def lanes_on(m: Machine, mask: Tensor | None) -> Callable[[Index], Bool]:
    """In an access, it acts as the condition of a branch."""
    if mask:
        has_undef = exists(mask.shape, lambda index: negate(mask.at(index).defined))
        m.require(negate(has_undef), "the mask is defined [transfer.mask]")

    def is_on(index: Index) -> Bool:
        if mask is None:
            return True
        bit = mask.at(index or (0,) * len(mask.shape))
        return bit is not UNDEF and is_set(bit.term)

    return is_on
