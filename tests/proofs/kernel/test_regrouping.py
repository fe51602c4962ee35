"""What `fastmath` flags and `--reassociate` let a proof use, and what they do not."""

import pytest

import sliceproof
from sliceproof.kernel.certificate import Certificate
from sliceproof.kernel.solver import Budget
from sliceproof.kernel.theorem import check
from sliceproof_spec import ir
from sliceproof_spec.refinement.statement import Pair

ZERO = "%zero = arith.constant 0.0 : f32\n"


def function(body, result="f32"):
    return ir.Source(f"func.func @f(%a: f32, %b: f32, %c: f32) -> {result} {{\n{body}\nreturn %r : {result}\n}}\n")


def left(flags="none", name="%r"):
    return f"%ab = arith.addf %a, %b fastmath<{flags}> : f32\n{name} = arith.addf %ab, %c fastmath<{flags}> : f32\n"


def right(flags="none", name="%r"):
    return f"%bc = arith.addf %b, %c fastmath<{flags}> : f32\n{name} = arith.addf %a, %bc fastmath<{flags}> : f32\n"


def unfused(flags):
    return f"%ab = arith.mulf %a, %b fastmath<{flags}> : f32\n%r = arith.addf %ab, %c fastmath<{flags}> : f32"


def same_bits(x, y):
    return f"%i = arith.bitcast {x} : f32 to i32\n%j = arith.bitcast {y} : f32 to i32\n%r = arith.cmpi eq, %i, %j : i32"


def verdict(source, target, result="f32", reassociate=False):
    options = sliceproof.Options(reassociate=reassociate)
    (outcome,) = sliceproof.compare(function(source, result), function(target, result), options=options)
    return outcome.verdict


def failed_obligation(source, target, result="f32", reassociate=False):
    old, new = (ir.parse(function(body, result)).functions["@f"] for body in (source, target))
    return check(Pair(old, new, reassociate=reassociate), Certificate(regroups=True), Budget(60)).failed.name


VALUE_CHECK = "the value check of result 0"
FUSED = "%r = math.fma %a, %b, %c : f32"


@pytest.mark.parametrize(
    ("source", "target", "expected"),
    [
        (left("reassoc"), right(), "proved"),
        (left(), right(), "refuted"),
        (left(), right("reassoc"), "unknown"),
        (unfused("contract"), FUSED, "proved"),
        (left("reassoc,nsz"), ZERO + left(name="%s") + "%r = arith.addf %s, %zero : f32", "proved"),
        (left("reassoc"), "%r = arith.addf %a, %b : f32", "refuted"),
    ],
    ids=["regrouped", "strict", "the target's flag", "fused", "from zero", "a term less"],
)
def test_only_the_flags_of_the_source_count(source, target, expected):
    assert verdict(source, target) == expected


@pytest.mark.parametrize(("source", "target"), [(left(), right()), (unfused("none"), FUSED)], ids=["sum", "fma"])
def test_reassociate_stands_for_the_flags(source, target):
    assert verdict(source, target, reassociate=True) == "proved"


def test_nsz_of_one_op_does_not_let_another_value_lose_the_sign_of_its_zero():
    source = left("reassoc,nsz", "%s") + "%r = arith.divf %s, %a : f32"
    target = ZERO + left(name="%s") + "%d = arith.addf %a, %zero : f32\n%r = arith.divf %s, %d : f32"
    assert failed_obligation(source, target) == VALUE_CHECK


@pytest.mark.parametrize("reassociate", [False, True])
@pytest.mark.parametrize(
    ("source", "target", "result"),
    [
        (
            left("reassoc", "%s") + "%r = arith.constant true",
            left(name="%s") + right(name="%t") + same_bits("%s", "%t"),
            "i1",
        ),
        (
            "%s = arith.addf %a, %b fastmath<reassoc> : f32\n%t = arith.addf %a, %c fastmath<reassoc> : f32\n"
            + same_bits("%s", "%t"),
            same_bits("%b", "%c"),
            "i1",
        ),
        (left("reassoc"), left(name="%s") + right(name="%t") + "%r = math.copysign %s, %t : f32", "f32"),
    ],
    ids=["two groupings are not equal", "sums do not cancel", "two groupings may differ in sign"],
)
def test_no_proof_inspects_a_regrouped_sum(source, target, result, reassociate):
    assert failed_obligation(source, target, result, reassociate) == VALUE_CHECK


def test_a_whole_result_does_not_hide_that_a_sum_has_rounded():
    terms = "%x = arith.constant 1.0 : f32\n%y = arith.constant 1.0e-10 : f32\n%z = arith.constant -1.0 : f32\n"
    source = terms + "%s = arith.addf %x, %y fastmath<reassoc> : f32\n%r = arith.addf %s, %z fastmath<reassoc> : f32"
    assert verdict(source, "%r = arith.constant 1.0e-10 : f32") == "unknown"


def test_a_zero_whose_sign_is_free_is_no_counterexample_through_rsqrt():
    terms = ZERO + "%minus = arith.constant -0.0 : f32\n%one = arith.constant 1.0 : f32\n"
    clamped = "%q = math.rsqrt {} : f32\n%m = arith.maximumf %q, %zero : f32\n%r = arith.minimumf %m, %one : f32"
    source = terms + "%s = arith.addf %minus, %zero fastmath<nsz> : f32\n" + clamped.format("%s")
    assert verdict(source, terms + clamped.format("%minus")) == "unknown"


def test_a_product_without_a_flag_is_not_fused():
    assert failed_obligation(unfused("reassoc"), FUSED) == VALUE_CHECK


def test_a_target_may_not_promise_more_than_the_source():
    assert failed_obligation(left("reassoc"), right("reassoc,nnan")) == VALUE_CHECK
