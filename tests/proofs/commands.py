"""The command, and some programs, for the tests of what a CI uses."""

import json
from pathlib import Path

from click.testing import CliRunner

from sliceproof.cli import main

EXAMPLES = Path(__file__).parents[2] / "docs" / "examples"
STORE = (EXAMPLES / "conditional_store.mlir").read_text()
"""Upstream's elimination gets it wrong."""
FOLDS = "func.func @folds(%a: i32) -> i32 {\n  %z = arith.constant 0 : i32\n  %r = arith.addi %a, %z : i32\n  return %r : i32\n}\n"
LOOP = """func.func @f(%n: i32) -> i32 {
  %z = arith.constant 0 : i32
  %one = arith.constant 1 : i32
  %r = scf.while (%i = %z) : (i32) -> i32 {
    %go = arith.cmpi slt, %i, %n : i32
    scf.condition(%go) %i : i32
  } do {
  ^bb0(%j: i32):
    %next = arith.addi %j, %one : i32
    scf.yield %next : i32
  }
  return %r : i32
}
"""
MAXIMUM = "func.func @f(%n: i32) -> i32 {\n  %z = arith.constant 0 : i32\n  %r = arith.maxsi %n, %z : i32\n  return %r : i32\n}\n"
"""It refines `LOOP`, within bounds."""


def returning(number, name="f"):
    return f"func.func @{name}() -> i32 {{\n  %c = arith.constant {number} : i32\n  return %c : i32\n}}\n"


def sliceproof(*words):
    return CliRunner().invoke(main, list(map(str, words)), catch_exceptions=False)


def rows(*words):
    done = sliceproof(words[0], "--json", *words[1:])
    return done.exit_code, [json.loads(line) for line in done.stdout.splitlines()]
