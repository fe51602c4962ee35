"""Loops without a static form: `scf.while`, and branches. A target must end whenever the source does."""

import pytest

import sliceproof
from sliceproof_spec import ir

COUNTED = """func.func private @log(i32)
func.func @f(%from: i32, %to: i32, %seed: i32) -> i32 {
  %one = arith.constant 1 : i32
  %r = scf.for %i = %from to %to step %one iter_args(%hash = %seed) -> i32 : i32 {
    %next = arith.xori %hash, %i : i32
    func.call @log(%next) : (i32) -> ()
    scf.yield %next : i32
  }
  return %r : i32
}"""
BRANCHES = """func.func private @log(i32)
func.func @f(%from: i32, %to: i32, %seed: i32) -> i32 {
  %one = arith.constant 1 : i32
  cf.br ^test(%from, %seed : i32, i32)
^test(%i: i32, %hash: i32):
  %go = arith.cmpi slt, %i, %to : i32
  cf.cond_br %go, ^body, ^done
^body:
  %next = arith.xori %hash, %i : i32
  func.call @log(%next) : (i32) -> ()
  %j = arith.addi %i, %one : i32
  cf.br ^test(%j, %next : i32, i32)
^done:
  return %hash : i32
}"""
UNCOUNTED = """func.func @f(%n: i32) -> i32 {
  %one = arith.constant 1 : i32
  %r:2 = scf.while (%x = %n, %steps = %one) : (i32, i32) -> (i32, i32) {
    %go = arith.cmpi ne, %x, %one : i32
    scf.condition(%go) %x, %steps : i32, i32
  } do {
  ^bb0(%x: i32, %steps: i32):
    %half = arith.shrui %x, %one : i32
    %y = arith.xori %half, %steps : i32
    %more = arith.addi %steps, %one : i32
    scf.yield %y, %more : i32, i32
  }
  return %r#1 : i32
}"""
UNCOUNTED_BRANCHES = """func.func @f(%n: i32) -> i32 {
  %one = arith.constant 1 : i32
  cf.br ^test(%n, %one : i32, i32)
^test(%x: i32, %steps: i32):
  %go = arith.cmpi ne, %x, %one : i32
  cf.cond_br %go, ^body, ^done
^body:
  %half = arith.shrui %x, %one : i32
  %y = arith.xori %half, %steps : i32
  %more = arith.addi %steps, %one : i32
  cf.br ^test(%y, %more : i32, i32)
^done:
  return %steps : i32
}"""
IDENTITY = "func.func @f(%n: index) -> index {\n  return %n : index\n}"
IDLE = """func.func @f(%n: index) -> index {
  %c0 = arith.constant 0 : index
  %c2 = arith.constant 2 : index
  cf.br ^test(%c0 : index)
^test(%i: index):
  %go = arith.cmpi slt, %i, %c2 : index
  %j = arith.addi %i, %c2 : index
  cf.cond_br %go, ^test(%j : index), ^done
^done:
  return %n : index
}"""


def verdict(source, target):
    (result,) = sliceproof.compare(ir.Source(source), ir.Source(target), options=sliceproof.Options(max_trips=4))
    return result.verdict


@pytest.mark.parametrize(
    ("source", "target", "expected"),
    [
        (COUNTED, BRANCHES, "proved"),
        (BRANCHES, COUNTED, "proved"),
        (COUNTED, BRANCHES.replace("slt", "sle"), "refuted"),
        (COUNTED, BRANCHES.replace("slt", "ult"), "refuted"),
        (UNCOUNTED, UNCOUNTED_BRANCHES, "proved"),
        (UNCOUNTED, UNCOUNTED_BRANCHES.replace("%half, %steps", "%half, %one"), "refuted"),
        (IDENTITY, IDLE, "proved"),
    ],
    ids=["lowered", "raised", "one more trip", "unsigned", "no counter", "another step", "an idle loop"],
)
def test_a_loop_of_branches(source, target, expected):
    assert verdict(source, target) == expected


def test_a_target_that_never_ends_has_no_proof():
    assert verdict(IDENTITY, IDLE.replace("addi %i, %c2", "addi %i, %c0")) == "unknown"
