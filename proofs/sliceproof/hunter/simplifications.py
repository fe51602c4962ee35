"""The programs that are one step simpler than a given one."""

from collections.abc import Iterator, Sequence
from functools import partial

from sliceproof_spec import ir

from .edits import Edit, body_ops, edited, is_terminator, new_argument, set_returned


def size(text: str) -> tuple[int, int]:
    """Of text as MLIR prints it, with an op to a line."""
    return text.count("\n"), len(text)


def simplifications(text: str, skipped: int) -> Iterator[tuple[int, str]]:
    """Each with the number of ops that follow the one it changes: from `skipped` up, and then the others.

    Each comes first without the ops that it leaves unused, and then with them.
    """
    ops = body_ops(ir.parse(text))
    for following in (*range(skipped, len(ops)), *range(min(skipped, len(ops)))):
        position = len(ops) - 1 - following
        for edit in _edits(ops[position]):
            for prunes in (True, False):
                if simpler := edited(text, position, partial(_apply, edit, prunes)):
                    yield following, simpler


def _edits(op: ir.Op) -> Iterator[Edit]:
    if op.name == "func.func":
        if len(op.module.functions) > 1:
            yield ir.erase
        if "arg_attrs" in op.attribute_texts:
            yield partial(ir.remove_attribute, name="arg_attrs")
        yield _drop_unused_arguments
    elif op.name == "func.return":
        yield from (partial(_drop_result, number) for number in range(len(op.operands)))
    elif not is_terminator(op):
        yield from _removals(op)


def _removals(op: ir.Op) -> Iterator[Edit]:
    if _is_unused(op):
        yield ir.erase
    elif len(op.results) == 1:
        alike = (n for n, operand in enumerate(op.operands) if _kind(operand.type) == _kind(op.result.type))
        yield from (partial(_forward_operand, number) for number in alike)
    if op.name in ("scf.if", "scf.for"):
        yield from (partial(_inline, number) for number in range(len(op.blocks)))
    if op.results and op.name != "arith.constant":
        yield _become_arguments


def _kind(type: ir.Type) -> object:
    return (type.kind, type.element) if isinstance(type, ir.ShapedType) else type


def _apply(edit: Edit, prunes: bool, op: ir.Op) -> None:
    module = op.module
    used = {other for other in body_ops(module) if prunes and not _is_unused(other)}
    edit(op)
    while prunes and (unused := [other for other in body_ops(module) if other in used and _is_unused(other)]):
        for other in unused:  # what an op contains comes before it
            ir.erase(other)


def _is_unused(op: ir.Op) -> bool:
    return not any(result.uses for result in op.results)


def _replace(op: ir.Op, values: Sequence[ir.Value]) -> None:
    for result, value in zip(op.results, values):
        ir.replace_all_uses(result, value)
    ir.erase(op)


def _forward_operand(number: int, op: ir.Op) -> None:
    _replace(op, [op.operands[number]])


def _become_arguments(op: ir.Op) -> None:
    _replace(op, [new_argument(op, result.type) for result in op.results])


def _inline(number: int, op: ir.Op) -> None:
    """One side of a branch, or the first iteration of a loop."""
    block = op.blocks[number]
    if op.name == "scf.for":
        loop = ir.For.of(op)
        for argument, value in zip(block.arguments, [loop.lower, *loop.inits]):
            ir.replace_all_uses(argument, value)
    for inner in block.ops[:-1]:
        ir.move_before(inner, op)
    _replace(op, block.terminator.operands)


def _drop_result(number: int, terminator: ir.Op) -> None:
    set_returned(terminator, [value for position, value in enumerate(terminator.operands) if position != number])


def _drop_unused_arguments(function: ir.Op) -> None:
    for argument in reversed(function.body.arguments):
        if not argument.uses:
            ir.erase_argument(function, argument.number)
