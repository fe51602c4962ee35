"""What the expressions of a certificate mean, and which have no meaning."""

import pytest

from sliceproof.kernel.expressions import Garbled, Names

NAMES = Names(n=7).having(i=(2, 3))


@pytest.mark.parametrize(
    ("expression", "value"),
    [
        ("i1", 3),
        (["+", "n", "i0", -1], 8),
        (["*", "n", "i0"], 14),
        (["div", -7, 2], -4),
        (["mod", -7, 2], 1),
        (["if", ["<=", "n", 7], 1, 2], 1),
        (["if", ["and", True, ["=", "i0", "i1"]], 1, 2], 2),
        (["if", ["or", False, ["not", False]], 1, 2], 1),
    ],
    ids=str,
)
def test_the_value(expression: object, value: int) -> None:
    assert NAMES.index([expression], 1) == (value,)


@pytest.mark.parametrize(
    "expressions",
    [[], [0, 0], [True], [1.5], [None], ["i2"], [["+", 1]], [["div", 1, 2, 3]], [["=", 1, 1]], [["if", 1, 1, 1]]],
    ids=str,
)
def test_what_is_not_one_number_is_garbled(expressions: list[object]) -> None:
    with pytest.raises(Garbled):
        NAMES.index(expressions, 1)
