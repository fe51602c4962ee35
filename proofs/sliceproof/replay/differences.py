"""Refinement on two concrete runs: the first check that fails, in the user's terms."""

from collections.abc import Hashable, Iterator, Sequence
from dataclasses import dataclass
from itertools import combinations, combinations_with_replacement, product, zip_longest

import numpy as np

from sliceproof_ref.interpreter import Allocation, Array, Effect, Execution, Observed, to_json
from sliceproof_spec import ir
from sliceproof_spec.ops.unknown import signature
from sliceproof_spec.refinement.attributes import has_unknown_meaning
from sliceproof_spec.refinement.ownership import makes_tensors
from sliceproof_spec.refinement.statement import Pair

from ..report.values import show_value


@dataclass(frozen=True)
class Difference:
    check: str
    message: str
    op: ir.Op | None = None
    """The op at fault, where the run itself shows it."""
    value: ir.Value | None = None
    """Otherwise, the target's value that is wrong."""
    numbers: tuple[Array, Array] | None = None
    """The two elements, if both are defined. Of complex numbers, a part that differs."""
    is_of_turns: bool = False
    """Whether the runs differ in which effects they have."""
    index: tuple[int, ...] = ()
    """Of the element that differs."""


def differences(pair: Pair, source: Execution, target: Execution) -> Iterator[Difference]:
    if target.fault:
        yield Difference("ub", f"the target has UB: {target.fault.reason}", target.fault.op)
        return
    yield from _effects(pair, source.effects, target.effects)
    olds, news = source.end.operands, target.end.operands
    for old, new, name, value in zip(source.results, target.results, olds, news):
        yield from of_elements(f"result {name.name}", old, new, value)
    if source.stop and source.stop.name != "cf.assert":
        return  # nobody looks at memory after an unknown op that does not return
    for number, old in source.buffers.items():
        argument = pair.source.body.arguments[number]
        yield from of_elements(argument.name, old, target.buffers[number], None, "memory")
    for symbol, old in source.globals.items():
        yield from of_elements(symbol, old, target.globals[symbol], None, "memory")
    yield from _aliasing(olds, source.results, target.results, target.end)
    yield from _returned_overlaps(olds, source.results, target.results, target.end)
    for old, new, name, value in zip(source.results, target.results, olds, news):
        yield from _escape(pair, name, old, new, value)
        yield from _alignment(f"result {name.name}", name, old, new, value.op)
    if not (source.stop or target.stop):
        yield from _merged_allocations(olds, source.results, target.results, target.end)
        yield from _leaks(pair, source, target)


def of_shapes(
    label: str, old: Sequence[int], new: Sequence[int], value: ir.Value | None, check: str | None = None
) -> Difference:
    shapes = f"{list(old)} in the source, but {list(new)} in the target"
    return Difference(check or "shape", f"{label} has the shape {shapes}", value=value)


def of_elements(
    label: str,
    old: Observed,
    new: Observed,
    value: ir.Value | None,
    check: str | None = None,
    indices: Sequence[Sequence[int]] = (),
) -> Iterator[Difference]:
    """With `indices`, the two are lists of just those elements."""
    before, after = old.array, new.array
    if before.data.shape != after.data.shape:
        yield of_shapes(label, before.data.shape, after.data.shape, value, check)
        return
    parts = list(zip(before.parts, after.parts))
    changes = [before.defined & after.defined & ~was.same(now) for was, now in parts]
    found = [("value", changed, part) for part, changed in enumerate(changes)]
    found.append(("definedness", before.defined & ~after.defined, 0))
    for part, changed in enumerate(changes):
        if parts[part][0].element.kind == "float" and changed.any():  # a loose op may excuse the first, if it is small
            with np.errstate(all="ignore"):
                was, now = (each.data.astype(float) for each in parts[part])
                found.append(("value", np.where(changed, abs(was - now) / (1 + abs(now)), 0), part))
    for kind, wrong, part in found:
        if not wrong.any():
            continue
        at = tuple(map(int, np.unravel_index(np.argmax(wrong), np.shape(wrong))))
        index = tuple(indices[at[0]]) if indices else at
        first, second = (Array(a.element, np.asarray(a.data[at]), np.asarray(a.defined[at])) for a in (before, after))
        shown = [show_value(to_json(element, element.element)) for element in (first, second)]
        message = f"{label}{list(index) if index else ''} is {shown[0]} in the source, but {shown[1]} in the target"
        if kind == "value":
            numbers = first.parts[part], second.parts[part]
            yield Difference(check or kind, message, new.writer(at), value, numbers, index=index)
        else:
            cause = new.cause(at)
            message = f"may clobber: {message}" if cause and cause.clobber else message
            yield Difference(check or kind, message, cause.op if cause else new.writer(at), value, index=index)


def effect_key(effect: Effect) -> Hashable:
    if effect.name == "cf.assert":
        return effect.name
    return signature(effect.op, [argument.array.data.ndim for argument in effect.arguments])


def _effects(pair: Pair, olds: Sequence[Effect], news: Sequence[Effect]) -> Iterator[Difference]:
    for number, (old, new) in enumerate(zip_longest(olds, news), 1):
        if old is None or new is None or effect_key(old) != effect_key(new):
            op = new.op if new else ir.return_of(pair.target)
            yield Difference("effects", f"effect {number} {_how_turns_differ(old, new)}", op, is_of_turns=True)
            return
        for name, value, before, after in zip(old.op.operands, new.op.operands, old.arguments, new.arguments):
            yield from of_elements(f"{old.name}'s operand {name.name}", before, after, value, "effects")
            yield from _alignment(f"{old.name}'s operand {name.name}", name, before, after, new.op)
        for symbol in () if has_unknown_meaning(old.op) else old.globals.keys() & new.globals.keys():
            yield from of_elements(
                f"at {old.name}, {symbol}", old.globals[symbol], new.globals[symbol], None, "effects"
            )
        yield from _aliasing(old.op.operands, old.arguments, new.arguments, new.op)
        yield from _written_overlaps(old, new)


def _how_turns_differ(old: Effect | None, new: Effect | None) -> str:
    def describe(effect: Effect | None) -> str:
        name = "missing" if effect is None else "a failed cf.assert" if effect.name == "cf.assert" else effect.name
        return f"{name} ({effect.op.location})" if effect else name

    def details(op: ir.Op) -> str:
        types = (", ".join(str(value.type) for value in values) for values in (op.operands, op.results))
        attributes = ", ".join(f"{name} = {text}" for name, text in op.attribute_texts.items() if name != "callee")
        return "the type ({}) -> ({})".format(*types) + (f" and {{{attributes}}}" if attributes else "")

    if old and new and old.name == new.name:
        ranks = ([argument.array.data.ndim for argument in effect.arguments] for effect in (old, new))
        was, now = details(old.op), details(new.op)
        was, now = (was, now) if was != now else (f"operands of the ranks {each}" for each in ranks)
        return f"is {describe(old)}, with {was} in the source, but with {now} in the target"
    return f"is {describe(old)} in the source, but {describe(new)} in the target"


def _sharing(first: Observed, second: Observed) -> list[int]:
    """For each element of the first, the first element of the second in the same cell, or -1."""
    ours, theirs = first.cells(), second.cells()
    if not ours or not theirs or ours[0] != theirs[0]:
        return [-1] * first.array.data.size
    positions = {cell: position for position, cell in reversed(list(enumerate(theirs[1].ravel().tolist())))}
    return [positions.get(cell, -1) for cell in ours[1].ravel().tolist()]


def _aliasing(
    names: Sequence[ir.Value], olds: Sequence[Observed], news: Sequence[Observed], op: ir.Op
) -> Iterator[Difference]:
    views = [each for each in zip(names, olds, news) if ir.is_memref(each[0].type)]
    for (a, old_a, new_a), (b, old_b, new_b) in combinations_with_replacement(views, 2):
        if _sharing(old_a, old_b) != _sharing(new_a, new_b):
            yield Difference("aliasing", f"{a.name} and {b.name} do not share cells as they do in the source", op)


def _written_overlaps(old: Effect, new: Effect) -> Iterator[Difference]:
    names = old.op.operands
    operands = enumerate(zip(new.arguments, ir.accesses(new.op)))
    writers = [n for n, (seen, access) in operands if access.writes and (seen.loan is None or seen.loan.writable)]
    for written, other in _new_overlaps(old.arguments, new.arguments, writers):
        overlap = f"operand {written}, {names[written].name}, which shares cells with operand {other}"
        yield Difference("effects", f"{old.name} may write its {overlap} in the target", new.op)


def _returned_overlaps(
    names: Sequence[ir.Value], olds: Sequence[Observed], news: Sequence[Observed], op: ir.Op
) -> Iterator[Difference]:
    writers = [n for n, (name, new) in enumerate(zip(names, news)) if ir.is_memref(name.type) and not new.is_read_only]
    for written, other in _new_overlaps(olds, news, writers):
        where = f"cells of result {names[written].name} in the target, and not in the source"
        prefix = "may clobber: " if news[other].loan else ""
        yield Difference("aliasing", f"{prefix}result {names[other].name} lives in {where}", op)


def _new_overlaps(
    olds: Sequence[Observed], news: Sequence[Observed], writers: Sequence[int]
) -> Iterator[tuple[int, int]]:
    for written, other in product(writers, range(len(news))):
        loan = news[written].loan
        if written != other and (loan is None or loan is not news[other].loan):
            before, after = (_sharing(side[written], side[other]) for side in (olds, news))
            if any(now not in (-1, was) for was, now in zip(before, after)):
                yield written, other


def _escape(pair: Pair, name: ir.Value, old: Observed, new: Observed, value: ir.Value) -> Iterator[Difference]:
    arguments = pair.source.body.arguments
    if ir.is_memref(name.type) and old.array.data.size and new.is_read_only and not old.is_read_only:
        yield Difference("escape", f"result {name.name} is read-only in the target, and not in the source", value.op)
    ours, theirs = new.cells(), old.cells()
    if (ours and theirs and ours[0] == theirs[0] and np.array_equal(ours[1], theirs[1])) or not old.array.data.size:
        return
    for cells, side, other in [(ours, "target", "source"), (ir.is_memref(name.type) and theirs, "source", "target")]:
        if cells and (owner := _visible_name(arguments, cells[0])):
            where = f"cells of {owner} in the {side}, and not in the {other}"
            prefix = "" if ir.is_memref(value.type) else "may clobber: "
            yield Difference("escape", f"{prefix}result {name.name} lives in {where}", value.op)


def _visible_name(arguments: Sequence[ir.Value], buffer: Hashable) -> str | None:
    if isinstance(buffer, int):
        return arguments[buffer].name if ir.is_memref(arguments[buffer].type) else None
    return buffer if isinstance(buffer, str) and buffer.startswith("@") else None


def _alignment(label: str, name: ir.Value, old: Observed, new: Observed, op: ir.Op | None) -> Iterator[Difference]:
    makers = [seen.buffer and seen.buffer.allocator for seen in (old, new)]
    was, now = (ir.alignment(maker) if maker else 1 for maker in makers)
    if ir.is_memref(name.type) and makers[1] and max(now, old.array.element.byte_count) < was:
        message = f"{label} is aligned to {was} bytes in the source, which the target does not promise"
        yield Difference("alignment", message, makers[1] or op)


def _merged_allocations(
    names: Sequence[ir.Value], olds: Sequence[Observed], news: Sequence[Observed], op: ir.Op
) -> Iterator[Difference]:
    def is_on_heap(seen: Observed) -> bool:
        return bool(seen.buffer and seen.buffer.allocator and seen.buffer.allocator.name == "memref.alloc")

    owned = [each for each in zip(names, olds, news) if ir.is_memref(each[0].type) and is_on_heap(each[1])]
    for (a, old_a, new_a), (b, old_b, new_b) in combinations(owned, 2):
        was, now = ("one allocation" if x.buffer is y.buffer else "two" for x, y in ((old_a, old_b), (new_a, new_b)))
        if was != now:
            counts = f"{was.replace('two', 'two allocations')} in the source, but in {now} in the target"
            yield Difference(
                "ownership", f"the results {a.name} and {b.name}, which the caller frees, are in {counts}", op
            )


def _leaks(pair: Pair, source: Execution, target: Execution) -> Iterator[Difference]:
    def fates(run: Execution, like: ir.ShapedType | None) -> tuple[list[Allocation], list[Allocation]]:
        made = [
            each
            for each in run.allocations
            if not like or (each.type.element, each.type.shape) == (like.element, like.shape)
        ]
        kept = [each for each in made if not each.is_freed]
        returned = [result.buffer for result in run.results]
        return [each for each in made if each.is_freed], [each for each in kept if each.buffer not in returned]

    has_tensors = makes_tensors(pair.source)
    types: list[ir.ShapedType | None] = [*dict.fromkeys(each.type for each in source.allocations if each.is_freed)]
    # Beside tensors, a leak of another type may be a buffer that stands for one of them.
    if not has_tensors and any(op.name == "memref.dealloc" for op in ir.reachable_ops(pair.source)):
        types.append(None)
    for type in types:
        (freed, leaked), (now_freed, now_leaked) = fates(source, type), fates(target, type)
        if len(now_leaked) > len(leaked) and (len(now_freed) < len(freed) or not has_tensors):
            leak = now_leaked[-1]
            yield Difference("ownership", f"the target leaks a {leak.type}, which the source does not", leak.op)
