"""A pair with an op that is not supported is proved if the target is only tidied, and not otherwise."""

import json

import pytest

import sliceproof
from sliceproof import Source

SOURCE = """memref.global "private" constant @table : memref<2xi32> = dense<[1, 2]>
func.func private @helper(%x: i32) -> i32 {
  %r = arith.addi %x, %x : i32
  return %r : i32
}
func.func @f(%a: i32, %b: i32, %go: i1, %m: memref<i32>) -> i32 {
  %dead = arith.divsi %a, %b : i32
  %t = memref.get_global @table : memref<2xi32>
  "acme.region"(%t) <{mode = 1}> ({
    %one = arith.constant 1 : i32
    "acme.use"(%one, %a) : (i32, i32) -> ()
  }) : (memref<2xi32>) -> ()
  memref.store %a, %m[] : memref<i32>
  %h = func.call @helper(%a) : (i32) -> i32
  cf.cond_br %go, ^left, ^right
^left:
  return %h : i32
^right:
  return %b : i32
}"""
DEAD, ONE = "%dead = arith.divsi %a, %b : i32", "%one = arith.constant 1 : i32"
TIDIED = SOURCE.replace(ONE, "").replace(DEAD, ONE)


def result_of(target, source=SOURCE, **options):
    (result,) = (
        each for each in sliceproof.compare(Source(source), Source(target), **options) if each.function == "@f"
    )
    return result


def test_moved_constants_and_dropped_ops_are_proved():
    assert result_of(TIDIED).verdict == "proved"


def test_the_notes_of_an_analysis_are_proved():
    noted = SOURCE.replace("%m[] :", '%m[] {__inplace_operands_attr__ = ["none"]} :')
    assert (
        result_of(noted.replace("%m: memref<i32>", '%m: memref<i32> {bufferization.access = "write"}')).verdict
        == "proved"
    )


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ("constant 1 :", "constant 2 :"),
        ("(%one, %a)", "(%a, %one)"),
        ("(%one, %a)", "(%one, %b)"),
        ("mode = 1", "mode = 2"),
        ("acme.use", "acme.other"),
        ("memref.store %a, %m[] : memref<i32>", ""),
        (ONE, f"{ONE}\n%new = arith.divsi %b, %a : i32"),
        ("^left, ^right", "^right, ^left"),
        ("addi %x, %x", "muli %x, %x"),
        ("addi %x, %x", "addi %x, %x overflow<nsw>"),
        ("[1, 2]", "[1, 3]"),
        ("%m: memref<i32>", "%m: memref<i32> {llvm.noalias}"),
        ("func.func @f", "func.func private @f"),
    ],
)
def test_any_other_change_is_not(old, new):
    assert old in TIDIED
    assert result_of(TIDIED.replace(old, new)).verdict == "unsupported"


def test_a_source_that_always_has_ub_is_still_vacuous():
    source = (
        "func.func @f(%a: i32) -> i32 {\n%z = arith.constant 0 : i32\n%d = arith.divsi %a, %z : i32\nreturn %a : i32 }"
    )
    (result,) = sliceproof.compare(Source(source), Source("func.func @f(%a: i32) -> i32 { return %a : i32 }"))
    assert result.verdict == "vacuous"


UNENCODED = '"acme.region"() ({ "acme.end"() : () -> () }) : () -> ()'
TILED = "memref<8xi8, affine_map<(d) -> (d floordiv 2, d mod 2)>>"
STORE = f"affine.store %x, %m[1] : {TILED}"
STORES = f"affine.for %i = 0 to 2 {{ {STORE} }}"
INSERTION = "tensor.parallel_insert_slice %p into %o[%i] [1] [1] : tensor<1xi8> into tensor<4xi8>"
THREADS = f"""%r = scf.forall (%i) in (4) shared_outs(%o = %t) -> tensor<4xi8> {{
  scf.forall.in_parallel {{ {INSERTION} }} }} "acme.use"(%r) : (tensor<4xi8>) -> ()"""
LINEAR = '%r = affine.linearize_index [%i, %i] by (4, 4) : index "acme.use"(%r) : (index) -> ()'


@pytest.mark.parametrize(
    ("arguments", "body", "old", "new"),
    [
        ("%t: tensor<4xi8>, %p: tensor<1xi8>", THREADS, INSERTION, ""),
        (f"%m: {TILED}, %x: i8", STORE, STORE, ""),
        (f"%m: {TILED}, %x: i8", STORES, STORES, ""),
        ("%i: index", LINEAR, "index [", "index disjoint ["),
        ("", '"acme.jump"()[^next] <{mode = 1}> : () -> () ^next:', "mode = 1", "mode = 2"),
    ],
    ids=["an insertion", "a store", "a loop of stores", "a property", "a property after successors"],
)
def test_a_change_that_is_easy_to_miss_is_not_proved(arguments, body, old, new):
    source = f"func.func @f({arguments}) {{ {UNENCODED} {body} return }}"
    assert result_of(source.replace(old, new), source).verdict == "unsupported"


def test_a_definition_that_the_proof_relies_on_is_listed():
    ops = Source('func.func @idle() attributes {sliceproof.defines = "acme.idle"} { return }')
    source = f'func.func @f() {{ {UNENCODED} "acme.idle"() : () -> () return }}'
    result = result_of(f"func.func @f() {{ {UNENCODED} return }}", source, options=sliceproof.Options(ops=[ops]))
    assert (result.verdict, result.assumptions) == ("proved", ["acme.idle means what --ops says"])


@pytest.mark.parametrize(("constant", "verdict"), [(1, "proved"), (2, "unknown")])
def test_the_rest_of_its_certificate_does_not_matter(constant, verdict):
    source = f"func.func @f() -> i32 {{ {ONE} return %one : i32 }}"
    target = source.replace(ONE, f"%two = arith.constant 2 : i32 %one = arith.constant {constant} : i32")
    entry = {"function": "@f", "certificate": {"is_tidied": True, "exact": True}}
    certificate = Source(json.dumps({"sliceproof_certificates": 1, "entries": [entry]}))
    assert result_of(target, source, certificate=certificate).verdict == verdict
