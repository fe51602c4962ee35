"""A target that packs two `i4` lanes in a byte must keep an uninitialised one from spoiling the other."""

import pytest

import sliceproof
from sliceproof import Source

SOURCE = """func.func @f(%v: vector<2xi4>) -> i4 {
  %r = vector.extract %v[0] : i4 from vector<2xi4>
  return %r : i4
}"""


def packed(body, lanes="%v"):
    return f"""func.func @f(%v: vector<2xi4>) -> i4 {{
  %bad = ub.poison : i4
  %half = vector.insert %bad, %v[1] : i4 into vector<2xi4>
  %bytes = vector.bitcast {lanes} : vector<2xi4> to vector<1xi8>
  %b = vector.extract %bytes[0] : i8 from vector<1xi8>
  %c4 = arith.constant 4 : i8
  %low = arith.constant 15 : i8
  %high = arith.constant -16 : i8
  {body}
  %r = arith.trunci %x : i8 to i4
  return %r : i4
}}"""


def verdict(target):
    (result,) = sliceproof.compare(Source(SOURCE), Source(target))
    return result.verdict


@pytest.mark.parametrize(
    "body",
    [
        "%x = arith.andi %b, %low : i8",
        "%x = arith.ori %b, %high : i8",
        "%up = arith.shli %b, %c4 : i8\n%x = arith.shrsi %up, %c4 : i8",
        "%up = arith.shli %b, %c4 : i8\n%x = arith.shrui %up, %c4 : i8",
        "%wide = arith.extsi %b : i8 to i16\n%x = arith.trunci %wide : i16 to i8",
    ],
)
def test_masks_and_shifts_keep_the_other_lane_out(body):
    assert verdict(packed(body)) == "proved"


@pytest.mark.parametrize(
    "body",
    [
        "%h = arith.shrui %b, %c4 : i8\n%none = arith.xori %h, %h : i8\n%x = arith.ori %b, %none : i8",
        "%h = arith.shrui %b, %c4 : i8\n%both = arith.andi %b, %h : i8\n%none = arith.subi %both, %both : i8\n%x = arith.ori %b, %none : i8",
        "%h = arith.shrui %b, %c4 : i8\n%zero = arith.shrui %h, %c4 : i8\n%x = arith.shrui %b, %zero : i8",
    ],
)
def test_arithmetic_on_the_other_lane_has_no_proof(body):
    assert verdict(packed(body)) == "unknown"


def test_a_poison_lane_spreads():
    assert verdict(packed("%x = arith.andi %b, %low : i8", lanes="%half")) == "unknown"


@pytest.mark.parametrize(
    "body",
    [
        "%x = arith.shrui %b, %c4 : i8",
        "%h = arith.shrui %b, %c4 : i8\n%x = arith.ori %b, %h : i8",
        "%x = arith.andi %b, %high : i8",
    ],
)
def test_the_wrong_bits_are_refuted(body):
    assert verdict(packed(body)) == "refuted"
