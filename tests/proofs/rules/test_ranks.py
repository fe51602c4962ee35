"""Rules for every rank. Each of those that are wrong is right at lower ranks, so it needs one part of the bound."""

import json
from pathlib import Path

import pytest

import sliceproof
from sliceproof import Source
from sliceproof.report.results import result_to_json

T, M, THREE, TWO = "tensor<?xi8>", "tensor<?x?xi8>", "tensor<3xi8>", "tensor<2xi8>"
SINGLE = "{sliceproof.single = [1]}"
PRELUDE = "".join(f"%c{n} = arith.constant {n} : index\n%k{n} = arith.constant {n} : i8\n" for n in range(4))


def rule(arguments, result, source, target, declarations="", mark="attributes {sliceproof.any_rank}"):
    """Each body defines `%r`."""
    plain = arguments.replace(SINGLE, "").replace("{sliceproof.single}", "")
    return f"""{declarations}
func.func @src({arguments}) -> {result} {mark} {{\n{PRELUDE}{source}\nreturn %r : {result} }}
func.func @tgt({plain}) -> {result} {{\n{PRELUDE}{target}\nreturn %r : {result} }}"""


def prove(text):
    (result,) = sliceproof.prove(Source(text))
    return result


def cover(start, result="%r"):
    """Three boxes. An index is outside them all only if its coordinates include 0, 1 and 2."""
    return f"""%e = tensor.splat %k1 : {TWO}
%u = tensor.insert_slice %e into {start}[0] [2] [1] : {TWO} into {THREE}
%v = tensor.insert_slice %e into %u[1] [2] [1] : {TWO} into {THREE}
{result} = tensor.insert_slice %e into %v[0] [2] [2] : {TWO} into {THREE}
"""


def some(value, number):
    return f'%is{number} = arith.cmpi eq, {value}, %c{number} : index\ncf.assert %is{number}, "" {{sliceproof.in_some_dimension}}\n'


def padded(name, low, high):
    body = "{ ^bb0(%i: index): tensor.yield %k0 : i8 }"
    return f"{name} = tensor.pad %e low[{low}] high[{high}] {body} : {TWO} to {THREE}\n"


ONES = f"%r = tensor.splat %k1 : {THREE}"
TRUE = "%r = arith.constant true"
TWO_ARE_EQUAL = """%xy = arith.cmpi eq, %x, %y : i8\n%yz = arith.cmpi eq, %y, %z : i8\n%xz = arith.cmpi eq, %x, %z : i8
%w = arith.ori %xy, %yz : i1\n%r = arith.ori %w, %xz : i1"""
POINTS = "%p: index, %q: index, %s: index"
CALL = f"%r = func.call @f(%t) : ({THREE}) -> {THREE}"
IN_THREADS = f"""%e = tensor.splat %k1 : tensor<1xi8>
%r = scf.forall (%i) in (2) shared_outs(%out = %d) -> {TWO} {{ scf.forall.in_parallel {{
tensor.parallel_insert_slice %e into %out[%i] [1] [1] : tensor<1xi8> into {TWO} }} }}"""
SHIFTED = f"""%r = linalg.generic {{indexing_maps = [affine_map<(i, j) -> (i, j + 1)>, affine_map<(i, j) -> (i, j)>],
iterator_types = ["parallel", "parallel"]}} ins(%a : {M}) outs(%a : {M}) {{ ^bb0(%x: i8, %y: i8): linalg.yield %x : i8 }} -> {M}"""

WRONG_AT = {
    "insertions": (3, rule(f"%d: {THREE}", THREE, cover("%d"), ONES)),
    "asserts": (
        3,
        rule(
            f"%t: {T}, %p: index",
            "i8",
            "".join(some("%p", n) for n in range(3)) + "%r = arith.constant 1 : i8",
            "%r = arith.constant 2 : i8",
        ),
    ),
    "reads": (
        2,
        rule(
            f"%t: {TWO}, {POINTS}",
            "i1",
            "".join(f"%{x} = tensor.extract %t[%{p}] : {TWO}\n" for x, p in zip("xyz", "pqs")) + TWO_ARE_EQUAL,
            TRUE,
        ),
    ),
    "loads": (
        2,
        rule(
            f"%m: memref<2xi8>, {POINTS}",
            "i1",
            "".join(f"%{x} = memref.load %m[%{p}] : memref<2xi8>\n" for x, p in zip("xyz", "pqs")) + TWO_ARE_EQUAL,
            TRUE,
        ),
    ),
    "pads": (
        2,
        rule(
            "",
            THREE,
            f"%e = tensor.splat %k1 : {TWO}\n{padded('%a', 0, 1)}{padded('%b', 1, 0)}%r = arith.ori %a, %b : {THREE}",
            ONES,
        ),
    ),
    "transfers": (
        2,
        rule(
            f"%d: {THREE}",
            THREE,
            f"""%v = vector.broadcast %k1 : i8 to vector<2xi8>
%u = vector.transfer_write %v, %d[%c0] : vector<2xi8>, {THREE}
%r = vector.transfer_write %v, %u[%c1] : vector<2xi8>, {THREE}""",
            ONES,
        ),
    ),
    "producers": (
        3,
        rule(
            f"%d: {THREE}",
            THREE,
            cover("%d", "%t") + CALL,
            f"%t = tensor.splat %k1 : {THREE}\n{CALL}",
            f"func.func private @f({THREE}) -> {THREE}",
        ),
    ),
    "threads": (2, rule(f"%d: {TWO}", TWO, IN_THREADS, f"%r = tensor.splat %k1 : {TWO}")),
    "an element that steers": (
        3,
        rule(
            f"%d: {THREE}, %p: index",
            "i8",
            cover("%d", "%t") + f"%r = tensor.extract %t[%p] : {THREE}",
            "%r = arith.constant 1 : i8",
        ),
    ),
    "an empty group that excuses an index": (
        3,
        rule(
            f"%a: {M} {SINGLE}",
            "index",
            f"""%n = tensor.dim %a, %c1 : {M}\n%some = arith.cmpi sgt, %n, %c0 : index\ncf.assert %some, ""
{SHIFTED.replace("%r =", "%g =")}\n%r = tensor.dim %a, %c0 : {M}""",
            "%r = arith.constant 0 : index",
        ),
    ),
    "a scalar": (0, rule(f"%t: {T}", "i8", "%r = arith.constant 1 : i8", "%r = arith.constant 2 : i8")),
}


@pytest.mark.parametrize(("rank", "text"), WRONG_AT.values(), ids=WRONG_AT)
def test_a_rule_is_refuted_at_the_lowest_rank_that_fails(rank, text):
    result = prove(text)
    assert (result.verdict, result.ranks) == ("refuted", rank)


def test_a_counterexample_replays_on_its_instance():
    result = prove(WRONG_AT["reads"][1])
    example = result.counterexample
    assert example.names[:3] == ["%t", "%p.0", "%p.1"]
    runs = [sliceproof.run(Source(result.instance), example.inputs, function=name) for name in ("src", "tgt")]
    assert runs == [example.source, example.target]


def transposed(result, value, init):
    return f"{result} = linalg.transpose ins({value} : {M}) outs({init} : {M}) permutation = [1, 0]\n"


def reduced(result, value, init):
    return f"{result} = linalg.reduce {{arith.addi}} ins({value} : {M}) outs({init} : {T}) dimensions = [1]\n"


def same(value, type):
    return f"%r = tensor.cast {value} : {type} to {type}"


def round_trip(element):
    type = f"tensor<?x{element}>"
    slices = f"""%u = tensor.insert_slice %a into %d[%o] [%n] [%s] : {type} into {type}
%r = tensor.extract_slice %u[%o] [%n] [%s] : {type} to {type}"""
    return rule(f"%a: {type}, %d: {type}, %o: index, %n: index, %s: index", type, slices, same("%a", type))


SIZES = f"%m = tensor.dim %a, %c0 : {M}\n%n = tensor.dim %a, %c1 : {M}\n"
CONCAT = f"{SIZES}%u = tensor.concat dim(1) %a, %b : ({M}, {M}) -> {M}\n%r = tensor.extract_slice %u[0, 0] [%m, %n] [1, 1] : {M} to {M}"
ROWS = f"""{SIZES}%x = tensor.extract_slice %a[%o, 0] [%k, %n] [1, 1] : {M} to {M}
%y = tensor.extract_slice %b[%o] [%k] [1] : {T} to {T}\n"""
SLICE_OF_SUM = (
    reduced("%u", "%a", "%b") + f"%r = tensor.extract_slice %u[%o] [%k] [1] : {T} to {T}",
    ROWS + reduced("%r", "%x", "%y"),
)

RIGHT = {
    "transposition": rule(
        f"%a: {M}, %e: {M}", M, transposed("%u", "%a", "%e") + transposed("%r", "%u", "%a"), same("%a", M)
    ),
    "broadcast and rank reduction": rule(
        f"%t: {T}, %e: {M}, %i: index, %n: index",
        T,
        f"""%u = linalg.broadcast ins(%t : {T}) outs(%e : {M}) dimensions = [0]
%r = tensor.extract_slice %u[%i, 0] [1, %n] [1, 1] : {M} to {T}""",
        f"%r = tensor.extract_slice %t[0] [%n] [1] : {T} to {T}",
    ),
    "concatenation": rule(f"%a: {M} {SINGLE}, %b: {M}", M, CONCAT, same("%a", M)),
    "reduction": rule(f"%a: {M} {SINGLE}, %b: {T}, %o: index, %k: index", T, *SLICE_OF_SUM),
    "packing": rule(
        f"%t: {T}, %p: {M}, %n: index",
        T,
        f"""%u = linalg.pack %t padding_value(%k0 : i8) inner_dims_pos = [0] inner_tiles = [%n] into %p : {T} -> {M}
%r = linalg.unpack %u inner_dims_pos = [0] inner_tiles = [%n] into %t : {M} -> {T}""",
        same("%t", T),
    ),
    "sizes as results": rule(
        "%n: index",
        "index",
        f"%e = tensor.empty(%n) : {T}\n%r = tensor.dim %e, %c0 : {T}",
        "%r = arith.addi %n, %c0 : index",
    ),
    "a single index": rule(
        f"%t: {TWO}, %p: index {{sliceproof.single}}, %q: index {{sliceproof.single}}, %s: index {{sliceproof.single}}",
        "i1",
        "".join(f"%{x} = tensor.extract %t[%{p}] : {TWO}\n" for x, p in zip("xyz", "pqs")) + TWO_ARE_EQUAL,
        f"%x = tensor.extract %t[%p] : {TWO}\n{TRUE}",
    ),
    "a type of the user's": round_trip("!any.element"),
    "a builtin type that is not supported": round_trip("i128"),
}


@pytest.mark.parametrize("text", RIGHT.values(), ids=RIGHT)
def test_a_rule_is_proved_for_every_rank(text):
    row = json.loads(result_to_json(prove(text)))
    assert (row["verdict"], row["ranks"]) == ("proved", "all")


def test_a_wrong_rule_for_any_element_type_is_refuted():
    text = round_trip("!any.element").replace("tensor.cast %a", "tensor.cast %d")
    assert prove(text).verdict == "refuted"


def test_no_law_of_arithmetic_holds_for_any_element_type():
    text = rule("%x: i128, %y: i128", "i128", "%r = arith.addi %x, %y : i128", "%r = arith.addi %y, %x : i128", mark="")
    assert prove(text).verdict != "proved"


def twice(arguments, result, body, declarations=""):
    return rule(arguments, result, body, body, declarations)


OUTSIDE = {
    "linalg.reduce": rule(f"%a: {M}, %b: {T}, %o: index, %k: index", T, *SLICE_OF_SUM),
    "tensor.concat": rule(f"%a: {M}, %b: {M}", M, CONCAT, same("%a", M)),
    "tensor.collapse_shape": twice(f"%a: {M}", T, f"%r = tensor.collapse_shape %a [[0, 1]] : {M} into {T}"),
    "linalg.matmul": twice(f"%a: {M}", M, f"%r = linalg.matmul ins(%a, %a : {M}, {M}) outs(%a : {M}) -> {M}"),
    "tensor.rank": twice(f"%t: {T}", "index", f"%r = tensor.rank %t : {T}"),
    "arith.divui": twice(f"%t: {T}", T, f"%r = arith.divui %t, %t : {T}"),
    "arith.remsi": twice(f"%t: {T}", T, f"%r = linalg.map {{arith.remsi}} ins(%t, %t : {T}, {T}) outs(%t : {T})"),
    "scf.for": twice(
        f"%t: {T}, %n: index",
        T,
        f"%r = scf.for %i = %c0 to %n step %c1 iter_args(%x = %t) -> {T} {{ scf.yield %x : {T} }}",
    ),
    "tensor.extract_slice": twice(
        "%m: memref<?xi8>, %n: index",
        T,
        f"%t = bufferization.to_tensor %m : memref<?xi8> to {T}\n%r = tensor.extract_slice %t[1] [%n] [1] : {T} to {T}",
    ),
    "func.call": twice(
        f"%t: {T}",
        "i8",
        "%r = func.call @f() : () -> i8",
        "func.func @f() -> i8 { %k = arith.constant 1 : i8\nreturn %k : i8 }",
    ),
}


@pytest.mark.parametrize(("op", "text"), OUTSIDE.items(), ids=OUTSIDE)
def test_outside_the_fragment_a_rule_is_bounded_and_the_op_is_named(op, text):
    result = prove(text)
    assert (result.verdict, result.ranks) == ("bounded", None) and f"since {op} " in result.reason


def test_a_rule_outside_the_fragment_is_still_refuted_at_a_higher_rank():
    result = prove(rule(f"%d: {THREE}", THREE, cover("%d") + f"%q = arith.divui %e, %e : {TWO}", ONES))
    assert (result.verdict, result.ranks) == ("refuted", 3)


def test_a_rule_that_applies_only_at_rank_0_is_vacuous():
    never = '%no = arith.cmpi slt, %p, %p : index\ncf.assert %no, "never"\n'
    assert prove(rule(f"%t: {T}, %p: index", T, never + same("%t", T), same("%t", T))).verdict == "vacuous"


def test_a_proof_at_one_rank_says_which():
    result = prove(rule(f"%a: {M}", M, same("%a", M), same("%a", M), mark=""))
    assert (result.verdict, result.ranks, result.reason) == ("proved", 2, "for all inputs, at rank 2")


def test_a_rule_whose_dimensions_are_all_single_has_one_rank():
    text = twice(f"%a: {M} {SINGLE}", M, same("%a", M)).replace("single = [1]", "single = [0, 1]")
    result = prove(text)
    assert result.ranks == 2 and "has no effect" in result.warnings[0]


def test_a_verdict_shows_the_groups():
    assert prove(RIGHT["reduction"]).groups == {"%a": ["a", 1], "%b": ["a"], "result 0": ["a"]}


@pytest.mark.parametrize(
    ("old", "new", "words"),
    [
        ("single = [1]", "single = [2]", "lists dimensions that it has"),
        ("single = [1]", "single", "lists dimensions that it has"),
        ("single = [1]", 'single = "1"', "lists dimensions that it has"),
        ("any_rank", "any_rank = false", "takes no value"),
        ("any_rank", "anyrank", "is not one of"),
        ("attributes {sliceproof.any_rank}", "", "belongs on an argument of a function that is marked"),
    ],
)
def test_a_misused_mark_is_an_error(old, new, words):
    result = prove(RIGHT["concatenation"].replace(old, new))
    assert result.verdict == "error" and words in result.reason


@pytest.mark.parametrize("path", sorted(Path(__file__).with_name("ranked").iterdir()), ids=lambda path: path.stem)
def test_a_corner_of_the_count_has_its_verdict(path):
    text = path.read_text()
    assert prove(text).verdict == text.partition("\n")[0].removeprefix("// expect: ")
