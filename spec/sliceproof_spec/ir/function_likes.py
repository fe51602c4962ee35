"""Other dialects' functions, returns and calls, such as `util.func`, which go by the names of the `func` dialect."""

from collections.abc import Iterator
from typing import Any

from iree.compiler import ir

# Their functions run later, on many threads, or with another kind of signature.
_NOT_PLAIN = ("async", "emitc", "func", "gpu", "llvm", "spirv", "transform")


def plain_name(raw: Any) -> str:
    """Nothing verifies an unregistered op, so one whose types do not fit keeps its name."""
    name: str = raw.name
    dialect, _, role = name.partition(".")
    if role not in ("func", "return", "call") or dialect in _NOT_PLAIN:
        return name
    fits = {"func": _is_function, "return": _is_return, "call": _is_call}[role]
    return f"func.{role}" if fits(raw) else name


def _signature(function: Any) -> tuple[list[Any], list[Any]] | None:
    type = function.attributes.get("function_type")
    if not (isinstance(type, ir.TypeAttr) and isinstance(type.value, ir.FunctionType)):
        return None
    return list(type.value.inputs), list(type.value.results)


def _types(values: Any) -> list[Any]:
    return [value.type for value in values]


def _is_function(op: Any) -> bool:
    signature = _signature(op)
    if not (signature and isinstance(op.attributes.get("sym_name"), ir.StringAttr) and len(op.regions) == 1):
        return False
    entries = list(op.regions[0].blocks)[:1]
    return all(_types(entry.arguments) == signature[0] and len(entry.operations) for entry in entries)


def _is_return(op: Any) -> bool:
    signature = _signature(op.parent) if op.parent and plain_name(op.parent) == "func.func" else None
    return signature is not None and _types(op.operands) == signature[1] and op.block.operations[-1] == op


def _in_reach(op: Any) -> Iterator[Any]:
    """The ops among which `lookup_symbol` looks, in its order."""
    while (scope := op.parent) is not None and not op.name.endswith(".module"):
        if op.attributes.get("sym_name") is not None or scope.name.endswith(".module"):
            yield from (each for region in scope.regions for block in region for each in block)
        op = scope


def _is_call(op: Any) -> bool:
    if not isinstance(symbol := op.attributes.get("callee"), ir.FlatSymbolRefAttr):
        return False
    name = ir.StringAttr.get(symbol.value, op.context)
    callee = next((each for each in _in_reach(op) if each.attributes.get("sym_name") == name), None)
    if callee is None or plain_name(callee.operation) != "func.func":
        return False
    # A pass may drop a call to such a declaration, which is then no effect to be kept.
    is_droppable = callee.attributes.get("nosideeffects") is not None and not len(callee.regions[0].blocks)
    return not is_droppable and _signature(callee) == (_types(op.operands), _types(op.results))
