"""The encoding and the interpreter agree on where each lane of a transfer, and each index of a view, lands."""

import pytest

from tests.properties.agreement import assert_agreement
from tests.properties.generator.layouts import transfer, views
from tests.properties.sampling import shares


@pytest.mark.parametrize(("make", "effort"), [(transfer, 1), (views, 0.4)], ids=["transfers", "views"])
def test_the_encoding_and_the_interpreter_agree(make, effort) -> None:
    share = shares(make, lambda program: [assert_agreement(program.text, program.inputs)], effort)
    assert share["returned"] > 0.5
    assert share["ub"] > 0.02


@pytest.mark.xfail(
    strict=True, raises=AssertionError, reason="the encoding lets a lane past the end race with the first"
)
def test_they_agree_on_a_clipped_write_to_one_element_with_stride_0() -> None:
    text = """
        func.func @f(%m: memref<1xi8>, %v: vector<2xi8>) {
          %c0 = arith.constant 0 : index
          %s = memref.subview %m[0] [1] [%c0] : memref<1xi8> to memref<1xi8, strided<[?]>>
          vector.transfer_write %v, %s[%c0] : vector<2xi8>, memref<1xi8, strided<[?]>>
          return
        }"""
    assert assert_agreement(text, [{"shape": [1], "data": [5]}, {"shape": [2], "data": [1, 2]}]) in ("returned", "gap")
