"""A pair with an op that is not supported is proved if the target is only tidied, and not otherwise."""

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


def result_of(target, **options):
    (result,) = (
        each for each in sliceproof.compare(Source(SOURCE), Source(target), **options) if each.function == "@f"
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
