import pytest

from sliceproof_ref.analysis import Facts
from sliceproof_ref.analysis.definedness import are_defined, is_valid
from sliceproof_spec import ir

PROGRAM = """
func.func private @callee(%passed: index, %tensor: tensor<?xi32>) {
  return
}
func.func @f(%t: tensor<?xi32>, %m: memref<?xi32>, %n: index, %k: index, %v: i32, %c: i1) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c2 = index.constant 2
  %twice = arith.muli %n, %c2 : index
  %sum = affine.apply affine_map<(i)[j] -> (i + j)>(%n)[%n]
  %e = tensor.empty(%twice) : tensor<?xi32>
  %filled = linalg.fill ins(%v : i32) outs(%e : tensor<?xi32>) -> tensor<?xi32>
  %size = tensor.dim %filled, %c0 : tensor<?xi32>
  %slice = tensor.extract_slice %t[1] [%k] [1] : tensor<?xi32> to tensor<?xi32>
  %slice_size = tensor.dim %slice, %c0 : tensor<?xi32>
  %least = arith.minsi %sum, %k : index
  %least_again = arith.minsi %twice, %slice_size : index
  %greatest = arith.maxsi %sum, %k : index
  %shifted = arith.shli %n, %k : index
  %promised = arith.addi %n, %k overflow<nsw> : index
  %lent = bufferization.to_tensor %m restrict : memref<?xi32> to tensor<?xi32>
  %copied = tensor.insert %v into %lent[%c0] : tensor<?xi32>
  %chosen = arith.select %c, %lent, %slice : tensor<?xi32>
  call @callee(%shifted, %chosen) : (index, tensor<?xi32>) -> ()
  scf.for %i = %c0 to %c2 step %c1 {
    %certain = arith.subi %c1, %i : index
  }
  scf.for %j = %c0 to %n step %c1 {
    %possible = arith.subi %n, %j : index
  }
  cf.assert %c, "stop"
  %after = arith.subi %n, %k : index
  return
}
"""
MODULE = ir.parse(PROGRAM)
FACTS = Facts(MODULE)
VALUES = {
    value.name: value
    for op in FACTS.ops
    for value in (*op.results, *(argument for block in op.blocks for argument in block.arguments))
}


@pytest.mark.parametrize(
    ("a", "b", "equal"),
    [
        ("%twice", "%sum", True),
        ("%size", "%sum", True),
        ("%slice_size", "%k", True),
        ("%least", "%least_again", True),
        ("%least", "%greatest", False),
        ("%n", "%k", False),
    ],
)
def test_equal_indices_have_one_form(a: str, b: str, equal: bool) -> None:
    assert (FACTS.forms.of(VALUES[a]) == FACTS.forms.of(VALUES[b])) == equal


def test_loop_bounds_give_signs() -> None:
    names = ("%certain", "%possible", "%after", "%n")
    assert [FACTS.forms.is_nonnegative(FACTS.forms.of(VALUES[name])) for name in names] == [True, True, False, False]


def test_what_may_be_undef() -> None:
    names = ("%least", "%certain", "%shifted", "%promised", "%passed")
    assert [are_defined([VALUES[name]], FACTS.calls) for name in names] == [True, True, False, False, False]


def test_what_may_be_invalid() -> None:
    names = ("%t", "%filled", "%e", "%slice", "%tensor")
    assert [is_valid(VALUES[name], FACTS.calls) for name in names] == [True, True, False, False, False]


def test_a_read_only_loan_reaches_callees_but_not_written_results() -> None:
    assert {name for name, value in VALUES.items() if FACTS.loans.of(value)} == {"%lent", "%chosen", "%tensor"}


@pytest.mark.parametrize(
    ("name", "reached"), [("%size", True), ("%certain", True), ("%possible", False), ("%after", False), ("%c0", False)]
)
def test_what_always_runs_after_the_fill(name: str, reached: bool) -> None:
    first, second = VALUES["%filled"].op, VALUES[name].op
    assert first and second and FACTS.control.always_reaches(first, second) == reached
