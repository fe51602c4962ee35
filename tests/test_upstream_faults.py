"""The page of upstream's faults is true of the installed MLIR."""

import re
from pathlib import Path

import pytest

import sliceproof

DOCS = Path(__file__).parents[1] / "docs"
SECTIONS = re.findall(
    r"faults/(\w+\.mlir)\n(.*?)Documentation:", (DOCS / "spec" / "upstream-faults.md").read_text(), re.S
)


def test_each_example_is_on_the_page():
    assert {name for name, _ in SECTIONS} == {path.name for path in (DOCS / "examples" / "faults").iterdir()}


@pytest.mark.parametrize(("name", "prose"), SECTIONS, ids=[name for name, _ in SECTIONS])
def test_the_fault_shows_natively_with_the_stated_values(toolchain, name, prose):
    path = DOCS / "examples" / "faults" / name
    flags = path.read_text().partition("\n")[0].removeprefix("// flags: ")
    (result,) = sliceproof.check(path, using=toolchain.opt, passes=[flags], native=True)
    assert result.verdict == "refuted" and result.native.startswith("confirmed")
    if "aborts" in prose:
        assert "SIGABRT" in result.native
    else:
        wrong, right = re.fullmatch(r".* is (\[.*\]), not (\[.*\])", result.native).groups()
        assert f"`{right}`" in prose and f"`{wrong}`" in prose
