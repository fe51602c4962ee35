"""What a proof about two functions takes on trust, and what keeps them from having one."""

from collections.abc import Callable, Hashable, Iterable, Iterator, Sequence

import numpy as np

from .. import ir
from ..ops import SEMANTICS
from .attributes import assumptions_about, unread_in


def is_supported(op: ir.Op) -> bool:
    """Whether its meaning is ours, rather than an unknown function of its operands and of all its attributes."""
    if op.name in SEMANTICS or op.name in op.module.plugged.encodings:
        return op.is_registered
    return op.is_registered and (op.name in ir.TERMINATORS or bool(op.name.startswith("linalg.") and op.blocks))


def premises(source: ir.Op, target: ir.Op) -> list[str]:
    """The assumptions that the programs show. Raises `Unsupported` if they differ in what is not supported."""
    olds, news = map(ir.reachable_ops, (source, target))
    before, after = (
        unread_in(function, filter(is_supported, ops)) for function, ops in ((source, olds), (target, news))
    )
    # A call that is dropped takes its declaration's attributes along. The effects then differ anyway.
    called = {op.attribute("callee") for op in news if op.name == "func.call"}
    dropped = {each.op for each in before if each.op.name == "func.func" and not each.op.blocks}
    dropped = {function for function in dropped if function.attribute("sym_name") not in called}
    unread = assumptions_about([each for each in before if each.op not in dropped], after)
    for function in filter(ir.has_distinct_attributes, (source, target)):
        raise ir.Unsupported(function.location, "more than one distinct attribute is not supported")
    for function in (op for op in (*olds, *news) if op.name == "func.func" != op.full_name and ir.captures(op)):
        raise ir.Unsupported(function.location, "a function that uses values from outside it is not supported")
    _require_same_interface(source, target)
    _require_same_symbols(olds, news)
    _require_atomics_kept(olds, news)
    _require_payload_calls_kept(olds, news)
    return [
        "index arithmetic does not overflow in the source, nor in the target on inputs beyond ordinary size",
        *_about_arguments(source, target, olds + news),
        *_about_memory(source, target, olds, news),
        *_about_lowering(olds, news),
        *unread,
    ]


def _require_same_interface(source: ir.Op, target: ir.Op) -> None:
    """The target may not ask more of its callers."""
    if ir.is_private(target) and not ir.is_private(source):
        raise ir.Unsupported(target.location, "the target has made a public function private")
    memrefs = sum(ir.is_memref(argument.type) for argument in target.body.arguments)
    has_rivals = memrefs > 1 or ir.Global.used_by(target) or any(map(ir.is_unknown, ir.reachable_ops(target)))
    for old, new in zip(source.body.arguments, target.body.arguments):
        if ir.is_noalias(new) and not ir.is_noalias(old) and has_rivals:
            raise ir.Unsupported(target.location, f"only the target promises llvm.noalias of {old.name}")
        if ir.is_tensor(new.type) and ir.is_writable_argument(new) and not ir.is_writable_argument(old):
            raise ir.Unsupported(target.location, f"only the target lets a bufferizer overwrite {old.name}")


def _require_same_symbols(olds: Sequence[ir.Op], news: Sequence[ir.Op]) -> None:
    """An op that we do not model may depend on all there is to a symbol that it names."""

    def named(ops: Sequence[ir.Op]) -> Iterator[tuple[ir.Op, str, Hashable]]:
        for op in (op for op in ops if op.name != "func.func" and not is_supported(op)):
            for name in ir.symbol_names(op.generic_text):
                symbol = ir.lookup_outward(op, name)
                yield op, name, symbol and ir.definition(symbol)

    before = {name: definition for _, name, definition in named(olds)}
    for op, name, definition in named(news):
        if before.get(name, definition) != definition:
            raise ir.Unsupported(op.location, f"{op.name} is not supported, and names @{name}, which has changed")


def _require_atomics_kept(olds: Sequence[ir.Op], news: Sequence[ir.Op]) -> None:
    """To one thread, a load and a store would do as well."""
    before, after = ([op for op in ops if op.name.endswith("atomic_rmw")] for ops in (olds, news))
    if len(after) < len(before):
        raise ir.Unsupported(before[0].location, "the target has fewer atomic updates, and other threads could tell")


def _require_payload_calls_kept(olds: Sequence[ir.Op], news: Sequence[ir.Op]) -> None:
    """Such a callee is taken to have no effect. That is too much to assume if one program never calls it."""

    def called(ops: Iterable[ir.Op]) -> dict[str, ir.Op]:
        calls = (op for op in ops if op.name == "func.call" and ir.is_unknown(op))
        return {op.attribute("callee"): op for op in calls}

    before, after = called(olds), called(news)
    payloads = (op for op in (*olds, *news) if op.name.startswith(("linalg.", "tensor.")) and op.blocks)
    for name, op in called(each for payload in payloads for each in ir.reachable_ops(payload)).items():
        if not (name in before and name in after):
            raise ir.Unsupported(op.location, f"only one program calls @{name}, in a payload, and it may have effects")


def _about_arguments(source: ir.Op, target: ir.Op, ops: Sequence[ir.Op]) -> Iterator[str]:
    memrefs = [argument for argument in source.body.arguments if ir.is_memref(argument.type)]
    elements = [argument.shaped_type.element for argument in memrefs if not ir.is_noalias(argument)]
    if any(isinstance(argument.type, ir.ScalarType) for argument in source.body.arguments):
        yield "scalar arguments are defined"
    if len(set(elements)) < len(elements):
        yield "two memref arguments are the same view, or do not overlap"
    if len(set(elements)) > 1:
        yield "memref arguments of different element types do not overlap"
    if len(memrefs) > max(len(elements), 1):
        yield "an llvm.noalias argument overlaps no other"
    types = [argument.shaped_type for argument in target.body.arguments if ir.is_memref(argument.type)]
    if any(type.layout or type.shape is None for type in types):
        yield "no argument's layout takes two indices to one cell"
    if len(types) > max(len(memrefs), 1):
        yield "a memref that stands for a tensor argument is a buffer of its own"
    if any(op.name == "memref.get_global" and ir.Global.of(op).is_input for op in ops):
        yield "no argument overlaps a global"


def _about_memory(source: ir.Op, target: ir.Op, olds: Sequence[ir.Op], news: Sequence[ir.Op]) -> Iterator[str]:
    makers = [op for op in (*olds, *news) if op.name.startswith(("memref.", "bufferization."))]
    values = [*source.body.arguments, *target.body.arguments, *(result for op in makers for result in op.results)]
    if any(ir.is_memref(value.type) and value.shaped_type.annotation for value in values) or any(
        op.attribute("memory_space") is not None for op in makers
    ):
        yield "all memory spaces behave alike, and every op and thread can reach them"
    if any(op.name == "memref.alloca" for op in news):
        yield "the stack has room for every memref.alloca"
    if any(op.name in ("memref.alloc", "bufferization.clone") for op in news):
        yield "the heap has room for every allocation"


def _collapses_dynamic_strided(op: ir.Op) -> bool:
    type = op.operands[0].type
    return isinstance(type, ir.ShapedType) and bool(type.layout) and None in type.dims


def _masks_float_extreme(op: ir.Op) -> bool:
    return bool(ir.Masking.of(op)) and ir.combining_kind(op) in ("maximumf", "minimumf")


_MISLOWERED: dict[str, Callable[[ir.Op], bool]] = {
    **dict.fromkeys(("arith.maximumf", "arith.minimumf", "index.ceildivs", "math.clampf"), lambda _: True),
    "memref.collapse_shape": _collapses_dynamic_strided,
    **dict.fromkeys(("vector.multi_reduction", "vector.reduction"), _masks_float_extreme),
}
"""The uses of ops that some pass of MLIR 22 lowers to other than what its documentation says."""


def _about_lowering(olds: Sequence[ir.Op], news: Sequence[ir.Op]) -> Iterator[str]:
    before, after = (
        {op.name for op in ops if op.name in _MISLOWERED and _MISLOWERED[op.name](op)} for ops in (olds, news)
    )
    for name in sorted(after - before):
        yield f"{name} is lowered as documented, which MLIR 22 does not always do"


def nans_may_differ(source: ir.Op, target: ir.Op) -> str | None:
    """Why a proof that takes all NaNs as one is not to be believed."""
    for op in ir.reachable_ops(target):
        has_numbers = all(ir.element_type(v.type).kind in ("integer", "float") for v in (*op.operands, *op.results))
        if op.name.endswith(".bitcast") and not (is_supported(op) and has_numbers and ir.scales_alike(op)):
            return f"{op.location}: {op.name} is not supported, and may tell one NaN from another"
    before = _nans(source)
    return (
        "the target has a NaN constant with other bits than the source's" if before and _nans(target) - before else None
    )


def _nans(function: ir.Op) -> set[bytes]:
    ops = (op for op in ir.reachable_ops(function) if op.name in ("arith.constant", "complex.constant"))
    constants = [(op.attribute("value"), ir.element_type(op.result.type)) for op in ops]
    constants += [(each.initial_value, each.type.element) for each in ir.Global.used_by(function) if each.type]
    for value, type in list(constants):
        if type.part and isinstance(value, tuple | np.ndarray):
            constants += [(part, type.part) for part in (value if isinstance(value, tuple) else ir.parts_of(value))]
    found: set[bytes] = set()
    for value, type in constants:
        if type.kind == "float" and isinstance(value, float | np.ndarray):
            numbers = ir.float_array(value, type)
            numbers = numbers.reshape(-1) if any(numbers.strides) else numbers.flat[:1]
            found |= {number.tobytes() for number in numbers[numbers != numbers]}
    return found
