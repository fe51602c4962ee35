"""How a `--using` program is run, and named."""

import os
from xml.etree import ElementTree

import pytest

from sliceproof import Options, Source, check, hunt
from sliceproof.workers import launching
from sliceproof_spec import ir
from tests.proofs.commands import EXAMPLES, FOLDS, rows, sliceproof

OPT = f'"{ir.embedded_opt()}"'
SCRIPT = """module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op {transform.readonly}) {
    transform.print %root : !transform.any_op
    %f = transform.structured.match ops{["func.func"]} in %root : (!transform.any_op) -> !transform.any_op
    transform.apply_patterns to %f { transform.apply_patterns.canonicalization } : !transform.any_op
    transform.print %root : !transform.any_op
    transform.yield
  }
}"""
SPOILS = f'{OPT} "$@" | sed s/arith.addi/arith.muli/'


@pytest.fixture
def here(tmp_path, monkeypatch):
    (folder := tmp_path / "my project").mkdir()
    monkeypatch.chdir(folder)
    return folder


@pytest.fixture
def wrapper(here):
    def wrapper(body):
        (here / "wrap").write_text(f"#!/bin/sh\n{body}\n")
        (here / "wrap").chmod(0o755)
        return "./wrap"

    return wrapper


def checked(using, *passes):
    (result,) = check(Source(FOLDS), using=using, passes=passes)
    return result


def unchanging(text, flags):
    return text


def test_each_kind_of_result_names_whose_passes_ran(here, wrapper):
    (here / "t.mlir").write_text(f"// RUN: not mlir-opt %s\n// RUN: mlir-opt %s -cse\n{FOLDS}")
    kills_its_worker = wrapper("kill -s KILL $PPID")
    _, found = rows("check", "--lit", "t.mlir", "missing.mlir", "--using", kills_its_worker)
    assert [(row["verdict"], row["using"]) for row in found] == [(v, "./wrap") for v in ("skipped", "unknown", "error")]


def test_the_default_and_a_function_are_named_too():
    assert [checked(using).using for using in (None, unchanging, lambda text, flags: text)] == [
        "reference",
        "unchanging",
        "<lambda>",
    ]


def test_each_report_names_whose_passes_ran(here):
    done = sliceproof("check", EXAMPLES / "fill_slice.mlir", "missing.mlir", "--html", "r.html", "--junit", "r.xml")
    cases = ["".join(case.itertext()) for case in ElementTree.parse("r.xml").iter("testcase")]
    for text in (done.stdout, (here / "r.html").read_text(), "".join(cases)):
        assert text.count("using     reference (sliceproof") == 2


def test_what_a_pass_prints_is_not_taken_for_its_output():
    (result,) = check(Source(FOLDS + SCRIPT), using="upstream", passes=["--transform-interpreter"])
    assert result.verdict == "proved"


def test_what_a_program_prints_is_no_finding(wrapper):
    *_, tally = hunt(using=wrapper(f'echo "module {{}}"; exec {OPT} "$@"'), exhaustive=2, passes=["--symbol-dce"])
    assert tally.verdicts == {"unchanged": 20}


@pytest.mark.skipif(not os.path.exists("/proc/self/fd"), reason="only Linux can tell")
def test_a_script_that_filters_the_output_is_not_half_checked(wrapper):
    refusal = checked(wrapper(SPOILS), "--cse")
    assert refusal.verdict == "error"
    remedy = refusal.reason.partition("can start with: ")[2]
    assert checked(wrapper(f"{remedy}\n{SPOILS}"), "--cse").verdict == "refuted"


def test_a_program_leaves_no_file_behind(here, wrapper):
    using = wrapper(f'touch litter ../litter; pwd > "{here}/where"; exec {OPT} "$@"')
    assert checked(using, "--canonicalize").verdict == "proved"
    assert sorted(path.name for path in here.parent.rglob("*")) == ["my project", "where", "wrap"]
    assert not os.path.exists((here / "where").read_text().strip())


def test_a_program_is_found_by_a_relative_entry_of_path(wrapper, monkeypatch):
    wrapper(f'exec {OPT} "$@"')
    monkeypatch.setenv("PATH", f".:{os.environ['PATH']}")
    assert checked("wrap", "--canonicalize").verdict == "proved"


@pytest.mark.parametrize(
    ("file", "flag"),
    [
        ("s.mlir", "--transform-preload-library=transform-library-paths=s.mlir"),
        ("s.mlir", "--transform-preload-library=transform-library-paths=."),
        ("../lib/s.mlir", "--transform-preload-library=transform-library-paths=../lib/s.mlir"),
        ("a b/s.mlir", '--transform-preload-library=transform-library-paths={"./a b/s.mlir"}'),
    ],
)
def test_a_relative_path_in_a_flag_leads_to_the_users_file(here, file, flag):
    (here / file).parent.mkdir(exist_ok=True)
    (here / file).write_text(SCRIPT)
    assert checked("upstream", flag, "--transform-interpreter").verdict == "proved"


@pytest.mark.parametrize("flags", [["--load-pass-plugin=my build/p.so"], ["--load-pass-plugin", "my build/p.so"]])
def test_a_plugin_is_found_by_a_relative_path(here, wrapper, flags):
    (here / "my build").mkdir()
    (here / "my build" / "p.so").touch()
    using = wrapper(f'test -f "my build/p.so" && exec {OPT} "$1" "$2" --canonicalize')
    assert checked(using, *flags).verdict == "proved"


def test_a_lit_test_reaches_its_script_and_no_other_file(here, wrapper):
    (here / "s.mlir").write_text(SCRIPT)
    (here / "notes").write_text("mine")
    flags = "-transform-preload-library=transform-library-paths=s.mlir -transform-interpreter=debug-bind-trailing-args=notes"
    using = wrapper(f'echo lost > notes; exec {OPT} $(echo "$@" | sed s/=debug-bind-trailing-args=notes//)')
    (result,) = check(Source(f"// RUN: mlir-opt %s {flags}\n{FOLDS}"), lit=True, using=using)
    assert (result.verdict, (here / "notes").read_text()) == ("proved", "mine")


@pytest.mark.parametrize(("redirection", "verb"), [("", "printed"), (">&2", "printed"), ('>"$2"', "wrote")])
def test_a_program_that_prints_without_end_is_stopped(wrapper, monkeypatch, redirection, verb):
    monkeypatch.setattr(launching, "MAX_PRINTED_BYTES", 2**20)
    monkeypatch.setattr(launching, "MAX_FILE_BYTES", 2**20)
    (result,) = check(Source(FOLDS), using=wrapper(f"yes {redirection}"), options=Options(timeout=5))
    assert result.verdict == "error" and f"./wrap {verb} more than the limit of 1 MiB" in result.reason
