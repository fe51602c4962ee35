"""Changes to a module. Types and attributes are given in MLIR syntax."""

from collections.abc import Iterable, Mapping, Sequence
from typing import Any

from iree.compiler import ir

from .attributes import entries
from .graph import Block, Op, Use, Value
from .parsing import context
from .types import DYNAMIC, ShapedType, Type, wrap_type
from .views import Extent, Slice


def build(
    name: str,
    operands: Sequence[Value],
    result_types: Sequence[Type | str],
    attributes: Mapping[str, str] | None = None,
    *,
    before: Op | Block,
    located_at: Op | None = None,
    regions: int = 0,
) -> Op:
    """Create an op in front of an op, or at the end of a block, with the location of `located_at` or else of that."""
    created = ir.Operation.create(
        name,
        list(map(_raw_type, result_types)),
        [operand.raw for operand in operands],
        {key: ir.Attribute.parse(text, context()) for key, text in (attributes or {}).items()},
        regions=regions,
        loc=(located_at or (before.parent if isinstance(before, Block) else before)).raw.location,
        ip=ir.InsertionPoint(before.raw),
    )
    return before.module.handle(Op, created.operation)


def _raw_type(type: Type | str) -> Any:
    return ir.Type.parse(str(type), context())


def parse_type(text: str) -> Type | None:
    """`None` if MLIR rejects it."""
    try:
        return wrap_type(_raw_type(text))
    except ir.MLIRError:
        return None


def attribute_texts_apart(op: Op) -> dict[str, str]:
    """Its `attribute_texts`. An unregistered op is printed for them, which in place costs as much as its function."""
    if op.is_registered:
        return op.attribute_texts
    copy = op.raw.clone(ip=False).operation
    texts = Op(copy, op.module).attribute_texts
    copy.erase()
    return texts


def is_attribute(text: str) -> bool:
    try:
        ir.Attribute.parse(text, context())
    except ir.MLIRError:
        return False
    return True


def add_block(op: Op, region: int, argument_types: Sequence[Type]) -> Block:
    """Give an empty region its first block."""
    types = list(map(_raw_type, argument_types))
    return op.module.handle(
        Block, ir.Block.create_at_start(op.raw.regions[region], types, [op.raw.location] * len(types))
    )


def copy_regions(source: Op, target: Op, captured: Mapping[Value, Value]) -> None:
    """Fill the target's empty regions with copies of the source's, which use other values from outside."""
    if not source.blocks:
        return
    copy = source.raw.clone(ip=ir.InsertionPoint(target.raw))
    for old, new in zip(copy.regions, target.raw.regions):
        for block in list(old):
            block.append_to(new)
    copy.erase()
    for old, new in zip(source.walk(), target.walk()):
        for use, value in zip(new.operand_uses, old.operands):
            if new is not target and value in captured:
                set_operand(use, captured[value])


def move_to_end(op: Op, block: Block) -> None:
    block.raw.append(op.raw)


def move_after(op: Op, other: Op) -> None:
    op.raw.move_after(other.raw)


def set_type(value: Value, type: Type) -> None:
    value.raw.set_type(_raw_type(type))
    vars(value).pop("type", None)  # the cached one


def set_function_type(function: Op, arguments: Sequence[Type], results: Sequence[Type]) -> None:
    type = ir.FunctionType.get(list(map(_raw_type, arguments)), list(map(_raw_type, results)), context())
    function.raw.attributes["function_type"] = ir.TypeAttr.get(type, context())


def append_argument(function: Op, type: Type) -> Value:
    """The function's type is left for `set_function_type` to mend, as it is by `erase_argument`."""
    if dictionaries := list(function.raw.attributes.get("arg_attrs") or ()):
        function.raw.attributes["arg_attrs"] = ir.ArrayAttr.get(
            [*dictionaries, ir.DictAttr.get({}, context())], context()
        )
    return function.module.handle(Value, function.body.raw.add_argument(_raw_type(type), function.raw.location))


def erase_argument(function: Op, number: int) -> None:
    argument = function.body.arguments[number]
    assert not argument.uses
    if dictionaries := list(function.raw.attributes.get("arg_attrs") or ()):
        del dictionaries[number]
        function.raw.attributes["arg_attrs"] = ir.ArrayAttr.get(dictionaries, context())
    function.module.forget(argument)
    function.body.raw.erase_argument(number)


def copy_attribute(source: Op, name: str, target: Op, new_name: str) -> None:
    """Unlike its text, this keeps the data of a resource."""
    target.raw.attributes[new_name] = source.raw.attributes[name]


def pop_argument_attribute(function: Op, number: int, name: str) -> str | None:
    """Remove an attribute of one argument, and return its text."""
    dictionaries = list(function.raw.attributes.get("arg_attrs") or ())
    if not dictionaries or name not in dictionaries[number]:
        return None
    kept = entries(dictionaries[number])
    removed = kept.pop(name)
    dictionaries[number] = ir.DictAttr.get(kept, context())
    function.raw.attributes["arg_attrs"] = ir.ArrayAttr.get(dictionaries, context())
    return str(removed)


def array_text(element: str, numbers: Iterable[int]) -> str:
    """The syntax of a dense array attribute."""
    items = ", ".join(map(str, numbers))
    return f"array<{element}: {items}>" if items else f"array<{element}>"


def build_slice_op(
    name: str,
    leading: Sequence[Value],
    slice: Slice,
    type: ShapedType,
    *,
    before: Op | Block,
    located_at: Op | None = None,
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
