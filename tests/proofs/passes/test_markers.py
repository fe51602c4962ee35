"""An attribute without a prefix is a marker only where the program that is checked shows that it is no op's own."""

import pytest

import sliceproof
from sliceproof import Source
from sliceproof.passes.programs import Program
from sliceproof.prover.modules import compare_function
from sliceproof_spec import ir

SOURCE = """func.func @f(%a: i8, %b: i8) -> i8 { %z = arith.constant 0 : i8
  %s = arith.addi %a, %z {dropped} : i8 %r = arith.subi %s, %b {kept} : i8 return %r : i8 }"""


def judged(old: str = "", new: str = "") -> sliceproof.Result:
    """With a change to what the program prints."""
    program, source = Program.named("upstream", 60), Source(SOURCE)
    module = program.parse(source)
    printed = program.output(source, ["--canonicalize"]).text
    assert old in printed
    target = program.read(Source(printed.replace(old, new)), module)
    return compare_function("@f", module.functions["@f"], target.functions["@f"], sliceproof.Options())


def test_a_marker_may_be_kept_or_dropped_and_is_listed() -> None:
    result = judged()
    assert result.verdict == "proved"
    assert {f"{name} does not change what the programs do" for name in ("kept", "dropped")} <= set(result.assumptions)


def test_a_marker_hides_no_fault() -> None:
    assert judged("arith.subi", "arith.addi").verdict == "refuted"


def test_a_counterexample_names_its_markers_so_that_it_replays() -> None:
    example = judged("arith.subi", "arith.addi").counterexample
    assert example and example.markers == ["dropped", "kept"]
    assert sliceproof.run(Source(SOURCE), example.inputs, markers=example.markers) == example.source
    with pytest.raises(ir.Unsupported, match="has the attribute kept"):
        sliceproof.run(Source(SOURCE), example.inputs, markers=["dropped"])


def test_what_the_program_prints_as_a_property_is_no_marker() -> None:
    result = judged("}> {kept}", ", kept}>")
    assert result.verdict == "unsupported" and "has the attribute kept" in result.reason


@pytest.mark.parametrize("generic", [False, True])
def test_without_a_program_nothing_is_a_marker(generic: bool) -> None:
    text = ir.parse(SOURCE).op.generic_text if generic else SOURCE
    (result,) = sliceproof.compare(Source(text), Source(text.replace("dropped", "other")))
    assert result.verdict == "unsupported"
