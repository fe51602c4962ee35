"""Only MLIR 22 and earlier let an `expand_shape` give a number for a dynamic size, or an operand for a static one."""

import re
from collections.abc import Iterator

from .scanning import code_of
from .type_text import TYPE_HEAD, without_aliases
from .types import DYNAMIC

_RESULT = r"(?P<result>(?:%[\w$.-]+\s*=\s*)?)"
_CUSTOM = re.compile(
    rf"{_RESULT}(?:tensor|memref)\.expand_shape\b[^:]*?output_shape\s*\[(?P<sizes>[^\]]*)\]"
    rf"(?s:.*?)\binto\s*(?P<type>{TYPE_HEAD})"
)
_GENERIC = re.compile(
    rf'{_RESULT}"(?:tensor|memref)\.expand_shape"\((?P<operands>[^)]*)\)'
    r".*?static_output_shape = array<i64(?P<sizes>[^>]*)>"
    rf".*?:\s*\(.*?(?P<indices>(?:\s*,\s*index)*)\s*\)\s*->\s*(?P<type>{TYPE_HEAD})",
    re.DOTALL,
)
_Edit = tuple[tuple[int, int], str]


def with_output_shapes_as_typed(text: str) -> str:
    """Each such size is written as the result's type has it. Lines keep their numbers."""
    code = code_of(text)
    edits = [edit for found in (*_CUSTOM.finditer(code), *_GENERIC.finditer(text)) for edit in _edits(found, code)]
    for (start, stop), replacement in sorted(edits, reverse=True):
        text = text[:start] + replacement + "\n" * text.count("\n", start, stop) + text[stop:]
    return text


def _edits(found: re.Match[str], code: str) -> Iterator[_Edit]:
    is_generic = found.re is _GENERIC
    sizes = re.findall(r"[^\s,:]+", found["sizes"])
    source, *operands = re.findall(r"[^\s,]+", found["operands"]) or [""] if is_generic else [""]
    if sizes.count(str(DYNAMIC)) != len(operands):
        return
    sizes = [operands.pop(0) if size == str(DYNAMIC) else size for size in sizes]
    dims = re.findall(r"(?<=[<x])(\d+|\?)(?=x)", without_aliases(found["type"], code))
    if len(dims) != len(sizes) or all((dim == "?") == size.startswith("%") for dim, size in zip(dims, sizes)):
        return
    constants = ""
    for number, (dim, size) in enumerate(zip(dims, sizes)):
        if dim == "?" and not size.startswith("%"):
            sizes[number] = f"%size.{found.start()}.{number}"
            constants += f"{sizes[number]} = arith.constant {size} : index "
        elif dim != "?" and size.startswith("%"):
            # The operand must still be the type's size: dividing by whether it is makes anything else UB.
            name, sizes[number] = f"%size.{found.start()}.{number}", dim
            constants += f"{name} = arith.constant {dim} : index {name}.fits = arith.cmpi eq, {size}, {name} : index "
            constants += f"{name}.sure = arith.divui {name}.fits, {name}.fits : i1 "
    yield (found.start(), found.start()), constants
    if not is_generic:
        yield found.span("sizes"), ", ".join(sizes)
        return
    dynamic = [size for size in sizes if size.startswith("%")]
    yield found.span("operands"), ", ".join([source, *dynamic])
    yield found.span("sizes"), ": " + ", ".join(str(DYNAMIC) if size in dynamic else size for size in sizes)
    yield found.span("indices"), ", index" * len(dynamic)
