"""Constants of `i1` in hex. MLIR 22 packs eight to a byte, and later versions one, but all read literals alike."""

import math
import re

import numpy as np

from .errors import InputError
from .scanning import code_of, place_of
from .source import Source
from .type_text import TYPE_HEAD, without_aliases

_HEX = re.compile(rf'dense\s*<\s*"( +)"\s*>\s*(?::\s*({TYPE_HEAD}))?')
_GLOBAL_TYPE = re.compile(rf"memref\.global[^:=]*:\s*({TYPE_HEAD})(?:(?!memref\.global).)*=\s*\Z", re.DOTALL)
_SPARSE_HEX = re.compile(rf'sparse\s*<[^<>]*,\s*" +"\s*>\s*:\s*({TYPE_HEAD})')
_OF_BOOLEANS = re.compile(r"\w+<((?:\[?\d+\]?x)*)[su]?i1")
_LONGEST_TYPE = 1000


def with_booleans_spelled_out(text: str) -> str:
    if "0x" not in text or not re.search(r"i1\b", text):
        return text
    code = code_of(text)
    parts, done = [], 0
    for found in _HEX.finditer(code):
        # A `memref.global` states its type before its value.
        before = _GLOBAL_TYPE.search(code[max(found.start() - _LONGEST_TYPE, 0) : found.start()])
        shape = _shape_of_booleans(found[2] or (before[1] if before else ""), code)
        if shape is not None and (literal := _literal(text[slice(*found.span(1))], shape)):
            parts += [text[done : found.start(1) - 1], literal]
            done = found.end(1) + 1
    return "".join([*parts, text[done:]])


def check_sparse_booleans(source: Source) -> None:
    if "sparse" in source.text and "0x" in source.text:
        code = code_of(source.text)
        for found in _SPARSE_HEX.finditer(code):
            if _shape_of_booleans(found[1], code) is not None:
                cause = "versions of MLIR read a sparse constant of i1 in hex differently; write its values as literals"
                raise InputError(place_of(source, found.start()), cause)


def _shape_of_booleans(type: str, code: str) -> list[int] | None:
    """`type` goes as far as its element type."""
    found = _OF_BOOLEANS.fullmatch(without_aliases(type, code))
    return list(map(int, re.findall(r"\d+", found[1]))) if found else None


def _literal(digits: str, shape: list[int]) -> str | None:
    """The number of bytes tells the two layouts apart. One byte is read as MLIR 22 does: later ones never print it."""
    if not re.fullmatch(r"0x(?:[0-9A-Fa-f]{2})+", digits):
        return None
    data, count = np.frombuffer(bytes.fromhex(digits[2:]), np.uint8), math.prod(shape)
    if data.size == 1 and data[0] in (0, 255):
        return "true" if data[0] else "false"
    if data.size == (count + 7) // 8:
        data = np.unpackbits(data, count=count, bitorder="little")
    if data.size != count:
        return None
    return str((data != 0).reshape(shape).tolist()).lower()
