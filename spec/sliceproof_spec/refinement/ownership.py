"""Who frees what: a target leaks no buffer that the source frees, and hands out buffers that are as good."""

from collections.abc import Callable, Hashable, Sequence
from itertools import combinations, product

from .. import ir
from ..model.embeddings import Base
from ..model.trace import Allocation, Observed
from ..smt.logic import Bool, Int, all_of, any_of, equal, ite, less, negate, nonempty
from .boundary import Outcome


def makes_tensors(function: ir.Op) -> bool:
    return any(ir.is_tensor(result.type) for op in ir.reachable_ops(function) for result in op.results)


def leaks(source: Outcome, target: Outcome, has_tensors: bool) -> Bool:
    """Whether the source frees buffers, and the target leaks more than it does.

    A pass may add and remove allocations, so they are counted: in all, by element type, and by whole type.
    Bufferization leaks those that it adds, so if the source `has_tensors`, the target must also free fewer.
    """
    if not any(each.buffer is None or each.buffer in source.memory.freed for each in source.trace.allocations):
        return False
    failures = []
    for kind_of in (lambda _: None, _element_of, _whole_type_of):
        for kind in dict.fromkeys(kind_of(each.type) for each in source.trace.allocations):
            (freed, leaked), (now_freed, now_leaked) = (_fates(run, kind_of, kind) for run in (source, target))
            is_at_stake = less(now_freed, freed) if has_tensors else kind is None or less(0, freed)
            failures.append(all_of(less(leaked, now_leaked), is_at_stake))
    return any_of(*failures)


def keeps_freed_tensors(source: Outcome, target: Outcome) -> Bool:
    """For a target that still makes tensors: whether it frees less than the source's `dealloc_tensor` ops do."""
    tensors = (ite(each.when, each.times, 0) for each in source.trace.allocations if each.buffer is None)
    return less(_fates(target, lambda _: None, None)[0], sum(tensors))


def _element_of(type: ir.ShapedType) -> Hashable:
    return type.element


def _whole_type_of(type: ir.ShapedType) -> Hashable:
    return type.element, type.shape


def _fates(run: Outcome, kind_of: Callable[[ir.ShapedType], Hashable], kind: Hashable) -> tuple[Int, Int]:
    """How many buffers of this kind the run frees, and how many it neither frees nor returns."""

    def is_freed(each: Allocation) -> Bool:
        return each.buffer is None or run.memory.freed.get(each.buffer, False)

    def is_leaked(each: Allocation) -> Bool:
        returned = (place.when for result in run.results for place in result.places if place.buffer is each.buffer)
        return negate(any_of(is_freed(each), *returned))

    made = [each for each in run.trace.allocations if kind_of(each.type) == kind]
    freed, leaked = (
        sum(ite(all_of(each.when, has(each)), each.times, 0) for each in made) for has in (is_freed, is_leaked)
    )
    return freed, leaked


def allocations_differ(olds: Sequence[Observed], news: Sequence[Observed]) -> Bool:
    """The caller frees the allocations that it gets, so each memref is in one, and in another's, as in the source."""

    def on_heap(result: Observed) -> Bool:
        return any_of(*(place.when for place in result.places if place.buffer.storage == "heap"))

    def together(first: Observed, second: Observed) -> Bool:
        pairs = product(first.places, second.places)
        return any_of(*(all_of(one.when, other.when) for one, other in pairs if one.buffer is other.buffer))

    def has_no_cell(result: Observed) -> Bool:
        bases = (place for place in result.places if isinstance(place.cells, Base))
        return any_of(*(all_of(place.when, negate(nonempty(place.buffer.shape))) for place in bases))

    views = [(old, new) for old, new in zip(olds, news) if old.view]
    failures = [all_of(on_heap(old), negate(on_heap(new))) for old, new in views]
    failures += [all_of(has_no_cell(new), negate(has_no_cell(old))) for old, new in zip(olds, news)]
    for (old_a, new_a), (old_b, new_b) in combinations(views, 2):
        before, after = together(old_a, old_b), together(new_a, new_b)
        failures.append(all_of(on_heap(old_a), on_heap(old_b), ite(before, negate(after), after)))
    return any_of(*failures)


def alignment_is_lost(old: Observed, new: Observed) -> Bool:
    """Whether a memref that is handed out may lack the alignment that the source gives it."""
    if not (old.view and new.view):
        return False
    moved = negate(equal(old.view.offset, new.view.offset))
    return any_of(
        *(
            all_of(was.when, now.when, any_of(now.buffer.alignment < was.buffer.alignment, moved))
            for was, now in product(old.places, new.places)
            if was.buffer.alignment > 1
        )
    )
