"""The checker gives the stated verdict on each small rewrite."""

import pytest

from tests.conformance.verdicts import REWRITES
from tests.conformance.verdicts.table import M, Rewrite


@pytest.mark.parametrize("case", REWRITES, ids=lambda case: case.name)
def test_the_verdict(case: Rewrite) -> None:
    result = case.judged()
    assert result.verdict == case.verdict, result.reason


def test_a_counterexample_has_no_layout_where_a_cast_cannot_depend_on_one() -> None:
    cast = f"%v = memref.cast %m : {M} to memref<?xi8>"
    result = Rewrite("", "refuted", f"%m: {M}", cast, f"{cast} memref.store %zero, %m[%c0] : {M}").judged()
    assert result.counterexample.inputs[0].keys() == {"shape", "data"}


def test_crossing_strides_are_named_as_the_reason() -> None:
    crossed = "memref<2x2xi8, strided<[1, 1]>>"
    view = f"%v = memref.reinterpret_cast %m to offset: [0], sizes: [2, 2], strides: [1, 1] : memref<4xi8> to {crossed}"
    result = Rewrite("", "unsupported", "%m: memref<4xi8>", "", view).judged()
    assert result.verdict == "unsupported" and "its strides do not nest" in result.reason
