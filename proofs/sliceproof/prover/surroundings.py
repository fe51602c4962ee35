"""Changes to a module that no pair of its functions accounts for."""

from collections import defaultdict
from collections.abc import Hashable, Iterable, Iterator
from functools import partial

from sliceproof_spec import ir
from sliceproof_spec.refinement.attributes import unread_around

from ..results import Result, Verdict


def unchecked(source: ir.Module, target: ir.Module) -> Result | None:
    unsupported = partial(Result, verdict=Verdict.UNSUPPORTED, file=source.source.name)
    olds, news, targets = _other_code(source), _other_code(target), target.functions
    if olds and list(map(_in_place, olds)) != list(map(_in_place, news)):
        what = "is named outside the functions" if olds[0].name == "func.func" else "is not a function"
        reason = f"{olds[0].location}: {olds[0].name} {what}, so what became of it is not checked"
        return unsupported(reason=reason, line=olds[0].location.line)
    # A new symbol does nothing until something names it.
    for op in (op for op in news if not olds and op.attribute("sym_name") is None):
        return unsupported(reason=f"{op.location}: only the target has ops outside a function")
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
    text = op.attribute("sym_name") if _is_module(op) or _has_verdict(op) else op.generic_text
    return text, *unread_around(op), *(outer.attribute("sym_name") for outer in ir.ancestors(op))


def _sharing_otherwise(pairs: list[tuple[ir.Op, ir.Op]]) -> Iterator[ir.Op]:
    """Each of two functions may be right alone, though their ops no longer have one identity, or now do."""
    reached = [(ir.referenced(old), ir.referenced(new)) for old, new in pairs]
    holders = [pair for pair in reached if all("distinct[" in "".join(side.values()) for side in pair)]
    before, after = (ir.distinct_numbers([*pair[side]] for pair in holders) for side in (0, 1))
    for ((op, *_), _), old, new in zip(holders, before, after):
        if [*dict.fromkeys(old)] != [*dict.fromkeys(new)]:
            yield op


def _other_code(module: ir.Module) -> list[ir.Op]:
    """What is neither a function, nor data that only functions use, nor a module; and all that it names."""
    members = list(_members(module.op))
    symbols: defaultdict[str, list[ir.Op]] = defaultdict(list)
    for op in members:
        symbols[op.attribute("sym_name")].append(op)

    def named_in(texts: Iterable[str]) -> list[ir.Op]:
        return [op for text in texts for name in ir.symbol_names(text) for op in symbols[name]]

    def reached_from(op: ir.Op) -> list[ir.Op]:
        return list(_members(op)) if _is_module(op) else [] if _has_verdict(op) else named_in([op.generic_text])

    others = (op for op in members if not _is_module(op) and op.name != "func.func")
    code = [op for op in others if op.name != "memref.global" or not ir.is_private(op)]
    attributes = (text for op in filter(_is_module, members) for text in op.attribute_texts.values())
    return ir.closure([*code, *named_in(attributes)], reached_from)


def _is_module(op: ir.Op) -> bool:
    return op.name.endswith(".module")


def _has_verdict(op: ir.Op) -> bool:
    return op.name == "func.func" and bool(op.blocks)


def _members(op: ir.Op) -> Iterator[ir.Op]:
    if not op.name.startswith("transform."):
        yield op
    for block in op.blocks if _is_module(op) else ():
        for inner in block.ops:
            yield from _members(inner)
