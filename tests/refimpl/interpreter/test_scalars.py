import pytest

from sliceproof_ref.interpreter import execute
from tests.refimpl.interpreter.programs import function, run, summary

MIN, MAX = -(2**63), 2**63 - 1


def apply(op, type, operands, result=None):
    """Run `op`, in which `{}` stands for the operands, on scalars of one type."""
    names = [f"%{name}" for name in "abc"[: len(operands)]]
    text = (op if "{}" in op else op + " {}").format(", ".join(names))
    cast = f" to {result}" if result and "cmp" not in op and ".is" not in op else ""
    typed = "" if op.startswith(("index.", "affine.")) else f" : {type}{cast}"
    body = f"%r = {text}{typed}\nreturn %r : {result or type}"
    return execute(function(", ".join(f"{name}: {type}" for name in names), body), operands)


@pytest.mark.parametrize(
    ("op", "type", "operands", "expected"),
    [
        ("arith.addi", "i8", [127, 1], -128),
        ("arith.addi {} overflow<nsw>", "i8", [127, 1], None),
        ("arith.addi {} overflow<nuw>", "i8", [127, 1], -128),
        ("arith.subi {} overflow<nuw>", "i64", [1, 2], None),
        ("arith.muli", "i64", [MAX, 3], MAX - 2),
        ("arith.xori", "i1", [True, False], True),
        ("arith.divsi", "i32", [-7, 2], -3),
        ("arith.divsi {} exact", "i32", [-7, 2], None),
        ("arith.floordivsi", "i32", [-7, 2], -4),
        ("arith.ceildivsi", "i32", [7, 2], 4),
        ("arith.remsi", "i32", [-7, 2], -1),
        ("arith.divui", "index", [-1, 2], MAX),
        ("arith.maxui", "i8", [-1, 2], -1),
        ("arith.shli", "i8", [1, 8], None),
        ("arith.shli {} overflow<nsw>", "i8", [1, 7], None),
        ("arith.shrui", "i64", [-1, 63], 1),
        ("arith.shrsi", "i8", [-5, 1], -3),
        ("index.rems", "index", [-7, 4], -3),
        ("affine.apply affine_map<(i, j) -> (i mod 4 + j ceildiv 2)>({})", "index", [-7, 5], 4),
        ("affine.min affine_map<(i, j) -> (i, j floordiv 2, 9)>({})", "index", [0, -3], -2),
        ("affine.max affine_map<(i) -> (i, 9)>({})", "index", [3], 9),
        ("math.ctlz", "i16", [5], 13),
        ("math.cttz", "i16", [0], 16),
        ("math.ctpop", "i8", [-1], 8),
        ("math.ipowi", "i8", [3, 5], -13),
        ("math.ipowi", "i8", [-1, -3], -1),
        ("arith.addf", "f32", [1e8, 1], 1e8),
        ("arith.addf", "bf16", [256, 1], 256.0),
        ("arith.divf {} fastmath<nnan>", "f32", [0, 0], None),
        ("arith.divf {} fastmath<ninf>", "f32", [1, "inf"], None),
        ("arith.remf", "f64", [-7, 2], -1.0),
        ("arith.minimumf", "f32", [0.0, -0.0], -0.0),
        ("arith.maximumf", "f32", [1, "nan"], "nan"),
        ("arith.maxnumf", "f32", [1, "nan"], 1.0),
        ("arith.maximumf", "f32", [-0.0, 0.0], 0.0),
        ("math.round", "f64", [-2.5], -3.0),
        ("math.round", "f64", [0.49999999999999994], 0.0),
        ("math.roundeven", "f32", [2.5], 2.0),
        ("math.fma", "f64", [1 + 2**-30, 1 - 2**-30, -1], -(2.0**-60)),
        ("math.fma", "f32", [4097, 4097, 2**-40], 16785410.0),
    ],
)
def test_arithmetic(op, type, operands, expected):
    execution = apply(op, type, operands)
    assert repr(summary(execution)) == repr([expected])
    assert execution.loose == []


@pytest.mark.parametrize(
    ("op", "type", "operands", "result", "expected"),
    [
        ("arith.cmpi ult,", "i8", [-1, 1], "i1", False),
        ("index.cmp slt({})", "index", [-1, 1], "i1", True),
        ("arith.cmpf une,", "f32", ["nan", 1], "i1", True),
        ("arith.cmpf one,", "f32", ["nan", 1], "i1", False),
        ("math.isnormal", "f16", [2**-15], "i1", False),
        ("arith.extui", "i1", [True], "i8", 1),
        ("arith.index_cast", "i1", [True], "index", -1),
        ("arith.trunci", "i16", [384], "i8", -128),
        ("arith.trunci {} overflow<nuw>", "i16", [384], "i8", None),
        ("arith.fptosi", "f32", [-128.9], "i8", -128),
        ("arith.fptosi", "f64", [2.0**63], "i64", None),
        ("arith.fptoui", "f64", [2.0**63], "i64", MIN),
        ("arith.sitofp", "i64", [2**62 + 2**38 + 1], "f32", 4.6116866e18),
        ("arith.uitofp", "i8", [-1], "f16", 255.0),
        ("arith.truncf", "f64", [1e300], "f32", "inf"),
        ("arith.bitcast", "f32", [-0.0], "i32", -(2**31)),
        ("arith.bitcast", "i16", [0x3F80], "bf16", 1.0),
    ],
)
def test_comparisons_and_conversions(op, type, operands, result, expected):
    assert repr(summary(apply(op, type, operands, result))) == repr([expected])


@pytest.mark.parametrize(
    ("op", "type", "operands", "reason"),
    [
        ("arith.divui", "i8", [1, 0], "the divisor %b is 0"),
        ("arith.remsi", "i8", [-128, -1], "%a is -128, and is divided by -1"),
        ("arith.divsi", "tensor<1xi8>", [[None], [-1]], "%a is undef, and is divided by -1"),
        ("arith.divsi", "tensor<1xi8>", [[1], [None]], "the divisor %b is undef"),
        ("arith.addi", "tensor<?xi8>", [[1], [1, 2]], "%a has shape [1], but %b has shape [2]"),
        (
            "affine.apply affine_map<()[i, j] -> (i mod j)>()[{}]",
            "index",
            [1, 0],
            "the divisor of a mod is 0, which is below 1",
        ),
    ],
)
def test_undefined_behaviour(op, type, operands, reason):
    assert summary(apply(op, type, operands)) == reason


@pytest.mark.parametrize(
    ("op", "operands", "wrapped"),
    [
        ("arith.addi", [MAX, 2], MIN + 1),
        ("index.mul", [MAX, 2], -2),
        ("affine.apply affine_map<(i, j) -> (i + j)>({})", [MAX, 2], MIN + 1),
        ("math.absi", [MIN], MIN),
    ],
)
def test_an_index_wraps_around_and_the_run_says_so(op, operands, wrapped):
    execution = apply(op, "index", operands)
    assert (execution.results[0].array.data, len(execution.overflows)) == (wrapped, 1)


@pytest.mark.parametrize(
    ("op", "operands", "result", "loose"),
    [
        ("math.exp", [0], None, True),
        ("math.sqrt", [4], None, False),
        ("arith.maxnumf", [-0.0, 0.0], None, True),
        ("arith.minnumf", [0.0, 0.0], None, False),
        ("arith.addf {} fastmath<reassoc>", [1, 2], None, True),
        ("math.copysign", [1, "nan"], None, True),
        ("math.copysign", [1, -2], None, False),
        ("arith.bitcast", ["nan"], "i32", True),
    ],
)
def test_loose_ops(op, operands, result, loose):
    assert len(apply(op, "f32", operands, result).loose) == loose


def test_extended_results():
    body = """%s, %carry = arith.addui_extended %a, %a : i64, i1
      %low, %high = arith.mului_extended %a, %a : i64
      return %s, %carry, %low, %high : i64, i1, i64, i64"""
    assert run("%a: i64", body, -1) == [-2, True, 1, -2]


def test_select_ignores_the_other_side():
    body = """%k = arith.constant dense<[7, 8, 9]> : vector<3xi8>
      %r = arith.select %c, %k, %v : vector<3xi1>, vector<3xi8>
      return %r : vector<3xi8>"""
    assert run("%c: vector<3xi1>, %v: vector<3xi8>", body, [True, None, False], [None, 2, 3]) == [[7, None, 3]]


@pytest.mark.parametrize(
    ("other", "expected"), [([3], [[None]]), ([], "%r is invalid: it was selected by %c, which is undef")]
)
def test_select_between_tensors_on_undef(other, expected):
    body = "%c = ub.poison : i1\n%r = arith.select %c, %a, %b : tensor<?xi8>\nreturn %r : tensor<?xi8>"
    assert run("%a: tensor<?xi8>, %b: tensor<?xi8>", body, [1], other) == expected
