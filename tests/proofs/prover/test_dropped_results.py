"""A private function without callers that loses a result is proved with an argument in its place."""

import pytest

import sliceproof
from sliceproof import Source

SOURCE = """func.func private @f(%s: tensor<i8>, %t: tensor<i8>, %x: i8) -> (tensor<i8>, i8) {
  %r = tensor.insert %x into %t[] : tensor<i8> return %r, %x : tensor<i8>, i8 }"""


def judged(body: str, source: str = SOURCE) -> sliceproof.Result:
    target = f"func.func private @f(%s: memref<i8>, %t: memref<i8>, %x: i8) -> i8 {{ {body} return %x : i8 }}"
    (result,) = sliceproof.compare(Source(source), Source(target))
    return result


def test_the_proof_says_where_the_result_is() -> None:
    result = judged("memref.store %x, %t[] : memref<i8>")
    assert result.verdict == "proved" and "callers find result 0 in argument 1" in result.assumptions


@pytest.mark.parametrize("body", ["", "memref.store %x, %s[] : memref<i8>"])
def test_a_result_that_is_not_there_may_just_have_been_dead(body: str) -> None:
    assert judged(body).verdict == "unsupported"


def test_a_public_function_keeps_its_results() -> None:
    assert judged("memref.store %x, %t[] : memref<i8>", SOURCE.replace("private ", "")).verdict == "error"
