"""Random changes to a user's program."""

from collections.abc import Callable, Sequence
from functools import partial

from sliceproof_spec import ir

from .choices import Choices
from .edits import body_ops, edited, function_around, is_terminator, new_argument, set_returned

Mutation = Callable[[Choices, ir.Op], None]
_MOST_TRIES = 40


def mutate(text: str, choices: Choices, mutations: Sequence[Mutation] = (), most_changes: int = 3) -> str:
    """A valid program that is a few changes away, by default of any kind below."""
    changes = choices.between(1, most_changes)
    for _ in range(_MOST_TRIES):
        positions = [number for number, op in enumerate(body_ops(ir.parse(text))) if op.name != "func.func"]
        mutant = edited(text, choices.choose(positions), partial(choices.choose(mutations or _MUTATIONS), choices))
        if mutant and ir.parse(mutant).op.generic_text != ir.parse(text).op.generic_text:
            text, changes = mutant, changes - 1
        if not changes:
            break
    return text


def _visible(op: ir.Op) -> list[ir.Value]:
    function = function_around(op)
    values = [
        *(argument for other in function.walk() for block in other.blocks for argument in block.arguments),
        *(result for other in function.walk() for result in other.results),
    ]
    return [value for value in values if ir.in_scope(value, op)]


def change_operand(choices: Choices, op: ir.Op) -> None:
    if op.operands:
        use = ir.Use(op, choices.choose(range(len(op.operands))))
        others = [value for value in _visible(op) if value.type == use.value.type and value is not use.value]
        ir.set_operand(use, choices.choose(others) if others else new_argument(op, use.value.type))


def move(choices: Choices, op: ir.Op) -> None:
    if not is_terminator(op) and (other := choices.choose(op.block.ops)) is not op:
        ir.move_before(op, other)


def delete(choices: Choices, op: ir.Op) -> None:
    if not is_terminator(op) and not any(result.uses for result in op.results):
        ir.erase(op)


def _return_too(op: ir.Op, value: ir.Value) -> None:
    terminator = function_around(op).body.terminator
    if terminator.name == "func.return":
        set_returned(terminator, [*terminator.operands, value])


def _return_result(choices: Choices, op: ir.Op) -> None:
    if op.results:
        _return_too(op, choices.choose(op.results))


def _access_element(choices: Choices, op: ir.Op) -> None:
    """Read or write some tensor or memref in front of the op, and return what that gives."""
    ranked = [v for v in _visible(op) if (ir.is_tensor(v.type) or ir.is_memref(v.type)) and not ir.is_unranked(v.type)]
    if not ranked:
        return
    container = choices.choose(ranked)
    type, is_tensor = container.shaped_type, ir.is_tensor(container.type)
    operands = [container, *(new_argument(op, ir.INDEX) for _ in type.dims)]
    if choices.happens(0.5):
        access = ir.build("tensor.extract" if is_tensor else "memref.load", operands, [type.element], before=op)
    else:
        operands.insert(0, new_argument(op, type.element))
        access = ir.build("tensor.insert" if is_tensor else "memref.store", operands, [type] * is_tensor, before=op)
    for result in access.results:
        _return_too(op, result)


def _assert_before(choices: Choices, op: ir.Op) -> None:
    ir.build("cf.assert", [new_argument(op, ir.I1)], [], {"msg": '"stop"'}, before=op)


def _guard(choices: Choices, op: ir.Op) -> None:
    """Put the op under a condition. Otherwise each result is the op's last operand of that type."""
    fallbacks = [next((v for v in reversed(op.operands) if v.type == result.type), None) for result in op.results]
    if is_terminator(op) or None in fallbacks:
        return
    branch = ir.build("scf.if", [new_argument(op, ir.I1)], [r.type for r in op.results], before=op, regions=2)
    for old, new in zip(op.results, branch.results):
        ir.replace_all_uses(old, new)
    then, otherwise = (ir.add_block(branch, region, []) for region in range(2))
    ir.move_before(op, ir.build("scf.yield", op.results, [], before=then, located_at=op))
    ir.build("scf.yield", list(filter(None, fallbacks)), [], before=otherwise, located_at=op)


def change_slice(choices: Choices, op: ir.Op) -> None:
    """Shift one dimension of a slice, or reverse it."""
    names = [f"static_{part}" for part in ("offsets", "sizes", "strides")]
    offsets, sizes, strides = (list(op.attribute(name, ())) for name in names)
    static = [dim for dim, numbers in enumerate(zip(offsets, sizes, strides)) if ir.types.DYNAMIC not in numbers]
    if not static:
        return
    dim = choices.choose(static)
    if choices.happens(0.5):
        offsets[dim] += choices.choose((-1, 1))
    else:
        offsets[dim], strides[dim] = offsets[dim] + (sizes[dim] - 1) * strides[dim], -strides[dim]
    ir.set_attribute(op, names[0], ir.array_text("i64", offsets))
    ir.set_attribute(op, names[2], ir.array_text("i64", strides))


_MUTATIONS = (change_operand, move, delete, _return_result, _access_element, _assert_before, _guard, change_slice)
