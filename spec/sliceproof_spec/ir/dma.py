"""Typed views of the DMA ops of `affine` and `memref`."""

from dataclasses import dataclass

from .affine import AffineInput, AffineMap
from .errors import Unsupported
from .graph import Op, Value
from .queries import is_pure
from .views import constant_integer


@dataclass(frozen=True)
class Position:
    """An element of a memref, at the results of a map."""

    memref: Value
    map: AffineMap
    operands: tuple[Value, ...]


@dataclass(frozen=True)
class Dma:
    """A `dma_start`."""

    source: Position
    dest: Position
    tag: Position
    count: Value
    striding: tuple[Value, ...]
    """The stride and the number of elements for each, if it has them."""
    strided: Position | None
    """The side in the memory space with the lower number, if it has a stride."""

    @classmethod
    def of(cls, start: Op) -> "Dma":
        """Raises `Unsupported` unless it is waited for at once, between row-major memrefs of one element type."""
        dma = _decoded(start)
        sides = [side.memref.shaped_type for side in (dma.source, dma.dest)]
        if any(type.layout for type in sides) or sides[0].element != sides[1].element:
            raise Unsupported(start.location, f"{start.name} with a layout, or two element types, is not supported")
        if not _is_pair(start, _neighbour(start, 1)):
            raise Unsupported(start.location, f"{start.name} is not supported unless its dma_wait follows at once")
        return dma


def require_started(wait: Op) -> None:
    if not _is_pair(_neighbour(wait, -1), wait):
        raise Unsupported(wait.location, f"{wait.name} is not supported unless it follows its dma_start at once")


def _position(op: Op, name: str, operands: list[Value]) -> Position:
    """It takes its operands off the list."""
    memref = operands.pop(0)
    rank = len(memref.shaped_type.dims)
    map = op.attribute(f"{name}_map") or AffineMap(rank, tuple(AffineInput(dim) for dim in range(rank)))
    return Position(memref, map, tuple(operands.pop(0) for _ in range(map.input_count)))


def _decoded(start: Op) -> Dma:
    rest = start.operands
    source, dest = _position(start, "src", rest), _position(start, "dst", rest)
    if start.name == "memref.dma_start":
        count, tag = rest.pop(0), _position(start, "tag", rest)
    else:
        tag, count = _position(start, "tag", rest), rest.pop(0)
    if not rest:
        return Dma(source, dest, tag, count, (), None)
    first, second = (side.memref.shaped_type.annotation or "0" for side in (source, dest))
    if not (first.isdigit() and second.isdigit()) or first == second:
        raise Unsupported(start.location, f"{start.name} has a stride, and neither memory space is the slower")
    return Dma(source, dest, tag, count, tuple(rest), source if int(first) < int(second) else dest)


def _neighbour(op: Op, direction: int) -> Op | None:
    """The nearest op on that side that does more than arithmetic."""
    ops = op.block.ops[::direction]
    return next((each for each in ops[ops.index(op) + 1 :] if not is_pure(each)), None)


def _is_pair(start: Op | None, wait: Op | None) -> bool:
    if not (start and wait) or start.name not in ("affine.dma_start", "memref.dma_start"):
        return False
    if wait.name != start.name.replace("start", "wait"):
        return False
    dma, rest = _decoded(start), wait.operands
    tag = _position(wait, "tag", rest)
    same_numbers = map(_is_same, (*tag.operands, *rest), (*dma.tag.operands, dma.count))
    return (tag.memref, tag.map) == (dma.tag.memref, dma.tag.map) and all(same_numbers)


def _is_same(one: Value, other: Value) -> bool:
    """Lowering computes a number anew for each op."""
    if one is other or (constant_integer(one) is not None and constant_integer(one) == constant_integer(other)):
        return True
    if not (one.op and other.op and is_pure(one.op) and one.op.name == other.op.name and one.number == other.number):
        return False
    alike = one.op.attribute_texts == other.op.attribute_texts and one.type == other.type
    return alike and all(map(_is_same, one.op.operands, other.op.operands))
