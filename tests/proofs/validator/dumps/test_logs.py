"""Logs as newer versions of LLVM print them, and as CI services store them."""

import pytest

from sliceproof import Source, compare
from tests.proofs.commands import EXAMPLES, returning, rows

LOG = (EXAMPLES / "dumps.log").read_text()
RIGHT = [("skipped", "canonicalize"), ("refuted", "eliminate-empty-tensors"), ("proved", "cse")]


def verdicts(log):
    return [(result.verdict, result.passes) for result in compare(Source(log, "log"), dumps=True)]


def reason(log):
    *_, last = compare(Source(log, "log"), dumps=True)
    assert last.verdict == "error"
    return last.reason


def prefixed(form, log=LOG):
    return "".join(f"{form.format(line, n=7 * n).rstrip()}\n" for n, line in enumerate(log.splitlines()))


def two_dumps(second_header):
    return f"// -----// IR Dump Before A (a) //----- //\n{returning(1)}\n{second_header}\n{returning(2)}"


@pytest.mark.parametrize(
    ("title", "verdict", "name"),
    [
        ("CSEPass: cse", "refuted", "cse"),
        ("Inliner: inline{a=x(y{b=1}) c= d= Failed} ('func.func' operation: @f)", "refuted", "inline"),
        ("(anonymous namespace)::Mine: unknown<(anonymous namespace)::Mine>", "refuted", "(anonymous namespace)::Mine"),
        ("{anonymous}::Mine ()", "refuted", "{anonymous}::Mine"),
        ("CSE Failed: cse{a=1}", "error", "cse"),
        ("CSE Failed: cse ('builtin.module' operation)", "error", "cse"),
        ("CSE Failed (cse)", "error", "cse"),
        ("CSE Failed", "error", "CSE"),
    ],
)
def test_each_form_of_header(title, verdict, name):
    log = two_dumps(f"// -----// IR Dump After {title} //----- //")
    if "operation" in title:
        log = log.replace(returning(2), "module {\n" + prefixed("  {}", returning(2)) + "}\n")
    assert verdicts(log) == [(verdict, name)]


@pytest.mark.parametrize(
    "header",
    [
        "// -----// IR Dump After CSE\n(cse) //----- //",
        "// -----// IR Du",
        "mp After CSE (cse) //----- //",
        "// -----// IR Dump During CSE (cse) //----- //",
        "// -----// IR Dump After CSE Failed [cse] //----- //",
        "// -----// IR Dump After CSE (cse) //----- // module {",
        "// -----// IR Dump After // -----// IR Dump After CSE (cse) //----- //",
        "//\t-----//\tIR\tDump After CSE (cse) //-----\t//",
        "// *** IR Dump After CSE ***",
    ],
)
def test_a_header_that_cannot_be_read_is_an_error(header):
    assert reason(two_dumps(header)).startswith("log:7:1: this looks like the header of a dump")


@pytest.mark.parametrize(
    "form",
    [
        pytest.param("2026-01-02T03:04:05.{n:07}Z {}", id="GitHub Actions"),
        pytest.param("build (x64)\tRun tests\t2026-01-02T03:04:05.{n:07}Z {}", id="gh run view"),
        pytest.param("2026-01-02T03:04:05.{n:06}Z 01E \x1b[0K{}\x1b[0;m", id="GitLab"),
        pytest.param("[2026-01-02T03:04:05.{n:03}Z] {}", id="Jenkins"),
        pytest.param("\x1b[8mha:////4Ab{n}+x==\x1b[0m03:04:{n:02}  {}", id="Jenkins, raw"),
        pytest.param("\x1b_bk;t={n}\x07{}", id="Buildkite"),
        pytest.param("\x1b[36mcompiler-1  | \x1b[0m{}", id="docker compose"),
        pytest.param("#12 {n}.5 {}", id="docker build"),
        pytest.param("[{n}/300] {}", id="ninja"),
        pytest.param("(03:04:{n:02}) \x1b[32mINFO: \x1b[0m{}", id="bazel"),
        pytest.param("[{n:5}.01] {}", id="padded"),
        pytest.param("    {}", id="indented"),
    ],
)
def test_a_prefix_on_each_line_is_left_out(form):
    _, refuted, _ = results = list(compare(Source(prefixed(form).replace("\n", "\r\n"), "log"), dumps=True))
    assert [(result.verdict, result.passes) for result in results] == RIGHT
    assert refuted.counterexample.location == "log:19"


@pytest.mark.parametrize("form", ["{}", "12:00:{n} {}"])
def test_output_without_a_line_end_may_stand_before_a_header(form):
    assert verdicts(prefixed(form, LOG.replace("// -----//", "making [3/9]// -----//"))) == RIGHT


def test_a_log_may_be_copied_from_a_web_page():
    assert verdicts(LOG.replace(" ", "\xa0")) == RIGHT


def test_a_line_that_gitlab_has_cut_is_joined():
    stamp = "2026-01-02T03:04:05.000001Z"
    log = prefixed(f"{stamp} 01E {{}}").replace("IR Dump ", f"IR Dump \n{stamp} 01O other\n{stamp} 01E+")
    assert verdicts(log.replace("linalg.", f"linalg.\n{stamp} 01E+")) == RIGHT


def test_a_foreign_line_inside_a_dump_is_an_error():
    lines = prefixed("app-1 | {}").split("\n")
    assert reason("\n".join([*lines[:17], "db-1  | ready", *lines[17:]])).startswith("log:18:1: this line is inside")


def test_a_crash_is_seen_behind_a_prefix():
    assert reason(prefixed("12:00:{n} {}", f"{LOG}Stack dump:\n")) == "the program crashed after this dump"


@pytest.mark.parametrize(("start", "encoding"), [("", "utf-16"), ("", "utf-16-be"), (LOG, "utf-16-le")], ids=len)
def test_utf_16_is_named_as_the_cause(tmp_path, start, encoding):
    (tmp_path / "log").write_bytes(start.encode() + LOG.encode(encoding))
    *_, last = rows("compare", "--dumps", tmp_path / "log")[1]
    assert last["verdict"] == "error" and "not UTF-8 text" in last["reason"]
