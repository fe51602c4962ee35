"""Globals as inputs of a run."""

import pytest

import sliceproof
from sliceproof_spec import ir

PROGRAM = sliceproof.Source("""
memref.global "private" @count : memref<i8> = dense<5>
memref.global "private" constant @step : memref<i8> = dense<2>
func.func @f() -> i8 {
  %count = memref.get_global @count : memref<i8>
  %step = memref.get_global @step : memref<i8>
  %old = memref.load %count[] : memref<i8>
  %by = memref.load %step[] : memref<i8>
  %new = arith.addi %old, %by : i8
  memref.store %new, %count[] : memref<i8>
  return %old : i8
}
""")


@pytest.mark.parametrize(("given", "old"), [(None, 5), ({"@count": 40}, 40)])
def test_a_mutable_global_starts_as_given_and_is_left_for_the_caller(given, old):
    outcome = sliceproof.run(PROGRAM, globals=given)
    assert outcome["results"] == [old]
    assert outcome["buffers"] == {"@count": {"shape": [], "data": [old + 2]}}


@pytest.mark.parametrize(
    ("given", "cause"),
    [
        ({"@step": 1}, "@step is not a mutable or external"),
        ({"@missing": 1}, "@missing is not a mutable or external"),
        ({"@count": [1, 2]}, "does not fit"),
        ([1], "must be an object"),
    ],
)
def test_a_bad_global_is_an_input_error(given, cause):
    with pytest.raises(ir.InputError, match=cause):
        sliceproof.run(PROGRAM, globals=given)


def test_an_external_global_must_be_given():
    external = sliceproof.Source(PROGRAM.text.replace(" = dense<2>", ""))
    assert sliceproof.run(external, globals={"@step": 3})["buffers"]["@count"]["data"] == [8]
    with pytest.raises(ir.InputError, match="@step is external"):
        sliceproof.run(external)
