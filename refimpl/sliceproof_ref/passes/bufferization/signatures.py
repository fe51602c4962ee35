"""The types of functions once they take and return buffers."""

from dataclasses import dataclass

from sliceproof_spec import ir

from . import layouts


@dataclass
class Signature:
    arguments: list[ir.Type]
    results: list[ir.Type]


def take_signature(function: ir.Op) -> Signature:
    """Tensors get any layout, or the one that an argument asks for. Removes the attributes that only tensors have."""
    arguments, results = ir.function_type(function)
    signature = Signature(list(map(_buffer_type, arguments)), list(map(_buffer_type, results)))
    for number, type in enumerate(arguments):
        if isinstance(type, ir.ShapedType) and ir.is_tensor(type):
            ir.pop_argument_attribute(function, number, "bufferization.writable")
            if layout := ir.pop_argument_attribute(function, number, "bufferization.buffer_layout"):
                asked = ir.parse_type(f"{str(layouts.contiguous(type))[:-1]}, {layout}>")
                if not isinstance(asked, ir.ShapedType):
                    raise ir.Unsupported(function.location, f"func.func with the buffer layout {layout}")
                signature.arguments[number] = asked
    return signature


def _buffer_type(type: ir.Type) -> ir.Type:
    return layouts.any_layout(type) if isinstance(type, ir.ShapedType) and ir.is_tensor(type) else type
