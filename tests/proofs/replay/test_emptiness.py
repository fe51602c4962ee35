"""A counterexample has no empty tensor and no loop that never runs, or the result says that all have."""

import sliceproof
from sliceproof import Source

HEAD = """func.func @f(%t: tensor<?xi8>) -> index {
%c0 = arith.constant 0 : index
%c1 = arith.constant 1 : index
%n = tensor.dim %t, %c0 : tensor<?xi8>
"""


def compare(body):
    (result,) = sliceproof.compare(Source(f"{HEAD}return %n : index }}"), Source(f"{HEAD}{body}\nreturn %r : index }}"))
    assert result.verdict == "refuted"
    return result.counterexample.inputs[0]["shape"], result.warnings


def test_a_full_one_is_preferred():
    assert compare("%r = arith.addi %n, %c1 : index") == ([1], [])


def test_even_if_only_a_later_check_has_one():
    assert compare("%r = arith.divui %n, %n : index") == ([2], [])


def test_the_result_says_if_there_is_none():
    shape, (warning,) = compare("%r = arith.maxsi %n, %c1 : index")
    assert shape == [0] and "every counterexample has an empty argument" in warning
