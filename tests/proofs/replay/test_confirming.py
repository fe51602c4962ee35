"""A refutation may not rest on an answer that an op's own properties could rule out."""

import pytest

import sliceproof
from sliceproof import Source

CLAMP = """func.func @f(%x: i32, %y: i32) -> (index, i32) {{
  %lane = "acme.lane"() {promise} : () -> index
  %c32 = arith.constant 32 : index
  %low = arith.minui %lane, %c32 : index
  return {results} : index, i32
}}"""


@pytest.mark.parametrize(
    ("promise", "results", "verdict"),
    [
        ("<{below = 32}>", "%lane, %x", "unsupported"),
        ("<{below = 32}>", "%low, %y", "refuted"),
        ("<{below = 32}>", "%low, %x", "unchanged"),
        ("", "%lane, %x", "refuted"),
    ],
)
def test_properties_may_bound_an_index(promise, results, verdict):
    source, target = (Source(CLAMP.format(promise=promise, results=each)) for each in ("%low, %x", results))
    (result,) = sliceproof.compare(source, target)
    assert result.verdict == verdict
