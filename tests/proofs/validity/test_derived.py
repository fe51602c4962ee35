"""The programs that are derived from the constraints, against the interpreter and against MLIR 22."""

import json
import os
import re
import shutil
from collections import defaultdict
from contextlib import suppress
from itertools import product
from math import prod
from pathlib import Path

import pytest
from click.testing import CliRunner

import sliceproof
from sliceproof import Options, Source
from sliceproof.cli import main
from sliceproof.extensions.loading import Extensions, with_texts
from sliceproof.passes.programs import Program
from sliceproof.replay.running import run_on_forms
from sliceproof.validity.derived import Derivation
from sliceproof.validity.lit import rule_test
from sliceproof_spec import ir

DOCS = Path(__file__).parents[3] / "docs"
ACME = with_texts(Options(plugins=[DOCS / "examples/acme/plugin.py"]))
HEAD = """
from sliceproof.plugin import Symbolic, define

def count(state, op):
    old, count = state.read(op.operands[0]), op.attribute("count")
    state.require(count != 0, "it takes something")
    state.require(count <= old.shape[0], "there are enough elements [my.enough]")
    return old, count

def encode(state, op):
    old, length = count(state, op)
    return Symbolic((length,), old.at)

def interpret(state, op):
    old, length = count(state, op)
    state.require(length >= 0, "no size is negative")
    return old[:length]

define("my.head", encode=encode, interpret=interpret)
"""
USE_OF_HEAD = """func.func @f(%t: tensor<64xi8>) {
  %r = "my.head"(%t) <{count = 16 : i64}> : (tensor<64xi8>) -> tensor<16xi8>
  return
}"""


@pytest.fixture(scope="module")
def programs():
    return list(Derivation([], ACME).programs(lambda label, op: True))


def values(type):
    """Dynamic sizes are up to 2, indices are from -1 to 2, and all elements are 1, or else, if they are indices, 0."""
    one = True if ir.element_type(type) == ir.I1 else 1
    if not isinstance(type, ir.ShapedType):
        return (0, 1, 2, -1) if type == ir.INDEX else [one]
    shapes = product(*((1, 2, 0) if size is None else [size] for size in type.dims))
    fills = (1, 0) if type.element == ir.INDEX else [one]
    return [{"shape": list(shape), "data": [fill] * prod(shape)} for shape in shapes for fill in fills]


def runs(text, options):
    (function,) = ir.parse(text).functions.values()
    for inputs in product(*(values(argument.type) for argument in function.body.arguments)):
        yield run_on_forms(function, Extensions.of(options), inputs, ())


def check_against_the_interpreter(programs, options):
    """Gives how many of the invalid programs parse."""
    parsed = 0
    for program in programs:
        assert program.neighbours
        for text in program.neighbours:
            assert any("ub" not in outcome for outcome in runs(text, options)), text
        with suppress(ir.InvalidIR):
            outcomes = list(runs(program.text, options))
            (error,) = sliceproof.verify(Source(program.text), ops=options.ops, plugins=options.plugins)
            assert error.severity == "error" and error.label in (program.label, "slice.ends_at_or_above_zero")
            place = error.notes[0].location if error.notes else error.location
            assert outcomes and all(each.get("ub", "").startswith(f"{place}:") for each in outcomes), program.text
            parsed += 1
    return parsed


def accepted_by(program, texts, *flags):
    """One run answers for them all, since it prints only the parts that it accepts."""
    parts = (text.replace("@f(", f"@part{number}(") for number, text in enumerate(texts))
    done = program.pipe(
        Source("\n// -----\n".join(parts)), ["--split-input-file", "--allow-unregistered-dialect", *flags]
    )
    assert done.returncode in (0, 1), done.stderr
    return {texts[int(number)] for number in re.findall(r"part(\d+)", done.stdout)}


def test_each_program_has_ub_on_every_input_and_each_neighbour_does_not(programs):
    assert check_against_the_interpreter(programs, ACME) >= 30


def test_each_dialect_and_the_plugin_are_covered(programs):
    assert {(program.label, program.op) for program in programs} >= {
        *(("concat.sizes", "tensor.concat"), ("result.valid", "tensor.cast"), ("pad.nonnegative", "tensor.pad")),
        *(("insertion.sizes", "tensor.parallel_insert_slice"), ("result.valid", "memref.subview")),
        *(("copy.shape", "memref.copy"), ("structured.sizes", "linalg.matmul"), ("packing.tiles", "linalg.unpack")),
        *(("structured.in_bounds", "linalg.generic"), ("packing.divides", "linalg.pack")),
        *(("transfer.lanes", "vector.transfer_write"), ("transfer.fixed_dims", "vector.transfer_read")),
        *(("access.in_bounds", "vector.load"), ("elementwise.one_shape", "arith.mulf")),
        *(("copy.shape", "acme.store"), ("result.shape", "acme.load")),
    }


def test_sizes_that_mlir_rejects_have_ub_in_the_same_program_with_dynamic_types(programs):
    labels = ("copy.shape", "concat.sizes", "elementwise.one_shape", "structured.sizes")
    chosen = [program for program in programs if program.label in labels and "strided" not in program.text]
    for program in chosen:
        (function,) = ir.parse(re.sub(r"(?<=[<x])\d+(?=x)", "?", program.text)).functions.values()
        types = map(ir.parse_type, re.findall(r"%arg\d+: (\w+(?:<.*?>)?)", program.text.partition("\n")[0]))
        inputs = [values(type)[0] for type in types]
        assert run_on_forms(function, Extensions.of(ACME), inputs, ())["ub"].startswith("<text>:2:"), program.text
    assert len(chosen) >= 50


@pytest.fixture(scope="module")
def mlir_22():
    if not shutil.which("mlir-opt-22") and os.environ.get("CI") != "true":
        pytest.skip("mlir-opt-22 is not on PATH")
    return Program.named("mlir-opt-22", 60)


def test_the_site_lists_just_what_mlir_22_misses(programs, mlir_22):
    ours = [program for program in programs if not program.op.startswith("acme.")]
    accepted, missed = accepted_by(mlir_22, [program.text for program in ours]), defaultdict(set)
    for program in ours:
        if program.text in accepted:
            missed[program.label].add(program.op)
    section = (DOCS / "spec/validity.md").read_text().partition("## What MLIR 22 misses")[2]
    rows = [re.findall(r"`([a-z_]+\.[a-z_]+)`", "|".join(row.split("|")[1:3])) for row in section.splitlines()]
    assert {label: set(ops) for label, *ops in filter(None, rows) if ops} == missed
    assert f"accepts {len(accepted)} of the {len(ours)} programs" in (DOCS / "manual/performance.md").read_text()


def test_mlir_22_reads_every_program_and_passes_the_tests_of_those_that_it_catches(programs, mlir_22):
    texts = [program.text for program in programs]
    unverified = ("--mlir-very-unsafe-disable-verifier-on-parsing", "--verify-each=0", "--mlir-print-op-generic")
    assert accepted_by(mlir_22, texts, *unverified) == set(texts)
    neighbours = [text for program in programs for text in program.neighbours]
    assert accepted_by(mlir_22, neighbours) == set(neighbours)
    accepted = accepted_by(mlir_22, texts)
    test = rule_test([program for program in programs if program.text not in accepted], Extensions.of(ACME))
    assert mlir_22.accepts(Source(test), "--split-input-file", "--verify-diagnostics")


def test_a_plugins_own_constraints_are_found_from_the_users_file(tmp_path):
    options = Options(plugins=[Source(HEAD)])
    found = sliceproof.counterexamples("my", examples=[Source(USE_OF_HEAD)], options=options, output=tmp_path)
    by_label = {program.label: program.text for program in found}
    assert by_label.keys() == {"my.enough", "my.it_takes_something", "my.no_size_is_negative", "result.shape"}
    assert "{count = 1 : i64} : (tensor<0xi8>) -> tensor<1xi8>" in by_label["my.enough"]
    assert check_against_the_interpreter(found, options) == len(found)
    assert "--allow-unregistered-dialect" in (tmp_path / "my.enough.mlir").read_text()


def test_an_op_that_is_defined_in_mlir_is_varied_too():
    options, kernel = Options(ops=[DOCS / "examples/acme/ops.mlir"]), DOCS / "examples/acme/kernel.mlir"
    found = sliceproof.counterexamples("acme.store", examples=[kernel], options=options)
    assert [program.label for program in found] == ["copy.shape"]
    assert check_against_the_interpreter(found, options) == 1


def test_an_op_without_an_instance_is_explained():
    with pytest.raises(sliceproof.InputError, match=r"my\.head: there is no instance .* --examples"):
        sliceproof.counterexamples(options=Options(plugins=[Source(HEAD)]))


def test_a_plugin_that_fails_on_its_own_example_is_blamed():
    options = Options(plugins=[Source(HEAD.replace('op.attribute("count")', "1 / 0"), "p.py")])
    with pytest.raises(sliceproof.InputError, match=r"p\.py:5:1: ZeroDivisionError"):
        sliceproof.counterexamples("my", examples=[Source(USE_OF_HEAD)], options=options)


def test_an_op_selects_its_rules_and_its_constraints():
    result = CliRunner().invoke(
        main, ["counterexamples", "bufferization.to_buffer", "concat", "subview.same_memory_space", "--json"]
    )
    assert [(each["label"], each["op"]) for each in map(json.loads, result.output.splitlines())] == [
        ("subview.same_memory_space", "memref.subview"),
        ("concat.sizes", "tensor.concat"),
        ("result.shape", "bufferization.to_buffer"),
    ]


def test_an_op_that_nothing_breaks_is_no_error():
    result = CliRunner().invoke(main, ["counterexamples", "tensor.splat", "--json"])
    assert result.exit_code == 0 and "No types and attributes" in result.output
