"""Changes to a module that no pair of its functions accounts for."""

from collections.abc import Hashable, Iterator
from functools import partial

from sliceproof_spec import ir
from sliceproof_spec.refinement.attributes import unread_around

from ..results import Result, Verdict


def unchecked(source: ir.Module, target: ir.Module) -> Result | None:
    unsupported = partial(Result, verdict=Verdict.UNSUPPORTED, file=source.source.name)
    olds, news, targets = _other_code(source), _other_code(target), target.functions
    if olds and list(map(_in_place, olds)) != list(map(_in_place, news)):
        reason = f"{olds[0].location}: {olds[0].name} is not a function, so what became of it is not checked"
        return unsupported(reason=reason, line=olds[0].location.line)
    for path, function in targets.items():
        if path.endswith(ir.TOP_LEVEL) and path not in source.functions:
            return unsupported(reason=f"{function.location}: only the target has ops outside a function")
    if "distinct" in source.source.text:
        pairs = [(function, targets[path]) for path, function in source.functions.items() if path in targets]
        for op in _sharing_otherwise([*pairs, *zip(olds, news)]):
            reason = f"{op.location}: the target does not share its distinct attributes as the source does"
            return unsupported(reason=reason, line=op.location.line)
    return None


def _in_place(op: ir.Op) -> Hashable:
    return op.generic_text, *unread_around(op), *(outer.attribute("sym_name") for outer in ir.ancestors(op))


def _sharing_otherwise(pairs: list[tuple[ir.Op, ir.Op]]) -> Iterator[ir.Op]:
    """Each of two functions may be right alone, though their ops no longer have one identity, or now do."""
    reached = [(ir.referenced(old), ir.referenced(new)) for old, new in pairs]
    holders = [pair for pair in reached if all("distinct[" in "".join(side.values()) for side in pair)]
    before, after = (ir.distinct_numbers([*pair[side]] for pair in holders) for side in (0, 1))
    for ((op, *_), _), old, new in zip(holders, before, after):
        if [*dict.fromkeys(old)] != [*dict.fromkeys(new)]:
            yield op


def _other_code(module: ir.Module) -> list[ir.Op]:
    """What is neither a function nor data that only functions use, nor only a container of those."""
    modules, code, data = list[ir.Op](), list[ir.Op](), list[ir.Op]()
    for op in _outside_functions(module.op):
        (modules if op.name.endswith(".module") else data if op.name == "memref.global" else code).append(op)
    texts = [op.generic_text for op in code] + [text for op in modules for text in op.attribute_texts.values()]
    named = {name for text in texts for name in ir.symbol_names(text)}
    return code + [op for op in data if not ir.is_private(op) or op.attribute("sym_name") in named]


def _outside_functions(op: ir.Op) -> Iterator[ir.Op]:
    if op.name != "func.func" and not op.name.startswith("transform."):
        yield op
    for block in op.blocks if op.name.endswith(".module") else ():
        for inner in block.ops:
            yield from _outside_functions(inner)
