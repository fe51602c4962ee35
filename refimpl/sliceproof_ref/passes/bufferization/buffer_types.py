"""The memref type of each tensor of a function."""

from collections.abc import Mapping
from functools import reduce

from sliceproof_spec import ir

from ...oneshot import FunctionAnalysis, UnknownOp
from ...oneshot.decisions import copied_value
from ...oneshot.models.func import Call
from . import layouts
from .signatures import Signature


class BufferTypes:
    """`signatures` has the function, if it takes buffers, and each of its calls whose callee does."""

    def __init__(self, analysis: FunctionAnalysis, signatures: Mapping[ir.Op, Signature]) -> None:
        self._analysis = analysis
        self._flow = analysis.flow
        self._signatures = signatures
        self.kept = set(filter(self._keeps_tensor, self._flow.values))
        """The values that stay tensors, because what defines them is not bufferized."""
        self._types: dict[ir.Value, ir.ShapedType] = {}
        for value in self._flow.values:
            _require_buffer_form(value)
        # What a loop yields may widen the type of its argument, and so of all that is made from that.
        previous = None
        while previous != self._types:
            previous = dict(self._types)
            for value in self._flow.values:
                self._types[value] = self._infer(value)

    def of(self, value: ir.Value) -> ir.ShapedType:
        return self._types[value]

    def at(self, use: ir.Use) -> ir.ShapedType:
        """The type of the buffer that the op gets."""
        type = self._types[use.value]
        return layouts.contiguous(type, type.annotation) if self.is_reallocated(use) else type

    def is_reallocated(self, use: ir.Use) -> bool:
        """Whether the op gets a new buffer for this operand, be it only for the sake of the layout."""
        if not self._analysis.is_in_place(use):
            return copied_value(self._flow, use) is use.value
        type, op = self._types[use.value], use.op
        if op.name == "tensor.collapse_shape":
            return not layouts.is_collapsible(type, op.attribute("reassociation"))
        return op.name == "tensor.reshape" and use.number == 0 and type.layout is not None

    def merged(self, types: list[ir.ShapedType], op: ir.Op) -> ir.ShapedType:
        if len({type.annotation for type in types}) > 1:
            raise ir.Unsupported(op.location, f"{op.name} on buffers of different memory spaces")
        return reduce(layouts.join, types)

    def _keeps_tensor(self, value: ir.Value) -> bool:
        model = self._flow.owner_model(value)
        if value.op is None and not any(region and region[0] is value.block for region in value.block.parent.regions):
            return True
        return value.block.parent not in self._signatures if model is None else isinstance(model, UnknownOp)

    def _infer(self, value: ir.Value) -> ir.ShapedType:
        owner, tensor = value.op or value.block.parent, value.shaped_type
        model = self._flow.owner_model(value)
        if value in self.kept:
            return layouts.any_layout(tensor)
        if model is None or isinstance(model, Call):
            signature = self._signatures[owner]
            type = (signature.results if value.op else signature.arguments)[value.number]
            assert isinstance(type, ir.ShapedType)
            return type
        uses = [use for use, _ in self._flow.incoming[value] if use.value in self._types]
        if not uses:
            return self._of_new(owner, tensor)
        types = [self._of_alias(use, tensor) for use in uses]
        if value in self._analysis.detached:
            return layouts.contiguous(tensor, types[0].annotation)
        is_carried = value.op is None and owner.name != "scf.forall" and value in self._types
        return self.merged([self._types[value], *types] if is_carried else types, owner)

    def _of_new(self, op: ir.Op, tensor: ir.ShapedType) -> ir.ShapedType:
        if op.name == "bufferization.to_tensor":
            lent = op.operands[0].type
            if not isinstance(lent, ir.ShapedType):
                raise ir.Unsupported(op.location, f"{op.name} of {lent}, whose layout is not strided")
            return lent
        inputs = [self._types[operand].annotation for operand in op.operands if operand in self._types]
        space = op.attribute_texts.get("memory_space") if op.name == "bufferization.alloc_tensor" else None
        return layouts.contiguous(tensor, space.removesuffix(" : i64") if space else next(iter(inputs), ""))

    def _of_alias(self, use: ir.Use, tensor: ir.ShapedType) -> ir.ShapedType:
        op, source = use.op, self.at(use)
        match op.name:
            case "tensor.extract_slice" if self._analysis.is_in_place(use):
                return layouts.subview(source, ir.Slice.of(op), tensor)
            case "tensor.extract_slice" | "tensor.reshape":
                return layouts.contiguous(tensor, source.annotation)
            case "tensor.expand_shape":
                return layouts.expanded(source, op.attribute("reassociation"), tensor)
            case "tensor.collapse_shape":
                return layouts.collapsed(source, op.attribute("reassociation"), tensor)
            case "tensor.cast":
                return layouts.cast(source, tensor)
        return source


def _require_buffer_form(value: ir.Value) -> None:
    type, owner = value.shaped_type, value.op or value.block.parent
    if type.annotation or (type.element.kind == "opaque" and not ir.parse_type(str(layouts.contiguous(type)))):
        raise ir.Unsupported(owner.location, f"{owner.name} with {type}, which no memref can hold")
