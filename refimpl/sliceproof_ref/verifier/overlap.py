"""Whether two views certainly share a cell, and whether they may."""

from dataclasses import replace

from ..analysis import Linear
from ..analysis.linear import ONE
from ..subsets import Range, are_disjoint
from .frames import Conditions, Loops, Symbol, contradict
from .views import View


def must_overlap(first: View, second: View) -> bool:
    """Whether they share a cell, or one is invalid, within one iteration of the loops around both."""
    if first.base != second.base:
        return False
    dimensions = zip(first.base.whole, first.ranges, second.ranges)
    for whole, one, other in dimensions:
        sure, other_sure = _sure_part(one, first), _sure_part(other, second)
        if not ((one == whole and other_sure) or (other == whole and sure) or _meet(sure, other_sure)):
            return False
    return True


def may_overlap(first: View, second: View) -> bool:
    """Whether they may share a cell, in the same iteration or in different ones."""
    if first.base is second.base and _are_far_apart(first, second):
        return False
    conditions = first.conditions, second.conditions
    seen, pending = set(), [(first, second)]
    while pending:
        one, other = pair = pending.pop()
        if pair in seen or one.is_empty or other.is_empty:
            continue
        seen.add(pair)
        if one.base == other.base:
            if not _exclude_each_other(*conditions, one.base.fresh_in) and not _stay_apart(one, other):
                return True
        elif one.base.depth > other.base.depth:
            pending += ((source, other) for source in one.base.sources)
        else:
            pending += ((one, source) for source in other.base.sources)
    return False


def _are_far_apart(first: View, second: View) -> bool:
    """A shortcut for static tiles, which come by the hundred and are compared in pairs."""
    ends = zip(first.static_ends, second.static_ends)
    return any(one and other and (one[1] < other[0] or other[1] < one[0]) for one, other in ends)


def _sure_part(range: Range, view: View) -> Range | None:
    """Positions that the range has on every input, with a known size and stride."""
    size = range.size.number
    if size is not None and size > 0 and range.step is not None:
        return range
    return Range(range.offset, ONE, ONE) if view.known_nonempty or (size or 0) > 0 else None


def _meet(one: Range | None, other: Range | None) -> bool:
    if one is None or other is None:
        return False
    # At a known distance, the test of disjointness is exact.
    return (one.offset - other.offset).number is not None and not are_disjoint([one], [other])


def _exclude_each_other(first: Conditions, second: Conditions, fresh_in: Loops) -> bool:
    """A condition that a loop computes may be true in one iteration and false in the next."""
    both = first | second
    return contradict(frozenset(item for item in both if isinstance(item[0], Symbol) and item[0].loops <= fresh_in))


def _stay_apart(first: View, second: View) -> bool:
    fresh_in = first.base.fresh_in

    def are_apart(ones: tuple[Range, ...], others: tuple[Range, ...]) -> bool:
        return are_disjoint(ones, [_in_another_iteration(range, fresh_in) for range in others])

    return are_apart(first.ranges, second.ranges) or are_apart(_swept(first), _swept(second))


def _in_another_iteration(range: Range, fresh_in: Loops) -> Range:
    def renamed(form: Linear) -> Linear:
        terms = (
            (name if isinstance(name, Symbol) and name.loops <= fresh_in else ("another", name), factor)
            for name, factor in form.terms
        )
        return replace(form, terms=frozenset(terms))

    return Range(renamed(range.offset), renamed(range.size), renamed(range.stride))


def _swept(view: View) -> tuple[Range, ...]:
    """Ranges that hold the view's positions in all iterations of the loops around it."""

    def sweep(range: Range) -> Range:
        if range.step is None or range.last is None:
            return range
        low, high = (range.offset, range.last) if range.step >= 0 else (range.last, range.offset)
        low, high = _extreme(low, -1), _extreme(high, 1)
        return Range(low, high - low + ONE, ONE)

    return tuple(map(sweep, view.ranges))


def _extreme(form: Linear, direction: int) -> Linear:
    """A bound on the form, upper for 1 and lower for -1, that has no induction variable."""
    total = Linear(form.constant)
    for name, factor in form.terms:
        assert isinstance(name, Symbol)
        if ends := name.frame.forms.loop_range(name.name):
            end = name.frame.translate(ends[factor * direction > 0])
            total += _extreme(end.scaled(factor), direction)
        else:
            total += Linear.unknown(name).scaled(factor)
    return total
