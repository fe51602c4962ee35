"""The laws of a fold hold of its definition, for any step on boxes within a small grid, and they say enough."""

import itertools

import pytest
import z3

from sliceproof_spec.model.folds import Combiner, Fold, Points, precedes
from sliceproof_spec.model.values import UNDEF, Scalar
from sliceproof_spec.smt.logic import all_of, implies, negate

INT, SIDE = z3.IntSort(), 3
AT, ROW, COLUMN, ACCUMULATOR, START = z3.Ints("at row column accumulator start")
VALUE, IS_DEFINED = (z3.Function(name, *[INT] * 8, sort) for name, sort in (("f", INT), ("f?", z3.BoolSort())))
STEP, STEP_IS_DEFINED = (z3.Function(name, *[INT] * 4, sort) for name, sort in (("g", INT), ("g?", z3.BoolSort())))


def fold_of(is_sum):
    """Its step is a free function, or adds one to the accumulator."""
    arguments = (AT, ROW, COLUMN, 0 if is_sum else ACCUMULATOR)
    template = Scalar(ACCUMULATOR + STEP(*arguments) if is_sum else STEP(*arguments), STEP_IS_DEFINED(*arguments))
    plus = Combiner(lambda a, b: Scalar(a.term + b.term, all_of(a.defined, b.defined)), z3.IntVal(0))
    symbols = (AT,), (ROW, COLUMN), Scalar(ACCUMULATOR)
    return Fold(
        "f", lambda *each: Scalar(VALUE(*each), IS_DEFINED(*each)), *symbols, template, plus if is_sum else None
    )


def by_definition(fold, at, row, column, rows, columns, down, across, start):
    value, defined = start, True
    for i, j in itertools.product(range(SIDE), repeat=2):
        on_grid = (
            z3.Or(stride == 1, low == n, low == n - 2) for low, stride, n in ((row, down, i), (column, across, j))
        )
        is_in = z3.And(row <= i, i < rows, column <= j, j < columns, *on_grid)
        after = fold.template.substitute((AT, ROW, COLUMN, ACCUMULATOR), (at, i, j, value))
        value, defined = z3.If(is_in, after.term, value), z3.And(defined, z3.Implies(is_in, after.defined))
    return Scalar(value, defined)


def is_valid(formula):
    solver = z3.Solver()
    solver.add(negate(formula))
    return solver.check() == z3.unsat


def are_same(first, second):
    return all_of(first.refines(second), second.refines(first))


def small_box(name):
    """Its numbers, and that they are within the grid."""
    numbers = z3.Ints([f"{name}{n}" for n in range(7)])
    ranges = [(0, 1), *[(0, SIDE)] * 4, (1, 2), (1, 2)]
    return numbers, all_of(*(z3.And(low <= each, each <= high) for each, (low, high) in zip(numbers, ranges)))


@pytest.mark.parametrize("is_sum", [False, True])
def test_the_laws_are_true(is_sum):
    fold, (first, is_small), (second, is_small_too) = fold_of(is_sum), small_box("a"), small_box("b")
    real = by_definition(fold, *(z3.Var(n, INT) for n in range(8)))
    laws = fold.laws(*second, z3.If(z3.Bool("follows"), VALUE(*first, START), START))
    laws = z3.substitute_funs(laws, (VALUE, real.term), (IS_DEFINED, real.defined))
    assert is_valid(implies(all_of(is_small, is_small_too), laws))


@pytest.mark.parametrize(
    ("is_sum", "first", "second"),
    [
        (False, (0, 0, 2, 5), (2, 0, 4, 5)),
        (False, (3, 0, 4, 2), (3, 2, 4, 5)),
        (True, (0, 0, 4, 2), (0, 2, 4, 5)),
    ],
)
def test_the_laws_join_two_boxes(is_sum, first, second):
    def run(box, start):
        return fold.run((AT,), Points(box[:2], box[2:], (1, 1)), start)

    fold = fold_of(is_sum)
    parts, whole = run(second, run(first, Scalar(START))), run((*first[:2], *second[2:]), Scalar(START))
    assert is_valid(implies(fold.laws(*parts.term.children()), are_same(parts, whole)))


def test_unfolding_is_the_definition():
    fold, (numbers, is_small) = fold_of(is_sum=False), small_box("a")
    at, points, _ = fold.arguments_in([*numbers, START])
    value, is_all = fold.unfolded(at, points, (2, 2), Scalar(START))
    assert is_valid(implies(all_of(is_small, is_all), are_same(value, by_definition(fold, *numbers, START))))


def test_an_empty_box_needs_no_unfolding():
    _, is_all = fold_of(is_sum=False).unfolded((AT,), Points((0, 0), (5, 0), (1, 1)), (1, 1), Scalar(START))
    assert is_valid(is_all)


@pytest.mark.parametrize("start", [UNDEF, Scalar(START, z3.BoolVal(False))])
def test_undef_stays_undef(start):
    fold = fold_of(is_sum=False)
    results = fold.step((AT,), (0, 0), start), fold.run((AT,), Points((0, 0), (1, 1), (1, 1)), start)
    assert is_valid(all_of(*(negate(each.defined) for each in results)))


def test_a_stride_counts_from_the_lower_bound():
    assert [point for point in range(9) if Points((1,), (7,), (3,)).has((point,))] == [1, 4]


def test_points_are_in_row_major_order():
    points = list(itertools.product(range(2), repeat=3))
    assert all(precedes(a, b) == (a < b) for a in points for b in points)
