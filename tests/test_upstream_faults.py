"""The page of upstream's faults is true of the installed MLIR."""

import re
from pathlib import Path

import pytest

import sliceproof
from sliceproof.rules.loading import library_files

DOCS = Path(__file__).parents[1] / "docs"
PAGE = (DOCS / "spec" / "upstream-faults.md").read_text()
SECTIONS = re.findall(r"faults/(\w+\.mlir)\n(.*?)Documentation:", PAGE, re.S)


def test_each_example_is_on_the_page():
    assert {name for name, _ in SECTIONS} == {path.name for path in (DOCS / "examples" / "faults").glob("*.mlir")}


def test_each_lacking_precondition_is_in_the_rule_of_that_pattern():
    rules = {path.stem: path.read_text() for path in library_files()}
    claims = re.findall(r'`(\S+)` lacks the precondition (".*?") of {entry}`(\w+)`', " ".join(PAGE.split()))
    assert claims
    for pattern, precondition, rule in claims:
        assert f"// MLIR: {pattern} " in rules[rule] and precondition in rules[rule]


@pytest.mark.parametrize(("name", "prose"), SECTIONS, ids=[name for name, _ in SECTIONS])
def test_the_fault_shows_natively_with_the_stated_values(toolchain, monkeypatch, name, prose):
    monkeypatch.chdir(DOCS.parent)  # the path of a script starts there
    path = DOCS / "examples" / "faults" / name
    flags = path.read_text().partition("\n")[0].removeprefix("// flags: ")
    (result,) = sliceproof.check(path, using=toolchain.opt, passes=flags.split(), native=True)
    assert result.verdict == "refuted" and result.native.startswith("confirmed")
    if "aborts" in prose:
        assert "SIGABRT" in result.native
    elif "SIGFPE" in prose:
        assert "SIGFPE" in result.native
    else:
        wrong, right = re.fullmatch(r".* is (\[.*\]), not (\[.*\])", result.native).groups()
        assert f"`{right}`" in prose and (f"`{wrong}`" in prose or "whatever lies in memory" in prose)
