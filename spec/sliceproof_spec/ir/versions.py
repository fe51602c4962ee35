"""Older versions of MLIR: bringing their generic form up to date, and recognizing their custom syntax."""

import re

from .errors import InputError
from .source import Source

_RENAMED = {
    "bufferization.to_memref": "bufferization.to_buffer",
    "tensor.pack": "linalg.pack",
    "tensor.unpack": "linalg.unpack",
    "vector.splat": "vector.broadcast",
}
_TRANSPOSED = {
    "matmul_transpose_a": ("mnk", "km", "kn", "mn"),
    "matmul_transpose_b": ("mnk", "mk", "nk", "mn"),
    "batch_matmul_transpose_a": ("bmnk", "bkm", "bkn", "bmn"),
    "batch_matmul_transpose_b": ("bmnk", "bmk", "bnk", "bmn"),
}
"""The loops, and those that index each operand."""
_REMOVED = ("linalg.elemwise_unary", "linalg.elemwise_binary", "vector.extractelement", "vector.insertelement")
_OLD_NAMES = "|".join(map(re.escape, [*_RENAMED, *(f"linalg.{name}" for name in _TRANSPOSED), *_REMOVED]))
_OLD_MESSAGE = re.compile(rf"'({_OLD_NAMES})'|match the arity of mapper")
_OLD_TO_TENSOR = re.compile(r"bufferization\.to_tensor [^:]*:\s*(?!.*\bto\b)")

_MAP = re.compile(r'("linalg\.map"\(([^)]*)\) \(\{\s*\^\w+)(?:\((.*)\))?:[ \t]*$', re.MULTILINE)
_ELEMENTWISE = re.compile(r'"linalg\.elemwise_(?:un|bin)ary"(\([^)]*\)) <\{.*(operandSegmentSizes = [^>]*>)\}>')
_TYPES = re.compile(r"\n\s*\}\).*? : \((.*)\) ->")
_TYPE = re.compile(r"(?:^|, )(?:(?:tensor|memref)<((?:[\d?]+x)*)(\w+(?:<\w+>)?)|(?:[fi]|bf|[su]i)\d\w*|index)")
_TRANSFORM = re.compile(
    r'^( *)(?:%[^"\n]* = )?"transform\.(?:.*\(\{\n(?>(?:(?!\1\}\)).*\n)*)\1\}\))?.*$',
    re.MULTILINE,
)

_NOT_IN_EVERY_VERSION = re.compile(
    r"unregistered operation|requires attribute|operand count .* does not match|non-zero-bitwidth"
    r"|'affine\.for' op expected step to be a positive|'\w+\.collapse_shape' op number of elements must be preserved"
    r"|'\w+\.expand_shape' op (incorrect number of dynamic sizes|invalid output shape)"
)
"""Those past the first three are where our verifier rejects mutants of valid programs that MLIR 22's accepts."""
_NO_SUCH_SYMBOL = re.compile(r"op '([^']*)' does not reference a valid")

REMEDY = (
    "this is the syntax of an older MLIR, such as 19; give `check` that version's program, as in "
    "`--using mlir-opt-19`, or convert the file with `mlir-opt-19 --mlir-print-op-generic`"
)


def is_old_syntax(error: InputError, source: Source) -> bool:
    lines = source.text.split("\n", error.location.line)[: error.location.line]
    # A missing token is reported on its line, or at the start of the next.
    lacks_type = error.cause.endswith("expected 'to'") and any(map(_OLD_TO_TENSOR.search, lines[-2:]))
    return lacks_type or bool(_OLD_MESSAGE.search(error.cause))


def may_be_of_another_version(error: InputError, source: Source) -> bool:
    """Whether another MLIR may accept what the verifier objects to."""
    # An op that our MLIR does not know, such as `async.execute`, hides the symbols around it.
    symbol = _NO_SUCH_SYMBOL.search(error.cause)
    name = re.escape(symbol[1]) if symbol else None
    is_hidden = name and re.search(rf'\.(func|global)[ \w"]* @{name}\b|sym_name = "{name}"', source.text)
    return bool(is_hidden or _NOT_IN_EVERY_VERSION.search(error.cause))


def upgraded(text: str) -> str:
    """Generic form as MLIR 19 to 21 print it, in the terms of ours. Each op keeps its line and column."""
    for old, new in _RENAMED.items():
        text = text.replace(f'"{old}"(', f'"{new}"(')
    for old, (loops, *operands) in _TRANSPOSED.items():
        maps = ", ".join(f"affine_map<({', '.join(loops)}) -> ({', '.join(operand)})>" for operand in operands)
        new = old[: -len("_transpose_a")]
        text = re.sub(rf'"linalg\.{old}"(\([^)]*\) <\{{)', rf'"linalg.{new}"\1indexing_maps = [{maps}], ', text)
    return _ELEMENTWISE.sub(_as_generic, _MAP.sub(_with_init_argument, text))


def _operand_types(head: re.Match[str]) -> list[tuple[str, str]]:
    """The sizes and the element type of each operand, which are printed after the op's region."""
    types = _TYPES.search(head.string, head.end())
    return _TYPE.findall(types[1]) if types else []


def _as_generic(head: re.Match[str]) -> str:
    ranks = [sizes.count("x") for sizes, _ in _operand_types(head)]
    loops = [f"d{dim}" for dim in range(max(ranks, default=0))]
    maps = ", ".join(f"affine_map<({', '.join(loops)}) -> ({', '.join(loops[:rank])})>" for rank in ranks)
    kinds = ", ".join("#linalg.iterator_type<parallel>" for _ in loops)
    return f'"linalg.generic"{head[1]} <{{indexing_maps = [{maps}], iterator_types = [{kinds}], {head[2]}}}>'


def _with_init_argument(head: re.Match[str]) -> str:
    """The body of a `linalg.map` now takes an element of the init too."""
    arguments, types = head[3] or "", _operand_types(head)
    if not types or len(re.findall(r"%[\w$.-]+:", arguments)) != head[2].count("%") - 1:
        return head[0]
    return f"{head[1]}({arguments}{', ' if arguments else ''}%init.{head.start()}: {types[-1][1]}):"


def without_transform_scripts(printed: str) -> str:
    """They change with each version, and are no part of the program. The text is generic form as MLIR indents it."""
    kept = _TRANSFORM.sub("", printed)
    # A module that is left empty still needs its block.
    return re.sub(r'("builtin\.module"\(\)[^\n]*\(\{)(\s*\}\))', r"\1^bb0:\2", kept)
