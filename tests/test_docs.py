"""The examples in the README and the manual are real."""

import re
import shlex
from pathlib import Path

import pytest
from click.testing import CliRunner

from sliceproof.cli import main

ROOT = Path(__file__).parents[1]
PAGES = [ROOT / "README.md", ROOT / "docs" / "index.md", *sorted((ROOT / "docs").glob("*/*.md"))]


def blocks(language, pages):
    pattern = re.compile(rf"^```{language}\n(.*?)^```", re.MULTILINE | re.DOTALL)
    return [block for page in pages for block in pattern.findall(page.read_text())]


@pytest.mark.parametrize("block", blocks("console", PAGES), ids=lambda block: block.partition("\n")[0])
def test_a_command_prints_what_is_shown(block, monkeypatch):
    monkeypatch.chdir(ROOT)
    for step in re.split(r"^\$ ", block, flags=re.MULTILINE)[1:]:
        command, _, shown = step.partition("\n")
        assert CliRunner().invoke(main, shlex.split(command)[1:]).output == shown


@pytest.mark.parametrize(
    "block",
    blocks("python", [page for page in PAGES if page.parent.name == "manual"]),
    ids=lambda block: str(len(block)),
)
def test_a_python_example_holds(block, monkeypatch):
    monkeypatch.chdir(ROOT)
    assert "assert" in block
    exec(block, {})


def test_ci_runs_the_readmes_test_command():
    (command,) = [block.strip() for block in blocks("sh", PAGES[:1]) if "pytest" in block]
    assert command in (ROOT / ".ci" / "run").read_text()


def test_the_readme_shows_the_rule_that_it_proves():
    assert blocks("mlir", PAGES[:1]) == [(ROOT / "docs" / "examples" / "read_back.mlir").read_text()]
