from itertools import product

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from sliceproof_ref.analysis import Linear
from sliceproof_ref.subsets import Range, are_disjoint, are_equivalent

X, Y = Linear.unknown("x"), Linear.unknown("y")


def slice_of(*extents: int | Linear) -> list[Range]:
    return [Range(*(Linear(extent) if isinstance(extent, int) else extent for extent in extents))]


def positions(slice: list[Range], **values: int) -> list[int]:
    (only,) = slice
    offset, size, stride = (
        form.constant + sum(values[str(name)] * factor for name, factor in form.terms)
        for form in (only.offset, only.size, only.stride)
    )
    return [offset + i * stride for i in range(size)]


def test_disjointness_of_constant_slices_is_exact() -> None:
    slices = [slice_of(*extents) for extents in product((0, 1, 4, 6), range(4), (-3, -1, 0, 1, 2, 3))]
    for a, b in product(slices, repeat=2):
        assert are_disjoint(a, b) == set(positions(a)).isdisjoint(positions(b)), (a, b)


forms = st.builds(
    lambda constant, term: Linear(constant) + term,
    st.integers(-3, 4),
    st.sampled_from([Linear(), Linear(), X, Y, X.scaled(2)]),
)
slices = st.builds(slice_of, forms, forms, forms)


@settings(max_examples=400, derandomize=True, deadline=None)
@given(slices, slices)
def test_true_holds_for_all_values(a: list[Range], b: list[Range]) -> None:
    disjoint, equivalent = are_disjoint(a, b), are_equivalent(a, b)
    for x, y in product(range(-3, 5), repeat=2):
        first, second = positions(a, x=x, y=y), positions(b, x=x, y=y)
        assert not disjoint or set(first).isdisjoint(second)
        assert not equivalent or first == second


@pytest.mark.parametrize(
    ("a", "b", "disjoint"),
    [
        (slice_of(X, 4, 1), slice_of(X + Linear(4), 4, 1), True),
        (slice_of(X, 4, 1), slice_of(X + Linear(3), 4, 1), False),
        (slice_of(X, Y, 1), slice_of(X + Y, Y, 1), True),
        (slice_of(X, 4, 2), slice_of(X + Linear(7), Y, 1), True),
        (slice_of(X.scaled(2), Y, 2), slice_of(1, Y, 2), True),
        (slice_of(X, Y, -1), slice_of(X + Linear(1), Y, 1), True),
        (slice_of(3, Y, -1), slice_of(0, 1, 1), False),
        (slice_of(0, 2, X), slice_of(1, 2, X), False),
        (slice_of(X, 0, Y), slice_of(Y, Y, Y), True),
    ],
)
def test_symbolic_slices(a: list[Range], b: list[Range], disjoint: bool) -> None:
    assert are_disjoint(a, b) == are_disjoint(b, a) == disjoint
    assert are_disjoint(slice_of(X, Y, 1) + a, slice_of(X, Y, 1) + b) == disjoint
