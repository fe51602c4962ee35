"""Aliases in an unregistered dialect's attributes and types, such as `#map` in `#acme.layout<#map>`.

The parser keeps what is between those brackets as text, so two would look equal whatever their aliases stood for.
"""

import re
from collections.abc import Callable, Iterator

from .properties import without_comments
from .scanning import ALIAS, alias_definitions, code_of, with_only_brackets

_OPENING = re.compile(r"[#!]([A-Za-z_][\w$]*+)[\w$.-]*+<")
_ANGLE = re.compile("[<>]")
_USE = re.compile(f"{ALIAS.pattern}(?!<)")


def with_aliases_written_out(text: str, is_registered: Callable[[str], bool], is_for_passes: bool = False) -> str:
    """Lines keep their numbers. No affine set can stand there, so one is quoted, or for a pass left as it is."""
    if all(map(is_registered, set(_OPENING.findall(text)))):
        return text
    code = with_only_brackets(code_of(text))
    spans, values = alias_definitions(code), dict[str, str]()
    uses = [use for body in _bodies(code, is_registered) for use in _USE.finditer(code, *body) if use[0] in spans]
    needed = {use[0] for use in uses}
    for name in reversed(spans):  # an alias uses only earlier ones
        needed.update(_USE.findall(code, *spans[name]) if name in needed else ())
    for name in (name for name in spans if name in needed):
        value = without_comments(text, code, *spans[name]).strip()
        if not code.startswith("affine_set", spans[name][0]):
            values[name] = _replaced(value, list(_USE.finditer(code_of(value))), values)
        elif not is_for_passes:
            values[name] = f'"{value}"'
    return _replaced(text, uses, values)


def _bodies(code: str, is_registered: Callable[[str], bool]) -> Iterator[tuple[int, int]]:
    end = 0
    while found := _OPENING.search(code, end):
        end, depth = found.end(), 0 if is_registered(found[1]) else 1
        while depth and (angle := _ANGLE.search(code, end)):
            end, depth = angle.end(), depth + (1 if angle[0] == "<" else -1)
        yield found.end(), end


def _replaced(text: str, uses: list[re.Match[str]], values: dict[str, str]) -> str:
    parts, done = [], 0
    for use in uses:
        parts += [text[done : use.start()], values.get(use[0], use[0])]
        done = use.end()
    return "".join([*parts, text[done:]])
