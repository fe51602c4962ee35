"""What must be seen in the text before MLIR's parser gets it."""

import re
from itertools import islice
from typing import NamedTuple

import numpy as np

from .errors import InputError, Location
from .source import MAX_FILE_BYTES, Source

MAX_NESTING = 200
"""MLIR's parser, printer and verifier recurse on brackets, and nothing stops them before the stack ends."""
MAX_OPERATORS = 1000
"""In one affine expression, where each may add a level to the tree without any bracket."""
MAX_RANK = 200
"""MLIR makes a memref's layout an affine expression, with a term for each dimension."""
_MOST_TEXT = f"{MAX_FILE_BYTES >> 20} MiB"

# A repeated group is atomic, not possessive, since Python before 3.11.5 gets the latter wrong.
STRING = r'"(?>(?:[^"\\\n]++|\\.)*)"'
COMMENT = r"//[^\n]*"
_STRING_OR_COMMENT = re.compile(f"{STRING}|{COMMENT}")
_HIGH_BYTE = re.compile(r"\\[89A-Fa-f][0-9A-Fa-f]")
_FOLLOWS_A_NAME = re.compile(r"\s*[(=]")
_LOCATION = re.compile(r"loc(?<![\w$.@%#!^-]loc)\s*\(")
_BRACKET_OR_LOCATION = re.compile(rf"{_LOCATION.pattern}|->|[(\[{{<>}}\])]")
_AFFINE_SET = re.compile(r"(affine_set\s*<[^:<>]*+:)((?>(?:[^<>]++|[<>]\s*=)*))")
_LONG_ENOUGH = re.compile(rf"[,=:<\[{{}}\]>][^,=:<\[{{}}\]>]{{{MAX_OPERATORS},}}+")
_OPERATOR = re.compile(r"[-+*]|(?:mod|div)\b")
_HIGH_RANK = re.compile(rf"<(?:[\s\d?\[\]]++x){{{MAX_RANK + 1}}}")
ALIAS = re.compile(r"[#!](?:[A-Za-z_$-][\w$.-]*+|(?<![\w$.-]#)\d++)")
_ALIAS_DEFINITION = re.compile(rf"({ALIAS.pattern})\s*=(?!=)\s*")
_IN_ALIAS = re.compile(rf"{ALIAS.pattern}|[(\[{{<>}}\])]|\n\s*+")
_DEPTH_STEPS = np.array([(chr(code) in "([{<") - (chr(code) in ")]}>") for code in range(256)], np.int8).tobytes()


def code_of(text: str) -> str:
    """The text with spaces for its comments and for what its strings hold."""

    def blank(found: re.Match[str]) -> str:
        length = found.end() - found.start()
        return '"' + " " * (length - 2) + '"' if text[found.start()] == '"' else " " * length

    return _STRING_OR_COMMENT.sub(blank, text)


def place_of(source: Source, offset: int) -> Location:
    start = source.text.rfind("\n", 0, offset) + 1
    return Location(source.name, source.text.count("\n", 0, start) + 1, len(source.text[start:offset].encode()) + 1)


def check_nesting(source: Source) -> None:
    """Refuse text that would be too deep a tree for MLIR, or for us."""
    # Weights are mostly strings, so it is much quicker to look without those first, and only then for the place.
    if _refusal(_STRING_OR_COMMENT.sub(" ", source.text)) and (refusal := _refusal(code_of(source.text))):
        raise InputError(place_of(source, refusal.offset), refusal.cause)


def check_names(source: Source) -> None:
    """The bindings abort on the name of an op, an attribute or a symbol that is not UTF-8."""
    for found in _STRING_OR_COMMENT.finditer(source.text) if _HIGH_BYTE.search(source.text) else ():
        is_name = source.text[found.start() - 1] == "@" or _FOLLOWS_A_NAME.match(source.text, found.end())
        if found[0][0] == '"' and is_name and _character_before(source.text, found.start()) != "=":
            try:
                unescaped(found[0]).decode()
            except UnicodeDecodeError:
                raise InputError(place_of(source, found.start()), "this name is not UTF-8") from None


def unescaped(string: str) -> bytes:
    """What the text of a string stands for, as far as escaped backslashes and bytes in hex go."""
    pattern = rb"\\(\\|[0-9A-Fa-f]{2})"
    return re.sub(
        pattern, lambda found: found[1] if found[1] == b"\\" else bytes.fromhex(found[1].decode()), string.encode()
    )


class _Refusal(NamedTuple):
    offset: int
    cause: str


def with_only_brackets(code: str) -> str:
    """Comparisons and arrows are no brackets."""
    code = _AFFINE_SET.sub(lambda found: found[1] + re.sub("[<>]", "=", found[2]), code)
    return code.replace("->", "==").replace(" >=", " ==").replace("<=", "==")


def alias_definitions(code: str) -> dict[str, tuple[int, int]]:
    """Where the value of each alias stands, in code `with_only_brackets`."""
    spans: dict[str, tuple[int, int]] = {}
    end = 0
    while found := _ALIAS_DEFINITION.search(code, end):
        end = found.end()
        if found[1] not in spans and "." not in found[1]:  # or else a use, as in `memref.global @g : !t = ...`
            end = _written_out(code, end, {})[1]
            spans[found[1]] = found.end(), end
    return spans


def _refusal(code: str) -> _Refusal | None:
    code = with_only_brackets(code)
    return _deep_brackets(code) or _long_expression(code) or _high_rank(code) or _vast_alias(code)


def _deep_brackets(code: str) -> _Refusal | None:
    steps = np.frombuffer(code.encode("ascii", "replace").translate(_DEPTH_STEPS), np.int8)
    brackets = np.flatnonzero(steps)
    too_deep = brackets[np.cumsum(steps[brackets]) > MAX_NESTING]
    return _Refusal(too_deep[0], f"brackets are nested past the limit of {MAX_NESTING}") if too_deep.size else None


def _long_expression(code: str) -> _Refusal | None:
    for found in _LONG_ENOUGH.finditer(code):
        if excess := next(islice(_OPERATOR.finditer(code, *found.span()), MAX_OPERATORS, None), None):
            return _Refusal(excess.start(), f"this affine expression is past the limit of {MAX_OPERATORS} operators")
    return None


def _high_rank(code: str) -> _Refusal | None:
    found = _HIGH_RANK.search(code)
    return _Refusal(found.start(), f"this type is past the limit of {MAX_RANK} dimensions") if found else None


def _vast_alias(code: str) -> _Refusal | None:
    """An alias of aliases nests with few brackets, and can double in length with each line."""
    measures: dict[str, tuple[int, int]] = {}
    outside, end = [], 0
    while (found := _ALIAS_DEFINITION.search(code, end)) is not None:
        if found[1] in measures:  # a use, as in `memref.global @g : !t = ...`
            outside.append((end, end := found.end()))
        else:
            outside.append((end, found.start()))
            measures[found[1]], end = _written_out(code, found.end(), measures)
    vast = {name for name, (depth, length) in measures.items() if depth > MAX_NESTING or length > MAX_FILE_BYTES}
    # Those of locations may well be deep, but MLIR never follows them.
    used = without_locations(code) if vast else ""
    for use in (use for span in [*outside, (end, len(code))] for use in ALIAS.finditer(used, *span)):
        if use[0] in vast:
            limit = f"{MAX_NESTING} nested brackets" if measures[use[0]][0] > MAX_NESTING else _MOST_TEXT
            return _Refusal(use.start(), f"{use[0]}, with its aliases written out, is past the limit of {limit}")
    return None


def _written_out(code: str, start: int, measures: dict[str, tuple[int, int]]) -> tuple[tuple[int, int], int]:
    """The depth and length of the alias whose value starts here, and where that ends."""
    depth = deepest = length = 0
    end = len(code)
    for token in _IN_ALIAS.finditer(code, start):
        if not depth and (_ends_a_statement(code, token) or _ALIAS_DEFINITION.match(code, token.start())):
            end = token.start()
            break
        depth += (token[0] in "([{<") - (token[0] in ")]}>")
        inner_depth, inner_length = measures.get(token[0], (0, 0))
        deepest, length = max(deepest, depth + inner_depth), length + inner_length
    return (deepest, min(length + end - start, MAX_FILE_BYTES + 1)), end


def _ends_a_statement(code: str, token: re.Match[str]) -> bool:
    """A line may also break inside one, as before the type of `1 : i32`."""
    if token[0][0] != "\n":
        return False
    return not code.startswith(tuple(":=<["), token.end()) and _character_before(code, token.start()) not in ":=-"


def without_locations(text: str) -> str:
    """Blanks the `loc(...)` after each op and argument, so that MLIR locates them where they stand in this text."""
    if not _LOCATION.search(text):
        return text
    parts, done = [], 0
    for start, end in _trailing_locations(code_of(text)):
        # Columns count bytes.
        parts += [text[done:start], "\n".join(" " * len(line.encode()) for line in text[start:end].split("\n"))]
        done = end
    return "".join([*parts, text[done:]])


def _trailing_locations(code: str) -> list[tuple[int, int]]:
    spans: list[tuple[int, int]] = []
    opened: list[str] = []
    start = 0
    for found in _BRACKET_OR_LOCATION.finditer(code):
        token = found[0]
        if token[0] == "l":
            # One that is an attribute, or part of one, is the program's data.
            trails = "<" not in opened and "loc" not in opened and _character_before(code, found.start()) not in "=[(,:"
            opened.append("loc" if trails else "(")
            start = found.start() if trails else start
        elif token in ("(", "[", "{", "<"):
            opened.append(token)
        elif token == ">" and opened[-1:] == ["<"]:
            opened.pop()
        elif token in (")", "]", "}"):
            while opened[-1:] == ["<"]:  # it was a comparison
                opened.pop()
            if opened and opened.pop() == "loc":
                spans.append((start, found.end()))
    return spans


def _character_before(code: str, offset: int) -> str:
    while offset and code[offset - 1].isspace():
        offset -= 1
    return code[offset - 1 : offset]
