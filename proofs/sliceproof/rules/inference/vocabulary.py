"""The conditions from which a precondition is inferred."""

from collections.abc import Iterator
from itertools import chain, combinations, permutations, product

from sliceproof_spec import ir

from ..rule import Rule
from .conditions import Condition, Cost
from .expressions import Expression, calculate, compare, every, leaves, positive
from .regions import disjoint, in_bounds, inside
from .scalars import scalar_conditions
from .survey import Numbered, Survey

_OTHER_WAY = {"==": "!=", "!=": "==", "<": ">=", ">=": "<", ">": "<=", "<=": ">="}
_MIRRORED = {"<": ">", ">": "<", "<=": ">=", ">=": "<="}


def vocabulary(rule: Rule, survey: Survey) -> list[Condition]:
    """Of two that say the same, the earlier reads better."""
    unique: dict[Expression, Condition] = {}
    for condition in chain(
        scalar_conditions(rule), _equations(survey), _multiples(survey), _regions(survey), _bounds(survey)
    ):
        unique.setdefault(condition.expression, condition)
    for condition in _coincidences(rule, survey):
        unique.setdefault(condition.expression, condition)
    return [condition for condition in unique.values() if any(leaves(condition.expression))]


def _relation(left: Expression, relation: str, right: Expression, cost: Cost = Cost.BOUND) -> Condition:
    if isinstance(left, int):
        left, relation, right = right, _MIRRORED.get(relation, relation), left
    cost = max(cost, Cost.CONSTANT) if relation == "==" and isinstance(right, int) else cost
    return Condition(f"{left} {relation} {right}", compare(left, relation, right), cost)


def _pairs(numbers: Numbered, in_one_dimension: bool = True) -> Iterator[tuple[Expression, Expression]]:
    return (pair for pair in combinations(numbers, 2) if bool(numbers[pair[0]] & numbers[pair[1]]) == in_one_dimension)


def _equations(survey: Survey) -> Iterator[Condition]:
    yield from (_relation(number, "==", 0, Cost.TRIVIAL) for number in (*survey.paddings, *survey.parts))
    yield from (_relation(size, "==", 1, Cost.TRIVIAL) for size in (*survey.sizes, *survey.tiles))
    yield from (_relation(stride, "==", 1) for stride in survey.strides)
    yield from (_relation(offset, "==", 0) for offset in survey.offsets)
    for left, right in chain(
        combinations(dict.fromkeys(survey.tiles), 2),
        survey.tile_counts,
        *map(_pairs, (survey.offsets, survey.strides, survey.paddings, survey.sizes)),
    ):
        yield _relation(left, "==", right, Cost.EQUAL)


def _multiple(number: Expression, tile: Expression) -> Condition:
    divides = compare(calculate("remsi", number, positive(tile)), "==", 0)
    return Condition(f"{number} is a multiple of {tile}", every(compare(tile, ">", 0), divides), Cost.MULTIPLE)


def _multiples(survey: Survey) -> Iterator[Condition]:
    lengths = [(calculate("subi", upper, lower), step) for lower, upper, step in survey.loops]
    numbers = (*survey.offsets, *survey.sizes, *survey.paddings)
    for number, tile in (*survey.divisions, *lengths, *product(numbers, dict.fromkeys(survey.tiles))):
        if number not in (0, tile) and tile != 1:
            yield _multiple(number, tile)


def _regions(survey: Survey) -> Iterator[Condition]:
    regions = list(dict.fromkeys(region for region, _ in survey.regions))
    for inner, outer in permutations(regions, 2):
        if len(inner) == len(outer) and all(span.stride == 1 for span in outer):
            yield inside(inner, outer)
    yield from (in_bounds(region, container) for region, container in survey.regions if container)
    yield from (disjoint(*pair) for pair in combinations(regions, 2) if len(pair[0]) == len(pair[1]))


def _bounds(survey: Survey) -> Iterator[Condition]:
    yield from (_relation(number, ">", 0) for number in (*survey.sizes, *survey.strides, *survey.tiles))
    yield from (_relation(number, "!=", 0) for number in (*survey.strides, *(by for _, by in survey.divisions)))
    yield from (_relation(lower, "<", upper) for lower, upper, _ in survey.loops)
    for left, relation, right in survey.tests:
        for way in (relation, _OTHER_WAY[relation]):
            yield _relation(left, way, right, Cost.EQUAL if way == "==" else Cost.BOUND)
    for left, right in (*_pairs(survey.offsets), *_pairs(survey.sizes)):
        yield from (_relation(left, "<=", right), _relation(left, ">=", right))
    yield from (_relation(number, ">=", 0) for number in (*survey.offsets, *survey.sizes, *survey.paddings))
    # One end of a region may be all that matters.
    for region, container in survey.regions:
        for span, limit in zip(region, container or ()):
            if span.stride == 1:
                yield _relation(span.end, "<=", limit)
    for (first, _), (second, _) in permutations(survey.regions, 2):
        for ours, theirs in zip(first, second) if len(first) == len(second) else ():
            if ours.stride == theirs.stride == 1 and ours != theirs:
                yield _relation(ours.end, "<=", theirs.end)
                yield _relation(theirs.offset, "==", ours.end, Cost.COINCIDENCE)


def _coincidences(rule: Rule, survey: Survey) -> Iterator[Condition]:
    groups = survey.offsets, survey.sizes, survey.strides, survey.paddings
    indices = [each.name for each in rule.pair.source.body.arguments if each.type == ir.INDEX]
    # One that is only computed with may play any part.
    loose = [name for name in indices if not any(name in group for group in (*groups, survey.tiles))]
    for name in loose:
        yield from (_relation(name, "==", 0), _relation(name, "==", 1), _relation(name, ">=", 0))
    for left, right in chain(
        *(_pairs(group, in_one_dimension=False) for group in groups),
        product(loose, (*indices, *survey.sizes)),
        product(survey.sizes, survey.tiles),
    ):
        if left != right:
            yield _relation(left, "==", right, Cost.COINCIDENCE)
