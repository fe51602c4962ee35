"""`linalg.softmax` is loose, so no literal case shows its values. It is compared with MLIR's decomposition instead."""

import numpy as np
import pytest

import sliceproof
from sliceproof import Source
from sliceproof.native.toolchain import Bufferization, lowering, pipe
from sliceproof_ref.interpreter import execute
from sliceproof_spec import ir
from tests.conformance.batches import run_all

INPUTS = [{"shape": [3, 2], "data": [0.3, -2.0, 1.7, 40.0, -0.9, 38.5]}] * 2


def softmax(type: str = "tensor<3x2xf32>", dimension: int = 0) -> str:
    op = f"linalg.softmax dimension({dimension}) ins(%t : {type}) outs(%u : {type}) -> {type}"
    return f"func.func @f(%t: {type}, %u: {type}) -> {type} {{ %r = {op} return %r : {type} }}"


@pytest.fixture(scope="module")
def decomposed(toolchain):
    flags = [flag for flag in lowering(Bufferization.IN_PLACE, program=softmax()) if flag.startswith("--transform")]
    return pipe([toolchain.opt, *flags], softmax(), 60).stdout


def verdict(source, target):
    (result,) = sliceproof.compare(Source(source), Source(target))
    return result.verdict


def test_the_encoding_is_the_decomposition(decomposed):
    assert verdict(softmax(), decomposed) == verdict(decomposed, softmax()) == "proved"


def test_a_decomposition_along_the_other_dimension_is_refuted(decomposed):
    assert verdict(softmax(dimension=1), decomposed) == "refuted"


def test_one_that_is_left_alone_needs_no_bound():
    source = softmax("tensor<?x?xf32>")
    assert verdict(source, source.replace("return", "%k = arith.constant 0 : i8 return")) == "proved"


def test_the_interpreter_agrees_with_the_decomposition_and_with_machine_code(decomposed, toolchain):
    whole, parts = (ir.parse(text).functions["@f"] for text in (softmax(), decomposed))
    ours, theirs = (execute(function, INPUTS).results[0].array.data for function in (whole, parts))
    (native,) = run_all(toolchain, [(whole, INPUTS)])
    assert np.array_equal(ours, theirs) and np.allclose(ours.ravel(), native.results[0]["data"], rtol=1e-6, atol=0)
