"""Whole hunts, as a user runs them."""

import json
import subprocess
import sys
from pathlib import Path

import pytest
from click.testing import CliRunner

import sliceproof
from sliceproof import Finding, InputError, Options, Source, Tally, Verdict
from sliceproof.cli import main
from sliceproof_spec import ir

PASSES = Path(__file__).with_name("passes.py")
EXAMPLES = Path(__file__).parents[3] / "docs" / "examples"


def tally_of(**request):
    return list(sliceproof.hunt(**request))[-1]


def invoke(*words):
    return CliRunner().invoke(main, ["hunt", *map(str, words)])


def test_the_reference_is_not_refuted():
    tally = tally_of(programs=16)
    assert tally.programs == 16
    assert not tally.findings and Verdict.REFUTED not in tally.verdicts
    assert tally.non_vacuous == tally.changed >= 6


def test_findings_are_reduced_grouped_and_saved(tmp_path):
    tally = tally_of(using=f"{PASSES}:drops_stores", exhaustive=3, programs=80, output=tmp_path)
    assert tally.verdicts[Verdict.REFUTED] > 8 and tally.exit_status == 1
    (finding,) = [finding for finding in tally.findings if finding.cause == "memory with store"]
    assert [line.split()[0] for line in finding.program.splitlines()] == ["func.func", "memref.store", "return", "}"]
    assert set(tmp_path.iterdir()) == {finding.path for finding in tally.findings}
    assert finding.path.read_text() == finding.reproducer
    (again,) = sliceproof.check(Source(finding.program), using=f"{PASSES}:drops_stores")
    assert again.counterexample.inputs == finding.result.counterexample.inputs


def test_an_interrupted_hunt_has_saved_what_it_found(tmp_path):
    hunt = sliceproof.hunt(using=f"{PASSES}:drops_stores", exhaustive=2, output=tmp_path)
    tally = next(tally for tally in hunt if Verdict.REFUTED in tally.verdicts)
    hunt.close()
    (saved,) = tmp_path.iterdir()
    assert tally.notes == [f"not reduced: {saved}"]
    assert saved.name.startswith("unreduced.") and "@main" in saved.read_text()


def test_hunts_that_share_a_folder_lose_no_finding(tmp_path):
    request = {"using": f"{PASSES}:drops_stores", "exhaustive": 2, "output": tmp_path}
    interrupted = sliceproof.hunt(**request)
    (note,) = next(tally for tally in interrupted if Verdict.REFUTED in tally.verdicts).notes
    interrupted.close()
    found = [finding.path for _ in range(2) for finding in tally_of(**request).findings]
    assert sorted(tmp_path.iterdir()) == sorted([Path(note.removeprefix("not reduced: ")), *found])


def test_lit_reads_no_directive_in_a_program_that_killed_the_passes(tmp_path):
    text = 'func.func @f(%c: i1, %a: i8) -> i8 { cf.assert %c, "RUN: false"\n%r = arith.select %c, %a, %a : i8\nreturn %r : i8 }'
    (finding,) = tally_of(using=f"{PASSES}:dies_on_selects", mutate=[Source(text)], programs=1).findings
    header, _, rest = finding.reproducer.partition("// END.\n")
    assert header == "// UNSUPPORTED: true\n" and "RUN: false" in rest


def test_a_program_that_prints_past_a_limit_is_not_blamed_on_the_passes():
    chain = "d0" + " floordiv 2 mod 1001 ceildiv 3" * 100
    text = f"func.func @f(%i: index) {{ %r = affine.apply affine_map<(d0) -> ({chain})>(%i)\nreturn }}"
    with pytest.raises(InputError, match="<text>:1:1: once printed, brackets are nested past"):
        tally_of(mutate=[Source(text)], programs=1)


def test_each_tally_names_the_files_that_are_there(tmp_path):
    for event in sliceproof.hunt(using=f"{PASSES}:drops_stores", exhaustive=2, output=tmp_path):
        if isinstance(event, Tally):
            assert event.notes == [f"not reduced: {path}" for path in tmp_path.glob("unreduced.*")]


@pytest.mark.parametrize(
    ("name", "status", "words", "op"),
    [
        ("raises_on_slices", 2, "crashed: AssertionError", "extract_slice"),
        ("forgets_to_return", 2, "it must return text", "memref.store"),
        ("misspells_fills", 2, "linalg.fil", "linalg.fill"),
        ("mistypes_loads", 1, "the target is invalid", "memref.load"),
    ],
)
def test_crashes_and_invalid_output_are_findings(name, status, words, op):
    tally = tally_of(using=f"{PASSES}:{name}", exhaustive=2)
    (finding,) = tally.findings
    assert tally.exit_status == status
    assert words in finding.result.reason and op in finding.program


def test_a_pass_that_kills_its_worker_costs_one_program(tmp_path):
    tally = tally_of(using=f"{PASSES}:dies_on_selects", exhaustive=2, output=tmp_path)
    assert tally.verdicts == {Verdict.UNCHANGED: 19, Verdict.ERROR: 1}
    (finding,) = tally.findings
    assert "arith.select" in finding.path.read_text()


def test_a_crash_behind_a_launcher_is_a_finding(tmp_path):
    launcher = tmp_path / "launch"
    launcher.write_text(
        f'#!/bin/sh\nin=$(cat)\ncase "$in" in *select*) exit 134;; esac\necho "$in" | exec {ir.embedded_opt()} "$@"\n'
    )
    launcher.chmod(0o755)
    tally = tally_of(using=launcher, exhaustive=2, passes=["--symbol-dce"])
    (finding,) = tally.findings
    assert "failed with status 134" in finding.result.reason and not tally.declined


def test_mutants_keep_their_weights_and_tell_what_is_left_out():
    text = """func.func @f(%m: memref<2xi32>, %i: index) {
  %c = arith.constant dense_resource<w> : tensor<2xi32>
  %v = tensor.extract %c[%i] : tensor<2xi32>
  memref.store %v, %m[%i] : memref<2xi32>
  return
}
{-# dialect_resources: { builtin: { w: "0x040000000100000002000000" } } #-}
// -----
func.func @g("""
    tally = tally_of(using=f"{PASSES}:drops_stores", mutate=[Source(text, "t.mlir")], programs=1)
    (note,) = tally.notes
    assert tally.verdicts == {Verdict.REFUTED: 1} and note.startswith("left out: t.mlir:9:")


def test_a_hunt_of_vacuous_programs_has_checked_nothing():
    assert [Tally(verdicts={Verdict.VACUOUS: 2, Verdict.PROVED: count}).exit_status for count in (0, 1)] == [2, 0]


def test_a_bounded_program_does_not_fail_a_hunt():
    tallies = [Tally(verdicts={Verdict.BOUNDED: 2, Verdict.UNKNOWN: count}) for count in (0, 1)]
    assert [tally.exit_status for tally in tallies] == [0, 3]


def test_shards_split_the_programs():
    request = {"using": f"{PASSES}:harmless", "exhaustive": 2}
    assert [tally_of(**request, shard=(part, 3)).programs for part in (1, 2, 3)] == [7, 7, 6]


def test_mutants_of_a_sound_test_expose_upstream(tmp_path):
    sound = tmp_path / "sound.mlir"
    sound.write_text((EXAMPLES / "conditional_store.mlir").read_text().replace("scf.if %go {", "").replace("  }\n", ""))
    assert [result.verdict for result in sliceproof.check(sound, using="upstream")] == [Verdict.PROVED]
    hunt = sliceproof.hunt(using="upstream", mutate=[sound], programs=24, options=Options(jobs=1))
    assert next(event for event in hunt if isinstance(event, Finding)).cause.startswith("no guard ")
    hunt.close()


def test_a_hunt_of_schedules_gives_a_pass_tiles(tmp_path):
    run = invoke("--using", f"{PASSES}:raises_on_slices", "--schedules", "--programs", 1, "-o", tmp_path, "--json")
    assert json.loads(run.stdout.splitlines()[0])["file"] == "schedule0-0.mlir"


def test_the_seconds_end_a_hunt():
    tally = tally_of(using=f"{PASSES}:harmless", seconds=0.5)
    assert tally.programs and 0.5 <= tally.seconds < 30


def test_json_has_findings_and_then_the_tally(tmp_path):
    run = invoke("--using", f"{PASSES}:drops_stores", "--exhaustive", 2, "-o", tmp_path, "--json")
    finding, tally = map(json.loads, run.stdout.splitlines())
    assert run.exit_code == 1 and "N = 2: 20 programs" in run.stderr
    assert finding["verdict"] == "refuted" and Path(finding["path"]).exists()
    assert tally["verdicts"] == {"unchanged": 19, "refuted": 1} and tally["causes"] == [finding["cause"]]


def test_what_a_pass_prints_stays_out_of_the_json(tmp_path):
    command = [sys.executable, "-u", "-m", "sliceproof", "hunt", "--json", "--exhaustive", "1"]
    run = subprocess.run([*command, "--using", f"{PASSES}:chatters"], capture_output=True, text=True, cwd=tmp_path)
    assert json.loads(run.stdout)["programs"] == 1 and "working" in run.stderr


def test_a_hunt_runs_on_a_dask_cluster(tmp_path):
    distributed = pytest.importorskip("distributed")
    settings = {"host": "127.0.0.1", "scheduler_port": 0, "dashboard_address": "127.0.0.1:0", "protocol": "tcp"}
    with distributed.LocalCluster(n_workers=1, threads_per_worker=2, **settings) as cluster:
        address = cluster.scheduler_address
        run = invoke("--using", f"{PASSES}:drops_stores", "--exhaustive", 2, "-o", tmp_path, "--scheduler", address)
        assert cluster.scheduler.n_tasks >= 2
    assert run.exit_code == 1 and "20 programs: 1 refuted, 19 unchanged" in run.output
    assert len(list(tmp_path.iterdir())) == 1


@pytest.mark.parametrize(
    ("words", "message"),
    [
        (["--using", "./no-such-opt"], "cannot run ./no-such-opt"),
        (["--using", f"{PASSES}:missing"], "it has no function missing"),
        (["--", "--no-such-pass"], "not a reference pass"),
        (["--shard", "3/2"], "there is no shard 3 of 2"),
        (["--shard", "half"], "expected I/N"),
        (["--seconds", "nan"], "must be above 0"),
        (["--exhaustive", "0"], "has 1 to 10 ops"),
        (["--schedules", "--exhaustive", "1"], "has no other programs"),
        (["-o", PASSES / "below"], "is no writable folder"),
        (["--mutate"], "--mutate needs files"),
        (["--mutate", PASSES], "passes.py:1"),
        (["--scheduler", "no-such-scheme://127.0.0.1"], "cannot reach a Dask scheduler"),
    ],
)
def test_bad_arguments_get_a_clear_error(words, message):
    run = invoke(*words)
    assert run.exit_code == 2 and message in run.output


def test_a_pass_must_reach_the_workers():
    with pytest.raises(InputError, match="top-level function"):
        tally_of(using=lambda text, flags: text)
