"""`linalg.pack` and `linalg.unpack`, which have no generic form."""

from ... import ir
from ...model.machine import Machine
from ...model.races import CROSSED_LOANS, is_overwritten
from ...model.values import Scalar, Tensor, choose
from ...smt.logic import Index, Int, Shape, all_equal, all_of, ceil_quotient, equal, exists, quotient, remainder, within
from ..registry import defines


def _tiles(m: Machine, view: ir.Packing, source: Tensor, dest: Tensor, plain: Shape, packed: Shape) -> dict[int, Int]:
    """The constraints of both ops; then the tile size of each tiled dimension."""
    tiles = dict(zip(view.inner_dims, m.indices(view.tiles)))
    m.require(all_of(*(tile >= 1 for tile in tiles.values())), "its tile sizes are positive [packing.tiles]")
    outer = (ceil_quotient(plain[dim], tiles.get(dim, 1)) for dim in view.outer_order)
    m.require(all_equal(packed, (*outer, *tiles.values())), "the packed shape is the tiled plain shape [packing.shape]")
    overlap = exists(source.shape, lambda i: is_overwritten(source.places, i, dest.writable_places, lambda _: True))
    m.gap(overlap, "doubt", CROSSED_LOANS)
    return tiles


@defines("linalg.pack")
def pack(m: Machine, op: ir.Op) -> Tensor:
    view = ir.Packing.of(op)
    source, dest = m.tensor(view.source), m.tensor(view.dest)
    tiles = _tiles(m, view, source, dest, source.shape, dest.shape)
    padding = m.scalar(view.padding) if view.padding else None
    if padding is None:
        divides = (equal(remainder(source.shape[dim], tile), 0) for dim, tile in tiles.items())
        m.require(all_of(*divides), "without a padding value, the tiles divide the sizes [packing.divides]")

    def result(index: Index) -> Scalar:
        outer, inner = dict(zip(view.outer_order, index)), dict(zip(tiles, index[len(source.shape) :]))
        plain = tuple(outer[dim] * tiles.get(dim, 1) + inner.get(dim, 0) for dim in range(len(source.shape)))
        if padding is None:
            return source.at(plain)
        return choose(within(plain, source.shape), lambda: source.at(plain), lambda: padding)

    return m.update(dest, result)


@defines("linalg.unpack")
def unpack(m: Machine, op: ir.Op) -> Tensor:
    view = ir.Packing.of(op)
    source, dest = m.tensor(view.source), m.tensor(view.dest)
    tiles = _tiles(m, view, source, dest, dest.shape, source.shape)

    def result(index: Index) -> Scalar:
        outer = (quotient(index[dim], tiles.get(dim, 1)) for dim in view.outer_order)
        return source.at((*outer, *(remainder(index[dim], tile) for dim, tile in tiles.items())))

    return m.update(dest, result)
