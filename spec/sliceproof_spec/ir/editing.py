"""Changes to a module. Types and attributes are given in MLIR syntax."""

from collections.abc import Iterable, Mapping, Sequence

from iree.compiler import ir

from .graph import Op, Use, Value
from .parsing import context
from .types import DYNAMIC, ShapedType, Type
from .views import Extent, Slice


def build(
    name: str,
    operands: Sequence[Value],
    result_types: Sequence[Type],
    attributes: Mapping[str, str] | None = None,
    *,
    before: Op,
    located_at: Op | None = None,
) -> Op:
    """Create an op in front of `before`, with the location of `located_at`, or else of `before`."""
    created = ir.Operation.create(
        name,
        [ir.Type.parse(str(type), context()) for type in result_types],
        [operand.raw for operand in operands],
        {key: ir.Attribute.parse(text, context()) for key, text in (attributes or {}).items()},
        loc=(located_at or before).raw.location,
        ip=ir.InsertionPoint(before.raw),
    )
    return before.module.handle(Op, created.operation)


def array_text(element: str, numbers: Iterable[int]) -> str:
    """The syntax of a dense array attribute."""
    items = ", ".join(map(str, numbers))
    return f"array<{element}: {items}>" if items else f"array<{element}>"


def build_slice_op(
    name: str, leading: Sequence[Value], slice: Slice, type: ShapedType, *, before: Op, located_at: Op | None = None
) -> Op:
    """Create an op whose operands are `leading`, then the slice's dynamic offsets, sizes and strides."""
    parts: dict[str, Sequence[Extent]] = {"offsets": slice.offsets, "sizes": slice.sizes, "strides": slice.strides}
    attributes = {
        f"static_{key}": array_text("i64", (DYNAMIC if isinstance(item, Value) else item for item in part))
        for key, part in parts.items()
    }
    counts = [sum(isinstance(item, Value) for item in part) for part in parts.values()]
    attributes["operandSegmentSizes"] = array_text("i32", [1] * len(leading) + counts)
    return build(name, [*leading, *slice.values], [type], attributes, before=before, located_at=located_at)


def set_operand(use: Use, value: Value) -> None:
    use.op.raw.operands[use.number] = value.raw


def replace_all_uses(old: Value, new: Value) -> None:
    old.raw.replace_all_uses_with(new.raw)


def set_attribute(op: Op, name: str, text: str) -> None:
    op.raw.attributes[name] = ir.Attribute.parse(text, context())


def remove_attribute(op: Op, name: str) -> None:
    del op.raw.attributes[name]


def move_before(op: Op, other: Op) -> None:
    op.raw.move_before(other.raw)


def erase(op: Op) -> None:
    """Erase an op whose results have no uses."""
    assert not any(result.uses for result in op.results)
    for nested in list(op.walk()):
        arguments = [argument for block in nested.blocks for argument in block.arguments]
        for handle in (*nested.results, *arguments, *nested.blocks, nested):
            op.module.forget(handle)
    op.raw.erase()
