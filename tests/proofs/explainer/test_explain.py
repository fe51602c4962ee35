import json
from pathlib import Path

import pytest
from click.testing import CliRunner

import sliceproof
from sliceproof import Source, Totals
from sliceproof.cli import main
from sliceproof_ref.passes import GUARDS

REFIMPL = Path(__file__).parents[2] / "refimpl"


def reasons(file):
    return "\n".join(why for each in sliceproof.explain(file) for left in each.leftovers for why in left.reasons)


@pytest.mark.parametrize("guard", [guard.__name__ for guard in GUARDS])
def test_a_failed_guard_is_named_with_its_culprit(guard):
    (reason,) = (line for line in reasons(REFIMPL / f"passes/guards/{guard}.mlir").splitlines() if f"[{guard}]" in line)
    assert ": see " in reason or guard == "sizes_agree"  # there the anchor runs, but may insert another value


@pytest.mark.parametrize(
    ("file", "words"),
    [
        ("passes/kept/adds_a_copy", "it would add a copy, as %t = tensor.insert (line 4) would overwrite %d (line 2)"),
        ("passes/kept/unbufferizable", "would no longer bufferize"),
        ("passes/kept/offset_from_effect", "cannot move in front of the user: see %b = memref.load (line 6)"),
        ("passes/kept/no_restrict", "needs an unspent restrict"),
        ("passes/kept/contradictory_casts", "cannot be undone"),
        ("passes/kept/collapse_of_partial_rows", "a collapse_shape would copy"),
        ("passes/kept/input_needed_later", "no anchor"),
        ("passes/kept/allocation", "bufferization.alloc_tensor always allocates"),
        ("passes/kept/allocation", "the inserted %t is not in place in %d: it is in the buffer of %e (line 3)"),
        ("oneshot/rules/write_to_read_only_buffer", "which is read-only"),
        ("oneshot/rules/read_after_write", "still reads"),
    ],
)
def test_each_kind_of_reason(file, words):
    assert words in reasons(REFIMPL / f"{file}.mlir")


def test_the_sources_own_buffers_are_counted():
    text = """func.func @f(%m: memref<2xi8>) {
      %a = memref.alloc() : memref<2xi8>
      memref.copy %m, %a : memref<2xi8> to memref<2xi8>
      return
    }"""
    (explanation,) = sliceproof.explain(Source(text))
    assert explanation.before == explanation.after == Totals(empties=0, allocations=1, copies=1)
    assert [(each.location.line, each.op) for each in explanation.leftovers] == [
        (2, "%a = memref.alloc"),
        (3, "memref.copy"),
    ]


def test_a_bad_part_or_function_does_not_stop_the_rest(tmp_path):
    good = (REFIMPL / "passes/eliminated/copy.mlir").read_text()
    encoded = 'func.func @g(%t: tensor<2xi8, "odd">) {\n return\n}\n'
    path = tmp_path / "parts.mlir"
    path.write_text(f"not mlir\n// -----\n{encoded}{good}")
    result = CliRunner().invoke(main, ["explain", "--json", str(path)])
    unreadable, unsupported, fine = map(json.loads, result.output.splitlines())
    assert result.exit_code == 2
    assert (unreadable["error"]["verdict"], unreadable["line"]) == ("error", 1)
    assert (unsupported["error"]["verdict"], unsupported["function"], unsupported["after"]) == (
        "unsupported",
        "@g",
        None,
    )
    assert fine["before"]["allocations"] == 1 and fine["after"] == {"empties": 0, "allocations": 0, "copies": 0}
    assert "does not bufferize" in CliRunner().invoke(main, ["explain", str(path)]).output


def test_a_missing_file_is_an_error():
    result = CliRunner().invoke(main, ["explain", "no-such-file.mlir"])
    assert result.exit_code == 2 and "no-such-file.mlir: error" in result.output
