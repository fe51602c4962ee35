"""The `vector` ops that exist for scalable vectors alone."""

from ... import ir
from ...model.machine import Machine
from ...model.values import UNDEF, Scalar, Tensor, choose
from ...smt.logic import Bool, Index, Int, all_of, at_most, within
from ..registry import defines


@defines("vector.vscale")
def vscale(m: Machine, op: ir.Op) -> Scalar:
    return Scalar(m.world.vscale)


def _start(m: Machine, op: ir.Op, piece: ir.Value, whole: Tensor) -> tuple[Int, Bool]:
    """Where the piece starts in the whole, and whether it fits there."""
    start = op.attribute("pos") * (m.world.vscale if ir.is_scalable(piece.type) else 1)
    (length,) = m.world.lanes(piece.shaped_type)
    return start, all_of(at_most(0, start), at_most(start + length, whole.shape[0]))


@defines("vector.scalable.extract")
def extract(m: Machine, op: ir.Op) -> Tensor:
    source, shape = m.tensor(op.operands[0]), m.world.lanes(op.result.shaped_type)
    start, fits = _start(m, op, op.result, source)
    return Tensor.of(shape, lambda index: choose(fits, lambda: source.at((start + index[0],)), lambda: UNDEF))


@defines("vector.scalable.insert")
def insert(m: Machine, op: ir.Op) -> Tensor:
    piece, dest = map(m.tensor, op.operands)
    start, fits = _start(m, op, op.operands[0], dest)

    def result(index: Index) -> Scalar:
        inner = (index[0] - start,)
        return choose(within(inner, piece.shape), lambda: piece.at(inner), lambda: dest.at(index)).only_if(fits)

    return Tensor.of(dest.shape, result)
