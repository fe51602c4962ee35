import pytest

from sliceproof.validator.lit.runs import run_of
from sliceproof.validator.lit.scripts import Unusable, pipes, run_lines


def flags(line):
    return [list(run.flags) for pipe in pipes(line) if (run := run_of(pipe))]


@pytest.mark.parametrize(
    ("line", "expected"),
    [
        ("mlir-opt %s -cse --x='a=1 b' 2>&1 | not FileCheck %s", [["-cse", "--x=a=1 b"]]),
        ("iree-opt -split-input-file %s -a|mlir-opt-22 - -b > %t && FileCheck %s < %t", [["-a", "-b"]]),
        ("cat %s | /bin/my-opt -a; mlir-opt -b < %s", [["-a"], ["-b"]]),
        ('mlir-opt %s -pass-pipeline "m(a,b)" | mlir-opt -c | mlir-runner', [["-pass-pipeline=m(a,b)", "|", "-c"]]),
        ("mlir-opt %s -p=transform-library-paths=%p/t.mlir", [["-p=transform-library-paths=%p/t.mlir"]]),
    ],
)
def test_the_passes_are_found(line, expected):
    assert flags(line) == expected


@pytest.mark.parametrize(
    "flag",
    [
        *("-o out", "--o=out", "-o -", "--load-pass-plugin=p.so", "--load-dialect-plugin p.so", "-load p.so"),
        *("--mlir-pass-pipeline-crash-reproducer=%t", "--mlir-generate-reproducer r", "--mlir-print-ir-tree-dir=d"),
        *("--log-actions-to=log", "--irdl-file=d", "--x-dump-sources-to=d", "--info-output-file f", "--emit-bytecode"),
        "--mlir-elide-elementsattrs-if-larger=1",
    ],
)
def test_a_flag_that_writes_or_loads_or_prints_is_dropped(flag):
    assert flags(f"mlir-opt {flag} %s -cse") == [["-cse"]]


@pytest.mark.parametrize(
    ("line", "why"),
    [
        ("not --crash mlir-opt %s -cse", "expects the program to fail"),
        ("touch x", "runs touch"),
        ("mlir-opt %s -a | sed s/a/b/ | mlir-opt -b", "runs sed"),
        ("mlir-opt %t -cse", "reads %t"),
        ("mlir-opt %s @flags", "reads @flags"),
        ("mlir-opt %s -cse $(touch x)", "reads"),
        ("mlir-opt %s | mlir-opt", "no pass"),
        ("mlir-opt %s -x='a", "inside quotes"),
        ("mlir-opt %s -snapshot-op-locations=filename=out", "may write"),
        ("mlir-opt %s '-pass-pipeline=m(snapshot-op-locations{ filename=out})'", "may write"),
        ("mlir-opt %s -cse -split-input-file=CUT", "splits"),
    ],
)
def test_an_unusable_line_says_why(line, why):
    with pytest.raises(Unusable, match=why):
        flags(line)


def test_continuations_and_definitions_are_followed():
    text = "// DEFINE: %{p} = -a\n// RUN: x \\\n// RUN: %{p}\n// REDEFINE: %{p} = -b\n// RUN: %{p}\n// END.\n// RUN: z"
    assert [(number, line.split()) for number, line in run_lines(text)] == [(2, ["x", "-a"]), (5, ["-b"])]
