"""Each command on a full disk, on odd text and on input past a limit."""

import json
import os
import subprocess
import sys
from pathlib import Path

import pytest

from sliceproof.api import explain as explaining
from sliceproof_spec import ir
from tests.proofs.commands import EXAMPLES, FOLDS, STORE, returning, sliceproof

ODD = "\x1b]0;title\x07\x9b\u202e\u2066\r\nforged"
ESCAPED = r"\x1b]0;title\x07\x9b\u202e\u2066\r\nforged"
IN_MLIR = "".join(f"\\{byte:02X}" for byte in ODD.encode())
needs_full_disk = pytest.mark.skipif(not os.path.exists("/dev/full"), reason="there is no /dev/full")


@pytest.fixture(autouse=True)
def here(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def process(*words, **settings):
    settings = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "text": True} | settings
    return subprocess.run([sys.executable, "-m", "sliceproof", *words], **settings)


@needs_full_disk
@pytest.mark.parametrize(
    "command",
    [
        "check k.mlir",
        "verify invalid.mlir",
        "explain k.mlir",
        "opt k.mlir",
        "run k.mlir",
        "hunt --exhaustive 1",
        "counterexamples to_tensor.ranked_alike --json",
        "--version",
        "prove --help",
    ],
)
def test_a_full_disk_is_an_error(command):
    Path("k.mlir").write_text(returning(1))
    Path("invalid.mlir").write_text("nonsense")
    with open("/dev/full", "w") as full:
        done = process(*command.split(), stdout=full)
    (line,) = done.stderr.splitlines()
    assert done.returncode == 2 and ": error: " in line and line.endswith("No space left on device")


@needs_full_disk
@pytest.mark.parametrize("command", ["opt missing.mlir", "opt a b"])
def test_the_status_holds_if_the_message_cannot_be_written(command):
    with open("/dev/full", "w") as full:
        assert process(*command.split(), stdout=full, stderr=full).returncode == 2


def test_a_name_that_the_outputs_encoding_lacks_is_escaped():
    Path("行.mlir").write_text(returning(1))
    done = process("explain", "行.mlir", env={**os.environ, "PYTHONIOENCODING": "latin-1"})
    assert done.returncode == 0 and done.stdout.startswith(r"\u884c.mlir:1: @f")


def test_a_fault_of_ours_is_no_refutation(monkeypatch):
    monkeypatch.setattr(explaining, "read", lambda file: 1 / 0)
    done = sliceproof("explain", "k.mlir")
    assert done.exit_code == 2 and "a fault in sliceproof, not in the input: ZeroDivisionError" in done.stderr


@pytest.mark.parametrize(
    "words",
    [
        ("check", f"{ODD}.mlir"),
        ("check", "k.mlir", "--using", ODD),
        ("check", "k.mlir", "--baseline", ODD, "--update-baseline"),
        ("compare", "k.mlir", "empty.mlir"),
        ("prove", ODD),
        ("verify", ODD),
        ("explain", "k.mlir"),
        ("run", "k.mlir", "--inputs", "[false]"),
        ("opt", ODD),
        ("hunt", "--mutate", f"{ODD}.mlir", "--programs", 1),
    ],
    ids=lambda words: words[0],
)
def test_control_characters_are_printed_as_escapes(words):
    text = f'func.func @"{IN_MLIR}"(%c: i1) {{ cf.assert %c, "{IN_MLIR}"\nreturn }}\n'
    Path("k.mlir").write_text(text)
    Path("empty.mlir").touch()
    Path(f"{ODD}.mlir").write_text(f"{text}// -----\nnonsense")
    output = sliceproof(*words).output
    assert ESCAPED in output and output.replace("\n", "").isprintable() and "\nforged" not in output


def test_a_usage_error_is_escaped_too():
    assert r"but got a, \x1b]0;" in sliceproof("opt", "a", ODD).stderr


def test_opt_escapes_what_mlir_prints_as_it_is():
    Path("k.mlir").write_text('"t.op"() {a = #t.x<"\x1b[1m\u202e">} : () -> ()')
    assert r'#t.x<"\1B[1m\E2\80\AE">' in sliceproof("opt", "k.mlir").stdout


def test_an_assert_message_need_not_be_utf_8():
    Path("k.mlir").write_text('func.func @f(%c: i1) { cf.assert %c, "caf\\E9"\nreturn }')
    assert sliceproof("run", "k.mlir", "--inputs", "[false]").stdout == "stops at k.mlir:1:24: caf\\udce9\n"


def test_every_writer_takes_a_latin_1_name():
    name = os.fsdecode(b"caf\xe9")
    Path(f"{name}.mlir").write_text(STORE)
    writers = ("reproducer", "html", "junit", "emit-smt", "baseline")
    command = ("check", f"{name}.mlir", "--using", "upstream", *(f"--{each}={name}.{each}" for each in writers))
    assert sliceproof(*command, "--update-baseline").exit_code == 0
    row = json.loads(sliceproof(*command, "--json").stdout)
    assert row["known"] and not row["warnings"] and os.listdir(f"{name}.emit-smt")
    for path in (row["reproducer"], f"{name}.html", f"{name}.junit"):
        assert r"caf\udce9.mlir:" in Path(path).read_text("utf-8")
    assert sliceproof("opt", f"{name}.mlir", "-o", name).exit_code == 0 and ir.parse(ir.Source.read(name)).functions


def test_a_hunt_saves_under_a_latin_1_name():
    name = os.fsdecode(b"caf\xe9")
    Path(f"{name}.py").write_text((EXAMPLES / "drop_stores.py").read_text())
    assert sliceproof("hunt", "--using", f"{name}.py:drop_stores", "--exhaustive", 2, "-o", name).exit_code == 1
    (saved,) = Path(name).iterdir()
    assert r"caf\udce9.py" in saved.read_text("utf-8")


def applying(expression):
    return FOLDS.replace("i32", "index").replace(
        "arith.addi %a, %z : index", f"affine.apply affine_map<(d0) -> ({expression})>(%a)"
    )


@pytest.mark.parametrize("command", ["check", "prove", "verify", "explain", "opt", "run", "hunt --mutate"])
def test_an_endless_affine_expression_is_refused(command):
    Path("k.mlir").write_text(applying("-" * 60_000 + "d0"))
    done = sliceproof(*command.split(), "k.mlir")
    assert done.exit_code and "k.mlir:3:1041" in done.output and "past the limit of 1000 operators" in done.output


def test_the_longest_affine_expression_is_run():
    Path("k.mlir").write_text(applying("d0" + " mod 1001 ceildiv 2" * 500))
    assert process("run", "k.mlir", "--inputs", "[77]").stdout == "returns 1\n"
