"""Small changes to a program, and to its input."""

import re
from collections.abc import Iterator
from random import Random
from typing import Any

from sliceproof_spec import ir

_REPLACEMENTS = (
    *(("addi", "subi"), ("subi", "xori"), ("subf", "addf"), ("slt", "sle"), ("affine.min", "affine.max")),
    *((" restrict", ""), (" writable :", " :"), ('"reduction"', '"parallel"'), ("d0, d1)>", "d1, d0)>")),
)


def _edits(lines: list[str], at: int, random: Random) -> Iterator[list[str]]:
    """What may take the place of the line and the next."""
    line, following = lines[at : at + 2]
    yield [following]
    yield [following, line]
    yield from ([line.replace(old, new, 1), following] for old, new in _REPLACEMENTS if old in line)
    names = re.findall(r"%\w+", "\n".join(lines[:at]))
    for match in re.finditer(r"%\w+\b(?! =)|(?<![\w%<-])-?\d+\b", line):
        is_name = match[0].startswith("%")
        for other in random.sample(names, min(len(names), 3)) if is_name else (int(match[0]) + 1, int(match[0]) - 1):
            yield [f"{line[: match.start()]}{other}{line[match.end() :]}", following]


def mutate(text: str, random: Random) -> str:
    """Valid IR with one line of `@f` dropped, moved or changed; the same text if there is none."""
    lines = text.split("\n")
    body = range(1, lines.index("}"))
    for at in random.sample(body, len(body)):
        edits = list(_edits(lines, at, random))
        for edit in random.sample(edits, len(edits)):
            mutant = "\n".join([*lines[:at], *edit, *lines[at + 2 :]])
            if mutant != text and _is_valid(mutant):
                return mutant
    return text


def _is_valid(text: str) -> bool:
    try:
        ir.parse(text)
    except ir.InputError:
        return False
    return True


def vary(function: ir.Op, inputs: list[Any], random: Random) -> list[Any]:
    """New data and conditions. Indices seldom move, as most moves are UB."""

    def number(old: Any, element: ir.ScalarType) -> Any:
        if element.kind == "index":
            return (old or 0) + (random.choice((-1, 1)) if random.random() < 0.1 else 0)
        return random.random() < 0.6 if element.width == 1 else random.randint(-9, 9)

    def value(form: Any, element: ir.ScalarType) -> Any:
        if not isinstance(form, dict):
            return number(form, element)
        if "same_as" in form:
            return form if random.random() < 0.5 else value(inputs[form["same_as"]], element)
        return form | {"data": [None if random.random() < 0.05 else number(old, element) for old in form["data"]]}

    return [value(form, ir.element_type(argument.type)) for form, argument in zip(inputs, function.body.arguments)]
