"""When a target refines its source: a list of named checks, each on inputs where the source has no UB."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from itertools import combinations_with_replacement, product

from .. import ir
from ..model.trace import Effect, Observed
from ..model.values import Buffer, Place, share_cell
from ..model.world import refines_at_each_index, refines_at_some_index
from ..smt.logic import Bool, all_equal, all_of, any_of, equal, fresh_index, ite, negate, within
from .boundary import Input, Outcome, may_pass
from .ownership import alignment_is_lost, allocations_differ, keeps_freed_tensors, leaks


@dataclass(frozen=True, eq=False)
class Check:
    """`fails` is satisfiable exactly when the check can fail: its free indices are for the solver to choose."""

    name: str
    fails: Bool
    unsupported: ir.Op | None = None
    """Set if a failure would only show the limits of what we know of this op."""
    result: int | None = None
    """The one result that it is about."""


def checks(
    inputs: Sequence[Input],
    source: Outcome,
    target: Outcome,
    has_tensors: Sequence[bool] = (False, False),
    by_lanes: bool = False,
) -> Iterator[Check]:
    """`has_tensors` says of the source, then of the target, whether it makes tensors."""
    refines = refines_at_each_index if by_lanes else refines_at_some_index
    yield Check("ub", target.trace.has_ub)
    yield from _unsupported_ops_are_not_new(source, target)
    yield Check("effects", _effects_differ(source, target))
    for number, (old, new) in enumerate(zip(source.results, target.results, strict=True)):
        yield Check("shape", all_of(source.returns, negate(all_equal(old.tensor.shape, new.tensor.shape))))
        yield Check("value", all_of(source.returns, negate(refines(new.tensor, old.tensor))), result=number)
    for input in inputs:
        if input.view and input.view.places[-1].buffer.visible:
            final = [outcome.memory.load(input.view) for outcome in (target, source)]
            yield Check("memory", all_of(source.trace.has_returned, negate(refines_at_some_index(*final))))
    for differs in (_aliasing_differs, _tensor_moves_into_memref):
        yield Check("aliasing", all_of(source.returns, differs(source.results, target.results)))
    for old, new in zip(source.results, target.results):
        yield Check("escape", all_of(source.returns, _escapes(old, new)))
        yield Check("alignment", all_of(source.returns, alignment_is_lost(old, new)))
    yield Check("ownership", all_of(source.returns, allocations_differ(source.results, target.results)))
    yield Check("ownership", all_of(source.returns, leaks(source, target, has_tensors[0])))
    yield Check("ownership", has_tensors[1] and all_of(source.returns, keeps_freed_tensors(source, target)))


def _unsupported_ops_are_not_new(source: Outcome, target: Outcome) -> Iterator[Check]:
    """Such an op has no UB in the target if the source ran it on operands that these refine."""
    for when, op, key, arguments in target.trace.unsupported:
        precedents = (
            all_of(ran, *map(refines_at_some_index, arguments, earlier))
            for ran, _, other, earlier in source.trace.unsupported
            if other == key
        )
        yield Check("ub", all_of(when, negate(any_of(*precedents))), op)


def _effects_differ(source: Outcome, target: Outcome) -> Bool:
    olds, news = ([effect for effect in outcome.trace.effects if not effect.is_pure] for outcome in (source, target))
    counts_differ = negate(equal(source.trace.effect_count, target.trace.effect_count))
    differences = [ite(source.trace.has_returned, counts_differ, target.trace.has_returned)]
    for old in olds:
        for new in news:
            if (same_turn := all_of(old.when, new.when, equal(old.position, new.position))) is not False:
                differences.append(all_of(old.is_seen, same_turn, negate(_effect_refines(old, new))))
    return any_of(*differences)


def _effect_refines(old: Effect, new: Effect) -> Bool:
    if old.key != new.key or (new.unordered and not old.unordered) or old.globals.keys() != new.globals.keys():
        return False
    if not all(may_pass(before.type, after.type) for before, after in zip(old.op.operands, new.op.operands)):
        return False
    operands = list(zip(old.arguments, new.arguments))
    return all_of(
        *(refines_at_some_index(after.tensor, before.tensor) for before, after in operands),
        *(refines_at_some_index(new.globals[name][0], before) for name, (before, _) in old.globals.items()),
        *(negate(any_of(_layout_differs(*both), alignment_is_lost(*both))) for both in operands),
        negate(_aliasing_differs(old.arguments, new.arguments)),
        negate(_written_operand_overlaps(old, new)),
        negate(_global_operand_differs(operands)),
    )


def _layout_differs(old: Observed, new: Observed) -> Bool:
    """An unknown op can see offsets and strides. Those of a buffer that stands for a tensor were never fixed."""
    if not (old.view and new.view):
        return False
    is_fixed = any_of(*(p.when for p in old.places if p.buffer.visible or p.buffer.storage != "foreign"))
    return all_of(is_fixed, negate(all_equal(*((view.offset, *view.strides) for view in (old.view, new.view)))))


def _global_operand_differs(operands: Sequence[tuple[Observed, Observed]]) -> Bool:
    """An unknown op may reach a global by its name too, and so tell whether an operand is in it."""

    def is_in(operand: Observed, buffer: Buffer) -> Bool:
        return any_of(*(place.when for place in operand.places if place.buffer is buffer))

    return any_of(
        *(
            ite(is_in(old, place.buffer), negate(is_in(new, place.buffer)), is_in(new, place.buffer))
            for old, new in operands
            for place in (*old.places, *new.places)
            if place.buffer.storage == "global" and place.buffer.writable
        )
    )


def _aliasing_differs(olds: Sequence[Observed], news: Sequence[Observed]) -> Bool:
    """Memrefs that are handed out must share cells with each other just as the source's do."""
    differences = []
    views = [(old, new) for old, new in zip(olds, news) if old.view and len(old.tensor.shape) == len(new.tensor.shape)]
    for (old_a, new_a), (old_b, new_b) in combinations_with_replacement(views, 2):
        a, b = fresh_index(len(old_a.tensor.shape)), fresh_index(len(old_b.tensor.shape))
        before, after = share_cell(old_a.places, a, old_b.places, b), share_cell(new_a.places, a, new_b.places, b)
        inside = all_of(within(a, old_a.tensor.shape), within(b, old_b.tensor.shape))
        differences.append(all_of(inside, ite(before, negate(after), after)))
    return any_of(*differences)


def _tensor_moves_into_memref(olds: Sequence[Observed], news: Sequence[Observed]) -> Bool:
    """The caller may write a memref that it gets, so no other result may newly be there."""
    writers = {
        n: [place for place in new.places if place.buffer.writable] for n, new in enumerate(news) if olds[n].view
    }
    return _writers_overlap_anew(olds, news, writers)


def _written_operand_overlaps(old: Effect, new: Effect) -> Bool:
    writers = {
        number: operand.places if operand.view else operand.tensor.writable_places
        for number, (operand, access) in enumerate(zip(new.arguments, ir.accesses(new.op)))
        if access.writes
    }
    return _writers_overlap_anew(old.arguments, new.arguments, writers)


def _writers_overlap_anew(
    olds: Sequence[Observed], news: Sequence[Observed], writers: Mapping[int, Sequence[Place]]
) -> Bool:
    """Whether a value that may be written, in these places, shares a cell with another only in the target.

    Two tensors of one loan do not count, since a bufferizer sees that they alias.
    """
    overlaps = []
    for written, other in product(writers, range(len(news))):
        shapes = [olds[number].tensor.shape for number in (written, other)]
        if written == other or list(map(len, shapes)) != [len(news[n].tensor.shape) for n in (written, other)]:
            continue
        a, b = (fresh_index(len(shape)) for shape in shapes)
        pairs = product(writers[written], news[other].places)
        after = any_of(*(p.shares_cell(a, q, b) for p, q in pairs if p.loan is None or p.loan is not q.loan))
        before = after is not False and share_cell(olds[written].places, a, olds[other].places, b)
        overlaps.append(all_of(after, negate(before), *map(within, (a, b), shapes)))
    return any_of(*overlaps)


def _escapes(old: Observed, new: Observed) -> Bool:
    """A result is in the caller's buffers only where the source's is; a memref is in exactly the same cells.

    A memref that the caller could write stays writable.
    """
    if len(old.tensor.shape) != len(new.tensor.shape):
        return False
    index = fresh_index(len(old.tensor.shape))

    def is_unmatched(places: Sequence[Place], others: Sequence[Place]) -> Bool:
        visible = (place for place in places if place.buffer.visible)
        return any_of(*(all_of(place.when, negate(share_cell([place], index, others, index))) for place in visible))

    def is_read_only(result: Observed) -> Bool:
        return any_of(*(place.when for place in result.places if not place.buffer.writable))

    frozen = all_of(is_read_only(new), negate(is_read_only(old)))
    lost = bool(old.view) and any_of(is_unmatched(old.places, new.places), frozen)
    return all_of(within(index, old.tensor.shape), any_of(is_unmatched(new.places, old.places), lost))
