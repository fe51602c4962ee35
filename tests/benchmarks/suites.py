"""`check --lit` on a folder of tests, with a cache that is empty and then full."""

import json
import shutil
import subprocess
from collections import Counter
from contextlib import suppress
from pathlib import Path

from .costs import SLICEPROOF, cost, show


def lit(scratch, mlir_opt, folder):
    tests = shutil.copytree(folder, scratch / "lit")
    options = ["--using", mlir_opt, "--json", "--timeout", "10", "--cache", scratch / "cache"]
    command = [*SLICEPROOF, "check", "--lit", tests, *options]
    with (output := scratch / "lit.jsonl").open("w") as file:
        first = cost(command, None, 1, stdout=file).seconds
    rows = list(map(json.loads, output.read_text().splitlines()))
    for verdict, count in Counter(row["verdict"] for row in rows).most_common():
        spent = sum(row.get("seconds", 0) for row in rows if row["verdict"] == verdict)
        show(f"`{verdict}`", f"{count} functions, {spent:.0f} s", "")
    bare = sum(_seconds_of_run_lines(test, mlir_opt, scratch) for test in tests.rglob("*.mlir"))
    show("`check --lit`, against `mlir-opt` on the same RUN lines", f"{first / bare:.1f}", "20")
    _edit(next(row for row in rows if row["verdict"] == "proved"))
    second = cost(command, None, 1).seconds
    show("The same again, after an edit to one function, against the first run", f"{second / first:.2f}", "0.1")


def _edit(row):
    """A new op in the function, which also moves every line after it."""
    lines = Path(row["file"]).read_text().split("\n")
    start = next(number for number in range(row["line"] - 1, len(lines)) if lines[number].rstrip().endswith("{"))
    lines.insert(start + 1, "%edited = arith.constant 1 : i8")
    Path(row["file"]).write_text("\n".join(lines))


def _seconds_of_run_lines(test, mlir_opt, scratch):
    """Those that `check --lit` uses, each on the whole file."""
    # Imported late, since a child's peak memory counts that of its parent.
    from sliceproof.passes.flags import stages
    from sliceproof.validator.lit.runs import run_of
    from sliceproof.validator.lit.scripts import Unusable, pipes, run_lines

    runs = set()
    for _, line in run_lines(test.read_text()):
        with suppress(Unusable):
            runs.update(filter(None, map(run_of, pipes(line))))
    seconds = 0
    for run in runs:
        common = ["--allow-unregistered-dialect", *["--split-input-file"] * run.is_split]
        source = test
        for number, flags in enumerate(stages(run.flags_for(test))):
            with (scratch / f"stage{number}.mlir").open("w") as output:
                seconds += cost([mlir_opt, source, *common, *flags], None, 1, output, subprocess.DEVNULL).seconds
            source = output.name
    return seconds
