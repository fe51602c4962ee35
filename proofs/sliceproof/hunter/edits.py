"""Small changes to a program, which reduction and mutation share. The verifier judges the outcome."""

from collections.abc import Callable, Sequence

from sliceproof_spec import ir

from ..native.excerpt import top_level_text

Edit = Callable[[ir.Op], object]


def edited(text: str, position: int, edit: Edit) -> str | None:
    """The program with the edit made to the op at this position of `body_ops`, if that leaves it valid."""
    module = ir.parse(text)
    edit(body_ops(module)[position])
    for function in module.functions.values():
        if function.body.terminator.name == "func.return":
            returned = [value.type for value in function.body.terminator.operands]
            ir.set_function_type(function, [argument.type for argument in function.body.arguments], returned)
    try:
        ir.verify(module)
    except ir.InvalidIR:
        return None
    return top_level_text(module.op.body.ops)


def body_ops(module: ir.Module) -> list[ir.Op]:
    """The functions and the ops in them, but not the payloads of linalg ops."""
    ops = (op for function in module.functions.values() for op in function.walk())
    return [op for op in ops if not op.block.parent.name.startswith("linalg.")]


def function_around(op: ir.Op) -> ir.Op:
    return next(outer for outer in ir.ancestors(op) if outer.name == "func.func")


def is_terminator(op: ir.Op) -> bool:
    return op.name != "func.func" and op is op.block.terminator


def new_argument(near: ir.Op, type: ir.Type) -> ir.Value:
    return ir.append_argument(function_around(near), type)


def set_returned(terminator: ir.Op, values: Sequence[ir.Value]) -> None:
    function = terminator.block.parent
    if "res_attrs" in function.attribute_texts:
        ir.remove_attribute(function, "res_attrs")
    ir.build("func.return", values, [], before=terminator)
    ir.erase(terminator)
