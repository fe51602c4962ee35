"""Whether anything can be learnt from an address but which other addresses it equals."""

from .graph import Op, Use, Value
from .symbols import callee, closure, is_private
from .views import predicate

_MAKERS = ("memref.extract_aligned_pointer_as_index", "memref.alloc", "memref.alloca")


def is_only_compared(pointer: Value) -> bool:
    """It may pass through selects, calls and buffers, if those hold nothing but such pointers."""
    escapes = False

    def related(value: Value) -> list[Value]:
        nonlocal escapes
        groups = [_origins(value), *map(_related_by, value.uses)]
        escapes |= None in groups
        return [each for group in groups for each in group or ()]

    closure([pointer], related)
    return not escapes


def _origins(value: Value) -> list[Value] | None:
    if (op := value.op) is None:
        function = value.block.parent
        if function.name != "func.func" or value.block is not function.body or not is_private(function):
            return None
        return [call.operands[value.number] for call in _calls_of(function)] or None
    if op.name in ("memref.load", "memref.cast"):
        return op.operands[:1]
    return op.operands[1:] if op.name == "arith.select" else [] if op.name in _MAKERS else None


def _calls_of(function: Op) -> list[Op]:
    return [op for op in function.module.op.walk() if callee(op) is function]


def _related_by(use: Use) -> list[Value] | None:
    op = use.op
    match op.name, use.number:
        case "arith.cmpi" | "index.cmp", _:
            return op.operands if predicate(op) in ("eq", "ne") else None
        case "memref.store", 0 | 1:
            return op.operands[:2]
        case ("memref.load" | "memref.cast", 0) | ("arith.select", 1 | 2):
            return op.results
        case "memref.dim" | "memref.dealloc", 0:
            return []
    function = callee(op)
    return [function.body.arguments[use.number]] if function and function.blocks else None
