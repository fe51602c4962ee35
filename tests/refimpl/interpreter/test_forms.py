import json

import pytest

from sliceproof_ref.interpreter import execute, from_json, to_json
from sliceproof_spec import ir
from tests.refimpl.interpreter.programs import function


def parse_type(text):
    return function(f"%x: {text}", "").body.arguments[0].type


@pytest.mark.parametrize(
    ("type", "given", "written"),
    [
        ("i8", 255, -1),
        ("i64", 2**64 - 2, -2),
        ("i1", 1, True),
        ("i32", None, None),
        ("f32", 0.1, 0.1),
        ("f32", -0.0, -0.0),
        ("f16", "-inf", "-inf"),
        ("bf16", "nan", "nan"),
        ("bf16", 1 + 2**-8 + 2**-40, 1.00781),
        ("!foo.token", 7, 7),
        ("tensor<i32>", 3, {"shape": [], "data": [3]}),
        ("tensor<?x2xi32>", [[1, None]], {"shape": [1, 2], "data": [1, None]}),
        ("tensor<?x2xi32>", [], {"shape": [0, 2], "data": []}),
        ("tensor<*xi1>", {"shape": [2], "fill": False, "at": [[[1], True]]}, {"shape": [2], "data": [False, True]}),
        ("tensor<?xi32>", [5] * 99 + [None], {"shape": [100], "fill": 5, "at": [[[99], None]]}),
        ("tensor<?xf32>", [1.5] + [None] * 99, {"shape": [100], "fill": None, "at": [[[0], 1.5]]}),
        ("tensor<?xi32>", list(range(100)), {"shape": [100], "data": list(range(100))}),
    ],
)
def test_round_trip(type, given, written):
    type = parse_type(type)
    array = from_json(given, type)
    assert json.dumps(to_json(array, type)) == json.dumps(written)
    assert from_json(written, type).same(array).all()


def test_same_compares_bits():
    type = parse_type("tensor<3xf32>")
    assert from_json(["nan", 0.0, 1], type).same(from_json(["nan", -0.0, 1], type)).tolist() == [True, False, True]


@pytest.mark.parametrize(
    ("parameters", "inputs", "cause"),
    [
        ("%x: i8", [], "takes a list of 1 inputs; got 0"),
        ("%x: i8", [256], r"input 0 \(%x\): 256 is out of range for i8"),
        ("%x: index", [2**63], "out of range"),
        ("%x: i8", [True], "needs an integer"),
        ("%x: i8", [1.0], "needs an integer"),
        ("%x: i8", [None], "cannot be undef"),
        ("%x: f16", [1e9], "out of range for f16"),
        ("%x: f64", [10**400], "out of range for f64"),
        ("%x: f32", [[1]], "needs a number"),
        ("%x: tensor<2xi8>", [[1]], r"shape \[1\] does not fit"),
        ("%x: tensor<?x?xi8>", [[[1], 2]], "differ in length"),
        ("%x: tensor<?xi8>", [{"shape": [2], "data": [1]}], "2 elements"),
        ("%x: tensor<?xi8>", [{"shape": [-1], "data": []}], "sizes from 0 up"),
        ("%x: tensor<?xi8>", [{"data": []}], "needs the keys"),
        ("%x: tensor<?xi8>", [{"shape": [2], "fill": 0, "at": [[[2], 1]]}], "not an index"),
        ("%x: tensor<?xi8>", [{"shape": [2], "fill": 0, "at": [1]}], "pairs"),
        ("%x: memref<?xi8>", [{"shape": [1], "data": [0], "offset": 3}], "do not fit"),
        ("%x: memref<?xi8, strided<[?]>>", [{"shape": [2], "fill": 0, "strides": [0]}], "two indices to one cell"),
        ("%x: memref<?xi8, strided<[?]>>", [{"shape": [2], "fill": 0, "strides": 1}], "list of 1 integers"),
        ("%x: memref<1xi8>", [{"same_as": 0}], "circle"),
        ("%x: memref<1xi8>", [{"same_as": 1}], "from 0 to 0"),
        ("%x: memref<1xi8>, %y: memref<2xi8>", [[1], {"same_as": 0}], "does not fit"),
        ("%x: tensor<1xi8>, %y: memref<1xi8>", [[1], {"same_as": 0}], "two memref arguments"),
    ],
)
def test_bad_input(parameters, inputs, cause):
    with pytest.raises(ir.InputError, match=cause):
        execute(function(parameters, ""), inputs)


def test_huge_value_is_refused():
    with pytest.raises(ir.Unsupported, match="limit"):
        from_json({"shape": [2**40], "fill": 0}, parse_type("tensor<?xi8>"))
