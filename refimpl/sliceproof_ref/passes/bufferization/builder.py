"""Builds memref ops in place of one tensor op."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace

from sliceproof_spec import ir

from . import layouts

ALIGNMENT = {"alignment": "64 : i64"}

Site = ir.Op | ir.Use
"""What a new op is built for: a tensor op, or an operand that gets a new buffer."""


def segments(*sizes: int) -> dict[str, str]:
    return {"operandSegmentSizes": ir.array_text("i32", sizes)}


@dataclass(frozen=True)
class Builder:
    origin: ir.Op
    """New ops get its location."""
    before: ir.Op | ir.Block
    created: dict[ir.Op, Site]
    operand: ir.Use | None = None

    def at(self, before: ir.Op | ir.Block) -> "Builder":
        return replace(self, before=before)

    def for_operand(self, use: ir.Use) -> "Builder":
        return replace(self, operand=use)

    def op(
        self,
        name: str,
        operands: Sequence[ir.Value] = (),
        types: Sequence[ir.Type] = (),
        attributes: Mapping[str, str] | None = None,
        regions: int = 0,
    ) -> ir.Op:
        op = ir.build(name, operands, types, attributes, before=self.before, located_at=self.origin, regions=regions)
        self.created[op] = self.operand or self.origin
        return op

    def like_origin(self, name: str, operands: Sequence[ir.Value], types: Sequence[ir.Type] = ()) -> ir.Op:
        """An op with the attributes of the origin, and as many regions."""
        op = self.op(name, operands, types, regions=len(self.origin.regions))
        for key in self.origin.attribute_texts:
            ir.copy_attribute(self.origin, key, op, key)
        return op

    def index(self, extent: ir.Extent) -> ir.Value:
        if isinstance(extent, ir.Value):
            return extent
        return self.op("arith.constant", [], [ir.INDEX], {"value": f"{extent} : index"}).result

    def add(self, a: ir.Extent, b: ir.Extent) -> ir.Extent:
        if isinstance(a, int) and isinstance(b, int):
            return a + b
        if a == 0 or b == 0:
            return a or b
        return self.op("arith.addi", [self.index(a), self.index(b)], [ir.INDEX]).result

    def all_ordered(self, pairs: Sequence[tuple[ir.Extent, ir.Extent]]) -> ir.Value:
        """Whether the first of each pair is at most the second."""
        result = self.op("arith.constant", [], [ir.I1], {"value": "true"}).result
        for number, pair in enumerate(pairs):
            signed_at_most = {"predicate": "3 : i64"}
            test = self.op("arith.cmpi", list(map(self.index, pair)), [ir.I1], signed_at_most).result
            result = self.op("arith.andi", [result, test], [ir.I1]).result if number else test
        return result

    def sizes(self, buffer: ir.Value) -> list[ir.Extent]:
        """Where it can, it does not refer to the buffer, which may then turn out to be unused."""
        type, op = buffer.shaped_type, buffer.op
        if type.shape is None:
            raise ir.Unsupported(self.origin.location, f"{self.origin.name} needs a copy of an unranked tensor")
        if op and op.name == "memref.alloc":
            return list(ir.mixed(type.dims, op.operands))
        if op and op.name == "memref.subview":
            slice = ir.Slice.of(op)
            return [slice.sizes[dim] for dim in slice.kept_dims(type)]
        return [
            self.op("memref.dim", [buffer, self.index(dim)], [ir.INDEX]).result if size is None else size
            for dim, size in enumerate(type.dims)
        ]

    def alloc(self, type: ir.ShapedType, sizes: Sequence[ir.Extent]) -> ir.Value:
        dynamic = [self.index(size) for size, static in zip(sizes, type.dims) if static is None]
        return self.op("memref.alloc", dynamic, [type], ALIGNMENT | segments(len(dynamic), 0)).result

    def copy(self, source: ir.Value, target: ir.Value) -> None:
        self.op("memref.copy", [source, target])

    def reallocate(self, buffer: ir.Value, *, keep_contents: bool = True, space: str | None = None) -> ir.Value:
        type = buffer.shaped_type
        new = self.alloc(layouts.contiguous(type, type.annotation if space is None else space), self.sizes(buffer))
        if keep_contents:
            self.copy(buffer, new)
        return new

    def cast(self, buffer: ir.Value, type: ir.Type) -> ir.Value:
        return buffer if buffer.type == type else self.op("memref.cast", [buffer], [type]).result

    def subview(self, buffer: ir.Value, slice: ir.Slice, piece: ir.ShapedType) -> ir.Value:
        type = layouts.subview(buffer.shaped_type, slice, piece)
        if len(type.dims) < len(slice.sizes):
            slice = replace(slice, sizes=tuple(map(self._not_constant, slice.sizes)))
            slice = layouts.unambiguous(buffer.shaped_type, slice, piece)
        op = ir.build_slice_op("memref.subview", [buffer], slice, type, before=self.before, located_at=self.origin)
        self.created[op] = self.operand or self.origin
        return op.result

    def copy_at(self, source: ir.Value, target: ir.Value, offsets: Sequence[ir.Extent]) -> None:
        slice = ir.Slice(tuple(offsets), tuple(self.sizes(source)), (1,) * len(offsets))
        for offset, size, limit in zip(slice.offsets, slice.sizes, target.shaped_type.dims):
            least = max(size, 1) if isinstance(size, int) else 1
            if isinstance(offset, int) and (offset < 0 or (limit is not None and offset + least > limit)):
                return  # the source is empty, or the op has UB; the verifier would reject the subview
        self.copy(source, self.subview(target, slice, source.shaped_type))

    def _not_constant(self, size: ir.Extent) -> ir.Extent:
        """The embedded MLIR's verifier folds a constant operand, and then cannot tell which dimensions were dropped."""
        is_folded = isinstance(size, ir.Value) and ir.constant_integer(size) is not None
        return self.add(size, self.index(0)) if is_folded else size
