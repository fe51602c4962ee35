"""A picture or a guard's example fails the build unless the run shows what it is there for."""

import io
import json
import re
import shutil
from pathlib import Path

import pytest
from sphinx.application import Sphinx
from sphinx.util.docutils import docutils_namespace

from sliceproof_ref.passes import GUARDS
from spec_site import coverage, guards
from spec_site.markup import OutOfStep

DOCS = Path(__file__).parents[2] / "docs"
HARMLESS = """// %t: tensor<2xi32> = [1, 2]
// %x: i32 = 9
// %i: index = 0
%r = tensor.insert %x into %t[%i] : tensor<2xi32>
// %r = [9, 2]
"""


@pytest.fixture
def build(tmp_path, monkeypatch):
    monkeypatch.setattr(coverage, "required", dict)

    def build(page):
        (tmp_path / "index.md").write_text(f"# Page\n\n{page}")
        out, settings = tmp_path / "out", {"extensions": ["myst_parser", "spec_site"]}
        with docutils_namespace():
            Sphinx(tmp_path, None, out, out / "cache", "html", settings, status=None, warning=io.StringIO()).build()
        return (out / "index.html").read_text()

    return build


@pytest.fixture
def invariant(tmp_path):
    for side in ("src", "tgt"):
        shutil.copy(DOCS / f"examples/tiled_add.{side}.mlir", tmp_path / f"{side}.mlir")
    return f"```{{invariant}} src.mlir tgt.mlir\n:inputs: {json.dumps([[10] * 6, [1, 2, 3, 4, 5, 6]])}\n```"


@pytest.mark.parametrize("directive", ["loan", "elimination", "conflict"])
def test_a_picture_with_nothing_to_show_fails(build, directive):
    with pytest.raises(OutOfStep, match="is meant to show"):
        build(f"```{{{directive}}}\n{HARMLESS}```")


def test_an_invariant_marks_the_tiles_that_are_done(build, invariant):
    strips = build(invariant).split('<div class="strip">')[1:]
    assert [strip.count('class="done"') for strip in strips] == [0, 4, 6, 6]


def test_the_invariant_of_a_wrong_loop_fails(build, invariant, tmp_path):
    target = tmp_path / "tgt.mlir"
    target.write_text(target.read_text().replace("linalg.add", "linalg.sub"))
    with pytest.raises(OutOfStep, match="tile by tile"):
        build(invariant)


def test_a_program_that_its_guard_does_not_stop_fails(build, tmp_path, monkeypatch):
    shutil.copy(DOCS / "examples/tile.mlir", tmp_path / "sizes_agree.mlir")
    monkeypatch.setattr(guards, "_PROGRAMS", tmp_path)
    with pytest.raises(OutOfStep, match="does not name sizes_agree"):
        build("```{guard} sizes_agree\n```")


def test_each_guard_has_its_example():
    shown = re.findall(r"```\{guard\} (\w+)", (DOCS / "spec/elimination.md").read_text())
    assert sorted(shown) == sorted(guard.__name__ for guard in GUARDS)
