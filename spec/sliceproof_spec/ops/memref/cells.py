"""A cell that holds a whole vector. It is one opaque number, of which the lanes are functions."""

from itertools import product

from ... import ir
from ...model.machine import Machine
from ...model.values import UNDEF, Elements, Scalar, Tensor, Value, pick
from ...smt.logic import Index, branches_of, equal, static
from ...smt.symbols import symbol_of


class _Lanes(Elements):
    """Those of one cell, which is stored again as it was."""

    def __init__(self, m: Machine, cell: Scalar, type: ir.ShapedType) -> None:
        super().__init__(lambda i: UNDEF if cell is UNDEF else _lane(m, type, cell, i).only_if(cell.defined))
        self.cell, self.type = cell, type


def _lane(m: Machine, type: ir.ShapedType, cell: Scalar, index: Index) -> Scalar:
    lane = m.world.lane(type, cell.term, index)
    for candidate in branches_of(cell.term) if type.scales else ():
        its_type, vector, _ = m.world.scalable_cells.get(symbol_of(candidate) or "", (None, None, None))
        if vector and its_type == type:
            lane = pick(equal(cell.term, candidate), vector.at(index), lane)
    return lane


def _is_vector(type: ir.Type) -> bool:
    return isinstance(type, ir.ShapedType) and type.kind == "vector" and type.element.kind in ("integer", "float")


def loaded(m: Machine, cell: Scalar, name: ir.Value) -> Value:
    """The value of this name, from the cell that holds it."""
    if not _is_vector(name.type):
        return cell
    return Tensor(m.world.lanes(name.shaped_type), _Lanes(m, cell, name.shaped_type))


def stored(m: Machine, name: ir.Value) -> Scalar:
    """What a cell holds for this value."""
    if not _is_vector(name.type):
        return m.scalar(name)
    vector = m.tensor(name)
    if isinstance(vector.elements, _Lanes) and vector.elements.type == name.type:
        return vector.elements.cell
    if ir.is_scalable(name.type):
        m.forbid_in_payload()  # the new symbol would not depend on the point
        return Scalar(m.world.packed_scalable(name.shaped_type, vector))
    lanes: list[Index] = list(product(*map(range, static(vector.shape))))
    return Scalar(m.world.packed(name.shaped_type, {lane: vector.at(lane) for lane in lanes}))
