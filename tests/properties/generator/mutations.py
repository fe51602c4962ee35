"""The hunt's mutator, kept to one change and to the function's type, and with changes to single ops besides."""

import re
from typing import Any

from sliceproof.hunter import mutation
from sliceproof.hunter.choices import Choices
from sliceproof_spec import ir

_OTHER_OPS = {"arith.addi": "arith.subi", "arith.subi": "arith.xori", "arith.subf": "arith.addf", "affine.min": "affine.max"}  # fmt: skip
_OTHER_WORDS = (("<reduction>", "<parallel>"), ("d0, d1)>", "d1, d0)>"))
_NUMBERED = ("value", "predicate", "map", "indexing_maps", "static_low", "static_high", "staticUpperBound")


def _inner(choices: Choices, op: ir.Op) -> ir.Op:
    """The mutator itself never picks an op in a payload."""
    return choices.choose(list(op.walk())) if op.name == "linalg.generic" else op


def _change_op(choices: Choices, op: ir.Op) -> None:
    op = _inner(choices, op)
    if name := _OTHER_OPS.get(op.name):
        attributes = {key: text for key, text in op.attribute_texts.items() if key == "map"}
        ir.replace_all_uses(op.result, ir.build(name, op.operands, [op.result.type], attributes, before=op).result)
        ir.erase(op)


def _change_inner_operand(choices: Choices, op: ir.Op) -> None:
    mutation.change_operand(choices, _inner(choices, op))


def _change_attribute(choices: Choices, op: ir.Op) -> None:
    """Drop a keyword, exchange a word, or move a number by one."""
    edits: list[tuple[str, str | None]] = []
    for name, text in op.attribute_texts.items():
        edits += [(name, None)] * (name in ("restrict", "writable"))
        edits += [(name, text.replace(old, new, 1)) for old, new in _OTHER_WORDS if old in text]
        for number in re.finditer(r"(?<![\w.+-])-?\d{1,2}(?![\w.])", text) if name in _NUMBERED else ():
            edits += [
                (name, f"{text[: number.start()]}{int(number[0]) + step}{text[number.end() :]}") for step in (1, -1)
            ]
    if not edits:
        return
    name, text = choices.choose(edits)
    if text:
        ir.set_attribute(op, name, text)
    else:
        ir.remove_attribute(op, name)


_MUTATIONS = (
    *(mutation.change_operand, mutation.move, mutation.delete, mutation.change_slice),
    *(_change_inner_operand, _change_op, _change_op, _change_attribute, _change_attribute),
)


def _function_types(text: str) -> list[str]:
    return [function.attribute_texts["function_type"] for function in ir.parse(text).functions.values()]


def mutant_of(text: str, choices: Choices) -> str:
    """The same text if every try adds an argument."""
    mutants = (mutation.mutate(text, choices, _MUTATIONS, most_changes=1) for _ in range(10))
    return next((mutant for mutant in mutants if _function_types(mutant) == _function_types(text)), text)


def vary(function: ir.Op, inputs: list[Any], choices: Choices) -> list[Any]:
    """New data and conditions. Indices seldom move, as most moves are UB."""

    def number(old: Any, element: ir.ScalarType) -> Any:
        if element.kind == "index":
            return (old or 0) + (choices.choose((-1, 1)) if choices.happens(0.1) else 0)
        return choices.happens(0.6) if element.width == 1 else choices.between(-9, 9)

    def value(form: Any, element: ir.ScalarType) -> Any:
        if not isinstance(form, dict):
            return number(form, element)
        if "same_as" in form:
            return form if choices.happens(0.5) else value(inputs[form["same_as"]], element)
        return form | {"data": [None if choices.happens(0.05) else number(old, element) for old in form["data"]]}

    return [value(form, ir.element_type(argument.type)) for form, argument in zip(inputs, function.body.arguments)]
