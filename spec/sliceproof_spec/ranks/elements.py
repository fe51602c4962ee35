"""For each op on groups, what one element of its result needs. It follows the op's equation."""

from collections.abc import Callable, Hashable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import TypeAlias

from .. import ir
from .groups import Group, Groups
from .needs import NOTHING, Condition, Needs, Position, all_cases, both, either, just

Element: TypeAlias = Callable[[Position], Needs]


def nothing(_: Position) -> Needs:
    """For a scalar, or a value without a group: what those need is kept once and for all."""
    return NOTHING


@dataclass(frozen=True, eq=False)
class Sketch:
    """What is known of a value in every instance."""

    formula: Hashable
    at: Element = nothing
    is_undef: bool = False


@dataclass(frozen=True)
class Scope:
    groups: Groups
    sketches: dict[ir.Value, Sketch] = field(default_factory=dict)

    def formula(self, extent: ir.Extent) -> Hashable:
        if isinstance(extent, int) or (extent.type == ir.INDEX and ir.constant_integer(extent) is not None):
            return ir.constant_integer(extent)
        return self.sketches[extent].formula

    def at(self, value: ir.Value, coordinates: Sequence[Hashable]) -> Needs:
        return self.sketches[value].at(self.position(value, coordinates))

    def position(self, value: ir.Value, coordinates: Sequence[Hashable]) -> Position:
        return tuple(None if group is None else each for group, each in zip(self.groups.of_shape(value), coordinates))

    def condition(self, name: str, value: ir.Value, formulas: Mapping[int, Hashable]) -> Needs:
        """A conjunction over these dimensions of the value. Single ones are always kept."""
        groups: list[Group] = self.groups.of_shape(value)
        parts = tuple((groups[dim], formula) for dim, formula in formulas.items() if groups[dim] is not None)
        return just(Condition((name, parts))) if parts else NOTHING

    def spans(self, slice: ir.Slice) -> list[tuple[Hashable, ...]]:
        return [tuple(map(self.formula, span)) for span in zip(slice.offsets, slice.sizes, slice.strides)]


def forward(span: tuple[Hashable, ...], coordinate: Hashable) -> Hashable:
    offset, _, stride = span
    return (
        offset if coordinate == 0 else coordinate if (offset, stride) == (0, 1) else ("at", offset, stride, coordinate)
    )


def _backward(span: tuple[Hashable, ...], coordinate: Hashable) -> Hashable:
    offset, _, stride = span
    return coordinate if (offset, stride) == (0, 1) else ("back", offset, stride, coordinate)


def same_position(s: Scope, op: ir.Op, position: Position) -> Needs:
    return both(*(s.at(operand, position) for operand in op.operands))


def _first_operand(s: Scope, op: ir.Op, position: Position) -> Needs:
    return s.at(op.operands[0], position)


def _one_operand(s: Scope, op: ir.Op, position: Position) -> Needs:
    return either(*(s.at(operand, position) for operand in op.operands))


def _extract_slice(s: Scope, op: ir.Op, position: Position) -> Needs:
    slice = ir.Slice.of(op)
    steps = dict(zip(slice.kept_dims(op.result.shaped_type), position))
    return s.at(op.operands[0], [forward(span, steps.get(dim, 0)) for dim, span in enumerate(s.spans(slice))])


def _insertion_slice(op: ir.Op) -> tuple[ir.Slice, Sequence[int]]:
    """The slice, and for each dimension of the source, the destination's."""
    if transfer := ir.Transfer.of(op):
        return transfer.slice, [dim for dim in transfer.dims if dim is not None]
    if op.name == "tensor.insert":
        indices = tuple(op.operands[2:])
        return ir.Slice(indices, (1,) * len(indices), (1,) * len(indices)), []
    return ir.Slice.of(op), ir.Slice.of(op).kept_dims(op.operands[0].shaped_type)


def inserted(s: Scope, op: ir.Op, position: Position) -> Needs:
    """If the slice has the position."""
    slice, dims = _insertion_slice(op)
    spans = s.spans(slice)
    return s.at(op.operands[0], [_backward(spans[dim], position[dim]) for dim in dims])


def missed(s: Scope, op: ir.Op, position: Position) -> Needs:
    """One dimension shows that the slice does not have the position, or else that it has it several times."""
    spans = s.spans(_insertion_slice(op)[0])
    return s.condition("in slice", op.operands[1], dict(enumerate(zip(spans, position))))


def _insertion(s: Scope, op: ir.Op, position: Position) -> Needs:
    return either(inserted(s, op, position), both(missed(s, op, position), s.at(op.operands[1], position)))


def _pad(s: Scope, op: ir.Op, position: Position) -> Needs:
    source = op.operands[0]
    inner = [_backward((s.formula(low), None, 1), each) for low, each in zip(ir.padding(op)[0], position)]
    return either(s.at(source, inner), _outside(s, source, dict(enumerate(inner))))


def _outside(s: Scope, value: ir.Value, coordinates: Mapping[int, Hashable]) -> Needs:
    return s.condition("within", value, {dim: (s.formula(value), dim, each) for dim, each in coordinates.items()})


def _reshape(s: Scope, op: ir.Op, position: Position) -> Needs:
    """Groups pass through, in their order."""
    passing = iter(each for each, group in zip(position, s.groups.of_shape(op.result)) if group is not None)
    source = op.operands[0]
    return s.at(source, [None if group is None else next(passing) for group in s.groups.of_shape(source)])


def _pack(s: Scope, op: ir.Op, position: Position) -> Needs:
    view = ir.Packing.of(op)
    plain = dict(zip(view.outer_order, position))
    for dim, tile, inner in zip(view.inner_dims, view.tiles, position[len(plain) :]):
        plain[dim] = ("in tile", plain[dim], s.formula(tile), inner)
    padded = _outside(s, view.source, {dim: plain[dim] for dim in view.inner_dims}) if view.padding else NOTHING
    return either(s.at(view.source, [plain[dim] for dim in sorted(plain)]), padded)


def _unpack(s: Scope, op: ir.Op, position: Position) -> Needs:
    view = ir.Packing.of(op)
    tiles = dict(zip(view.inner_dims, map(s.formula, view.tiles)))
    outer = (("quotient", position[dim], tiles[dim]) if dim in tiles else position[dim] for dim in view.outer_order)
    return s.at(view.source, [*outer, *(("remainder", position[dim], tile) for dim, tile in tiles.items())])


def _transfer_read(s: Scope, op: ir.Op, position: Position) -> Needs:
    view = ir.Transfer.of(op)
    assert view
    lanes = dict(zip(view.dims, position))
    cell = [forward(span, lanes.get(dim, 0)) for dim, span in enumerate(s.spans(view.slice))]
    return either(
        s.at(view.container, cell), _outside(s, view.container, {dim: cell[dim] for dim in view.clipped_dims})
    )


def structured(s: Scope, op: ir.Op, number: int, position: Position) -> Needs:
    """Each output has each group of loops once. So the points that reach an element differ in single loops alone."""
    view = ir.Structured.of(op)
    assert view
    results = view.maps[len(view.inputs) + number].results
    point = {
        each.position: coordinate for each, coordinate in zip(results, position) if isinstance(each, ir.AffineInput)
    }
    is_one_point = all(map.is_permutation for map in view.maps[len(view.inputs) :])
    reads = []
    for operand, map, argument in zip(op.operands, view.maps, view.payload.arguments, strict=True):
        cell = [point.get(each.position) if isinstance(each, ir.AffineInput) else None for each in map.results]
        reads += [NOTHING if is_one_point and not argument.uses else s.at(operand, cell)]
    return both(*reads) if is_one_point else all_cases(both(*reads))


ELEMENTS: dict[str, Callable[[Scope, ir.Op, Position], Needs]] = {
    **dict.fromkeys(("arith.constant", "tensor.empty", "tensor.splat", "vector.broadcast"), lambda *_: NOTHING),
    **dict.fromkeys(("tensor.cast", "bufferization.materialize_in_destination"), _first_operand),
    **dict.fromkeys(("tensor.insert", "tensor.insert_slice", "vector.transfer_write"), _insertion),
    **dict.fromkeys(("tensor.collapse_shape", "tensor.expand_shape"), _reshape),
    "tensor.concat": _one_operand,
    "tensor.extract_slice": _extract_slice,
    "tensor.pad": _pad,
    "linalg.pack": _pack,
    "linalg.unpack": _unpack,
    "vector.transfer_read": _transfer_read,
}
