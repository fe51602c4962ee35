"""`linalg.pack` and `linalg.unpack`."""

from collections.abc import Sequence

import numpy as np

from sliceproof_spec import ir

from ..arrays import Data
from ..machine import Machine
from ..registry import implements
from ..signals import UndefinedBehaviour
from ..values import Tensor


@implements("linalg.pack")
def pack(machine: Machine, op: ir.Op) -> Tensor:
    view = machine.decode(ir.Packing.of, op)
    source, dest = machine.tensor(view.source), machine.tensor(view.dest)
    tiles = packed_tiles(machine, view)
    result = machine.undef(op, source.elements.element, dest.shape)
    if view.padding:
        result.put(..., machine.scalar(view.padding))
    result.put(packed_index(view, tiles, np.indices(source.shape, sparse=True)), source.elements)
    return machine.write_destination(op, dest, result)


@implements("linalg.unpack")
def unpack(machine: Machine, op: ir.Op) -> Tensor:
    view = machine.decode(ir.Packing.of, op)
    source, dest = machine.tensor(view.source), machine.tensor(view.dest)
    tiles = checked_tiles(machine, view, plain=view.dest, packed=view.source)
    return machine.write_destination(
        op, dest, source.elements[packed_index(view, tiles, np.indices(dest.shape, sparse=True))]
    )


def packed_tiles(machine: Machine, view: ir.Packing) -> dict[int, int]:
    tiles, shape = checked_tiles(machine, view, plain=view.source, packed=view.dest), machine.shape(view.source)
    if not view.padding and any(shape[dim] % tile for dim, tile in tiles.items()):
        sizes = f"the tiles {list(tiles.values())} do not divide shape {list(shape)}"
        raise UndefinedBehaviour(f"{sizes}, and there is no padding value")
    return tiles


def checked_tiles(machine: Machine, view: ir.Packing, plain: ir.Value, packed: ir.Value) -> dict[int, int]:
    """The tile size of each tiled dimension, in the order of the packed tensor's inner dimensions."""
    sizes = machine.integers(view.tiles, "tile size")
    if min(sizes, default=1) < 1:
        raise UndefinedBehaviour(f"a tile size of {list(sizes)} is below 1")
    tiles, shape = dict(zip(view.inner_dims, sizes)), machine.shape(plain)
    expected = (*(-(-shape[dim] // tiles.get(dim, 1)) for dim in view.outer_order), *sizes)
    if machine.shape(packed) != expected:
        actual = list(machine.shape(packed))
        raise UndefinedBehaviour(f"{plain.name} packs to shape {list(expected)}, but {packed.name} has shape {actual}")
    return tiles


def packed_index(view: ir.Packing, tiles: dict[int, int], index: Sequence[Data]) -> tuple[Data, ...]:
    """Where these elements of the plain tensor are in the packed one."""
    outer = (index[dim] // tiles.get(dim, 1) for dim in view.outer_order)
    return *outer, *(index[dim] % tile for dim, tile in tiles.items())
