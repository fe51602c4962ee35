"""A hit must say what a search would, and whatever could change that must be a miss."""

import json
import os
import signal
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from unittest.mock import patch

import pytest

from sliceproof import Options, Result, Source, Verdict, check, compare
from sliceproof.cache import installation, memory
from sliceproof.cache.plugins import is_self_contained
from sliceproof.plugin import define
from sliceproof.prover import modules
from sliceproof_ref.interpreter.registry import MEANINGS
from sliceproof_spec.ops import SEMANTICS
from tests.proofs.commands import EXAMPLES, FOLDS, STORE, returning, rows, sliceproof

SUM = "func.func @f(%a: i8, %b: i8) -> i8 {\n  %r = arith.addi %a, %b : i8\n  return %r : i8\n}\n"
SWAPPED = SUM.replace("addi %a, %b", "addi %b, %a")
WRONG = SUM.replace("addi", "subi")


@pytest.fixture
def searches(monkeypatch, tmp_path):
    """Gives the functions that were searched since it was last asked."""
    log, decide = tmp_path / "searches", modules.decide
    log.touch()

    def logged(pair, *rest):
        with log.open("a") as file:
            print(pair.source.attribute("sym_name"), file=file)
        return decide(pair, *rest)

    def taken():
        names = log.read_text().split()
        log.write_text("")
        return names

    monkeypatch.setattr(modules, "decide", logged)
    monkeypatch.setattr(memory, "fingerprint", lambda: "fixed")  # our files may be edited while the tests run
    return taken


@pytest.fixture
def cached(tmp_path):
    return Options(cache=tmp_path / "cache", jobs=1)


def compared(source, target, options, **rest):
    results = compare(Source(source, "a.mlir"), Source(target, "b.mlir"), options=options, **rest)
    return [replace(result, seconds=0, certificate=json.dumps(result.certificate)) for result in results]


def test_an_edit_costs_only_its_function_and_the_others_get_their_new_lines(searches, cached):
    options = replace(cached, listings=True)
    source, target = SUM.replace("@f", "@right") + SUM, SWAPPED.replace("@f", "@right") + WRONG
    before = compared(returning(1, "edited") + source, returning(2, "edited") + target, options)
    assert searches() == ["edited", "right", "f"]
    after = compared(f"\n\n{returning(3, 'edited')}{source}", f"\n{returning(2, 'edited')}{target}", options)
    assert searches() == ["edited"]
    assert [result.verdict for result in after] == ["refuted", "proved", "refuted"]
    assert [each[2].counterexample.location for each in (before, after)] == ["b.mlir:10:8", "b.mlir:11:8"]
    assert (after[2].line, after[2].listings[1].line) == (11, 10)
    assert after[2].counterexample.inputs == before[2].counterexample.inputs
    assert replace(after[1], line=5, listings=before[1].listings) == before[1]


def test_new_names_are_printed(searches, cached):
    compared(SUM, WRONG, cached)
    (result,) = compared(SUM.replace("%a", "%z"), WRONG, cached)
    assert result.counterexample.names == ["%z", "%b"]


def test_a_location_in_the_programs_own_text_does_not_move(searches, cached):
    target = SUM.replace("  return", '  %no = arith.constant false\n  cf.assert %no, "see b.mlir:2:8"\n  return')
    compared(SUM, target, cached)
    (result,) = compared(SUM, f"\n{target}", cached)
    assert "see b.mlir:2:8" in result.counterexample.target["stop"]


CALLS = "func.func @f() -> i32 {\n  %r = call @g() : () -> i32\n  return %r : i32\n}\n"
CALLEE = returning(1, "g").replace("func.func", "func.func private")
GLOBAL = """memref.global "private" constant @g : memref<i32> = dense<1>
func.func @f() -> i32 { %m = memref.get_global @g : memref<i32> %r = memref.load %m[] : memref<i32> return %r : i32 }"""
WEIGHTS = """func.func @f() -> i32 { %t = arith.constant dense_resource<w> : tensor<i32>
%r = tensor.extract %t[] : tensor<i32> return %r : i32 }
{-# dialect_resources: { builtin: { w: "0x0400000001000000" } } #-}"""


@pytest.mark.parametrize(
    ("target", "old", "new", "verdict"),
    [
        (CALLS + CALLEE, "constant 1", "constant 2", "refuted"),
        (GLOBAL, "dense<1>", "dense<2>", "refuted"),
        (WEIGHTS, "01000000", "02000000", "refuted"),
        (f"module {{ {GLOBAL} }}", "module", "module attributes {acme.mode}", "unsupported"),
    ],
    ids=["callee", "global", "resource", "module"],
)
def test_a_change_outside_the_function_is_seen(searches, cached, target, old, new, verdict):
    verdicts = [compared(returning(1), text, cached)[0].verdict for text in (target, target.replace(old, new), target)]
    assert (verdicts, searches()) == (["proved", verdict, "proved"], ["f", "f"])


def test_weights_without_bytes_are_the_same_at_each_reading(searches, cached):
    text = WEIGHTS.partition("{-#")[0].replace("return", "%dead = arith.constant 1 : i8 return")
    results = check(Source(f"{text}\n// -----\n{text}"), using="upstream", passes=["--cse"], options=cached)
    assert ([result.verdict for result in results], searches()) == (["proved", "proved"], ["f"])


@pytest.mark.parametrize("option", [{"timeout": 59}, {"reassociate": True}, {"max_trips": 3}, {"confirm": "cvc5"}])
def test_another_option_is_a_miss(searches, cached, option):
    for options in (cached, replace(cached, jobs=2), replace(cached, **option)):
        compared(SUM, SWAPPED, options)
    assert searches() == ["f", "f"]


def test_another_meaning_of_an_op_is_a_miss(searches, cached):
    source = SUM.replace("arith.addi %a, %b : i8", '"acme.op"(%a, %b) : (i8, i8) -> i8')
    meanings = [text.replace("i8 {", 'i8 attributes {sliceproof.defines = "acme.op"} {') for text in (SUM, WRONG, SUM)]
    verdicts = [compared(source, SUM, replace(cached, ops=[Source(text)]))[0].verdict for text in meanings]
    assert (verdicts, searches()) == (["proved", "refuted", "proved"], ["f", "f"])


@pytest.mark.parametrize(("plugin", "count"), [("from sliceproof.plugin import define", 2), ("import os", 3)])
def test_a_plugin_is_in_the_key_or_turns_the_cache_off(searches, cached, plugin, count):
    for text in (plugin, plugin, f"{plugin}\nedited = 1"):
        compared(SUM, SWAPPED, replace(cached, plugins=[Source(text)]))
    assert len(searches()) == count


@pytest.mark.parametrize(
    "text", ["import helper", "from . import x", "open('x')", "from numpy import load", "def f(): __import__('x')"]
)
def test_a_plugin_that_may_read_more_than_its_text(text):
    assert not is_self_contained(Source(text))
    assert is_self_contained(Source("import numpy\ndef f(state, op): return state.read(op.operands[0])"))


def test_a_meaning_that_is_in_no_plugin_turns_the_cache_off(searches, cached):
    with patch.dict(SEMANTICS), patch.dict(MEANINGS):
        define("acme.loose", encode=lambda *_: None, interpret=lambda *_: None)
        for _ in range(2):
            compared(SUM, SWAPPED, cached)
    assert searches() == ["f", "f"]


def test_other_code_is_a_miss(searches, cached, monkeypatch):
    for fingerprint in ("one", "one", "other", None, None):
        monkeypatch.setattr(memory, "fingerprint", lambda fingerprint=fingerprint: fingerprint)
        compared(SUM, SWAPPED, cached)
    assert len(searches()) == 4


def test_the_fingerprint_follows_the_code_that_is_running(tmp_path, monkeypatch):
    monkeypatch.setattr(installation, "_PACKAGES", [tmp_path])
    monkeypatch.setattr(installation, "_LOADED_AT", float("inf"))
    found = []
    for text in ("a = 1", "a = 2", "a = 1"):
        (tmp_path / "code.py").write_text(text)
        found.append(installation.fingerprint.__wrapped__())
    assert found[0] == found[2] != found[1]
    monkeypatch.setattr(installation, "_LOADED_AT", 0)
    assert installation.fingerprint.__wrapped__() is None


@pytest.mark.parametrize(
    "damage",
    [lambda text: text[:-9], lambda text: text.replace("refuted", "proved"), lambda _: "[1]", lambda _: "[" * 10**5],
)
def test_a_damaged_entry_is_a_miss_and_is_mended(searches, cached, damage):
    compared(SUM, WRONG, cached)
    (entry,) = cached.cache.rglob("*.json")
    entry.write_text(damage(entry.read_text()))
    assert [compared(SUM, WRONG, cached)[0].verdict for _ in range(2)] == ["refuted", "refuted"]
    assert searches() == ["f", "f"]


def test_a_folder_that_takes_no_entry_costs_only_time(searches, cached):
    cached.cache.mkdir()
    for number in range(256):
        (cached.cache / f"{number:02x}").touch()
    assert [result.verdict for result in compared(SUM, SWAPPED, cached)] == ["proved"]


def test_a_file_in_place_of_the_folder_is_an_error(tmp_path):
    (file := tmp_path / "a.mlir").write_text(FOLDS)
    status, (row,) = rows("check", file, "--cache", file)
    assert (status, row["reason"]) == (2, f"{file}: cannot make this folder: File exists")


@pytest.mark.parametrize(("stop", "count"), [(signal.SIGALRM, 1), (signal.SIGKILL, 2)])
def test_a_stop_at_the_timeout_is_kept_and_a_crash_is_not(searches, cached, monkeypatch, stop, count):
    logged = modules.decide

    def stopped(pair, options, certificate, secure):
        logged(pair, options)
        secure(Result(verdict=Verdict.BOUNDED, reason=f"as far as {pair.source.location}", bounds={"max_trips": 2}))
        os.kill(os.getpid(), stop)

    monkeypatch.setattr(modules, "decide", stopped)
    (first,), (second,) = (compared(lines + SUM, SWAPPED, cached) for lines in ("", "\n"))
    assert (first.verdict, len(first.warnings), len(searches())) == ("bounded", 1, count)
    assert second == replace(first, line=2, reason="as far as a.mlir:2:1")


def test_files_that_a_search_writes_are_written_again(searches, cached, tmp_path):
    certificate = tmp_path / "proof.json"
    compared(SUM, SWAPPED, cached)
    compared(SUM, SWAPPED, cached, emit_certificate=certificate)
    assert searches() == ["f"]
    assert compared(SUM, SWAPPED, cached, certificate=certificate)[0].verdict == "proved"
    compared(SUM, SWAPPED, replace(cached, emit_smt=tmp_path / "smt"))
    assert searches() == ["f", "f"]
    assert list((tmp_path / "smt").iterdir())


def test_a_hit_prints_the_same_and_writes_the_same_reproducer(searches, tmp_path):
    (file := tmp_path / "a.mlir").write_text(STORE)
    seen = []
    for _ in range(2):
        done = sliceproof(
            "check", file, "--using", "upstream", "--cache", tmp_path / "c", "--reproducer", tmp_path / "r"
        )
        (reproducer,) = (tmp_path / "r").iterdir()
        seen.append((done.output, reproducer.read_text()))
        reproducer.unlink()
    assert (seen[0], searches()) == (seen[1], ["store_if"])


def test_a_log_whose_lines_have_moved(searches, cached):
    log = (EXAMPLES / "dumps.log").read_text()
    list(compare(Source(log), dumps=True, options=cached))
    assert len(searches()) == 2
    _, refuted, _ = compare(Source(f"\n{log}", "log"), dumps=True, options=cached)
    assert (refuted.counterexample.location, searches()) == ("log:20", [])


def test_an_executor_shares_the_folder(searches, cached):
    with ThreadPoolExecutor(1) as executor:
        assert compared(SUM, WRONG, cached, executor=executor) == compared(SUM, WRONG, cached)
    assert searches() == ["f"]
