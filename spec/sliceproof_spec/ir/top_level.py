"""Ops that stand in a module, outside any function. We gather them in a function, so that they are checked too."""

from typing import Any

from iree.compiler import ir

TOP_LEVEL = "<top level>"
"""The name of that function. It takes and returns nothing."""

_CODE_DIALECTS = ("affine", "cf", "func", "linalg", "memref", "scf", "vector")


def gather_top_level(module: Any) -> bool:
    """Whether there were any, here or in a nested module."""
    ops = [op.operation for op in module.regions[0].blocks[0]]
    nested = [gather_top_level(op) for op in ops if op.name == "builtin.module"]
    loose = list(filter(_is_code, ops))
    if loose:
        with module.context, loose[0].location:
            type = ir.TypeAttr.get(ir.FunctionType.get([], []))
            attributes = {"sym_name": ir.StringAttr.get(TOP_LEVEL), "function_type": type}
            function = ir.Operation.create("func.func", [], [], attributes, regions=1, ip=ir.InsertionPoint(loose[0]))
            body = ir.Block.create_at_start(function.regions[0])
            end = ir.Operation.create("func.return", loc=loose[-1].location, ip=ir.InsertionPoint(body))
        for op in loose:
            op.move_before(end)
    return bool(loose) or any(nested)


def scatter_top_level(module: Any) -> None:
    """Undo `gather_top_level`."""
    for op in [op.operation for op in module.regions[0].blocks[0]]:
        if op.name == "builtin.module":
            scatter_top_level(op)
        elif op.name == "func.func" and op.attributes["sym_name"].value == TOP_LEVEL:
            for inner in list(op.regions[0].blocks[0])[:-1]:
                inner.move_before(op)
            op.erase()


def _is_code(op: Any) -> bool:
    dialect = op.name.partition(".")[0]
    if op.name == "builtin.module" or dialect == "transform" or _has_symbol(op):
        return False
    is_unknown = not op.context.is_registered_operation(op.name)
    return is_unknown or dialect in _CODE_DIALECTS or bool(len(op.operands) or len(op.results))


def _has_symbol(op: Any) -> bool:
    nested = (inner.operation for region in op.regions for block in region for inner in block)
    return op.attributes.get("sym_name") is not None or any(map(_has_symbol, nested))
