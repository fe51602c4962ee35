"""The build fails when a page and the code disagree. Each test builds a site of one page."""

import io
import re

import pytest
from sphinx.application import Sphinx
from sphinx.util.docutils import docutils_namespace

from sliceproof import Result, Verdict
from sliceproof_spec.ops import SEMANTICS
from spec_site import coverage, labels, methods, verdicts
from spec_site.markup import OutOfStep

SPLAT = """```{op} tensor.splat
$$r[i] = x$$
+++
None.
+++
// %x: i32 = 7
%r = tensor.splat %x : tensor<2xi32>
// %r = [7, 7]
```
"""
STEP = """```{constraint} loop.step
Even if it does not run.
+++
// %x: index = 0
scf.for %i = %x to %x step %x {}
// UB
```
"""
CONTRACT = "| Label | Promise |\n|---|---|\n| `subset.slice` | It moves its slice. |\n"
RULE = """// Adding 0 changes nothing.
func.func @src(%x: i8) -> i8 { %c = arith.constant 0 : i8
  %r = arith.addi %x, %c : i8
  return %r : i8 }
func.func @tgt(%x: i8) -> i8 { return %x : i8 }
"""


@pytest.fixture
def build(tmp_path, monkeypatch):
    """Gives the page's HTML. With `entries`, the code is taken to have only those."""

    def build(page, entries=None, **more):
        if entries is not None:
            monkeypatch.setattr(coverage, "required", lambda: {"op": entries})
        (tmp_path / "index.md").write_text(f"# Page\n\n{page}")
        settings = {
            "extensions": ["myst_parser", "spec_site"],
            "myst_enable_extensions": ["dollarmath"],
            "html_math_renderer": "mathml",
            **more,
        }
        with docutils_namespace():
            out = tmp_path / "out"
            Sphinx(tmp_path, None, out, out / "cache", "html", settings, status=None, warning=io.StringIO()).build()
        return (out / "index.html").read_text()

    return build


def test_an_entry_has_its_headings_its_encoding_and_its_output(build):
    page = build(SPLAT + STEP, ["tensor.splat", "loop.step"])
    headings = ["Meaning", "Constraints", "Undefined behaviour", "Encoding", "Example"]
    positions = [page.index(f'"rubric">{heading}<') for heading in headings]
    assert positions == sorted(positions)
    for part in ("<math", "operand.defined", "result_shape", "%r = [7, 7]", "UB: the loop step is 0"):
        assert part in page


def test_an_examples_output_cites_the_lines_as_they_are_shown(build):
    lend = "bufferization.to_tensor %m restrict : memref<1xi8> to tensor<1xi8>"
    page = build(f"```{{example}}\n// %m: memref<1xi8> = [1]\n%a = {lend}\n%b = {lend}\n// UB\n```", [])
    assert "to_tensor at line 2 " in page and '"linenos">2<' in page


def test_whatever_has_no_entry_is_named(build, monkeypatch):
    monkeypatch.setitem(SEMANTICS, "tensor.new", SEMANTICS["tensor.empty"])
    with pytest.raises(OutOfStep) as raised:
        build(
            SPLAT
            + STEP
            + "| Label | Rule |\n|---|---|\n| `slice.ends_inside` | So it does. |\n| `slice.gone` | No. |\n"
        )
    faults = str(raised.value).splitlines()
    missing = ["op tensor.new", "op structured", "op unknown", "constraint buffer.live", "contract subset.slice"]
    missing += ["method SubsetInsertionOp.is_same_subset", "method BufferizableOp.reads"]
    for name in [*missing, "validity rule slice.starts_inside", "library rule swap_insertions"]:
        assert f"the {name} has no entry" in faults
    assert "the code has no slice.gone" in faults
    assert not [fault for fault in faults if {"tensor.splat", "loop.step", "slice.ends_inside"} & set(fault.split())]


def test_a_second_build_fails_too(build):
    for _ in range(2):
        with pytest.raises(OutOfStep, match=r"tensor\.empty has no entry"):
            build(SPLAT)


@pytest.mark.parametrize(
    ("page", "message"),
    [
        (SPLAT.replace("[7, 7]", "[7, 8]"), "but gives"),
        (SPLAT.replace("// %r = [7, 7]", "// UB"), "but gives"),
        (SPLAT.replace("// %r = [7, 7]", ""), "but gives"),
        (SPLAT.replace("// %r =", "// %s ="), "has no %s"),
        (SPLAT.replace("2xi32", "2xf32"), "does not run"),
        (SPLAT.replace("{op} tensor.splat", "{op} tensor.empty"), "does not use"),
        (SPLAT.replace("{op} tensor.splat", "{op} tensor.{splat,gone}"), "does not define tensor.gone"),
        (SPLAT.replace("None.\n+++\n", ""), "needs its meaning"),
        (SPLAT.replace("= x$$", r"= \nonsense$$"), "cannot render"),
        (STEP.replace("= 0", "= 1"), "but gives"),
        (STEP.replace("loop.step", "buffer.live"), "must have UB by buffer.live"),
    ],
    ids=lambda value: "" if "```" in value else value,
)
def test_a_wrong_entry_fails(build, page, message):
    with pytest.raises(OutOfStep, match=message):
        build(page, ["tensor.splat"])


def test_ir_that_is_not_as_the_page_says_fails(build, tmp_path):
    (tmp_path / "rule.mlir").write_text(RULE)
    with pytest.raises(OutOfStep, match="but opt prints"):
        build("```{opt} rule.mlir --eliminate-empty-tensors\n:lacks: arith.addi\n```")


def test_a_counterexample_to_a_sound_rule_fails(build, tmp_path):
    (tmp_path / "rule.mlir").write_text(RULE)
    with pytest.raises(OutOfStep, match="no elements differ: proved"):
        build("```{counterexample} rule.mlir\n```")


def test_a_refuted_rule_fails(build, tmp_path, monkeypatch):
    (tmp_path / "add_zero.mlir").write_text(RULE.replace("constant 0", "constant 1"))
    monkeypatch.setattr(verdicts, "library_files", lambda: [tmp_path / "add_zero.mlir"])
    with pytest.raises(OutOfStep, match="add_zero is refuted"):
        build(f"```{{rule-library}} {tmp_path.name}\n```")


@pytest.mark.parametrize("verdict", [Verdict.BOUNDED, Verdict.REFUTED, Verdict.UNKNOWN])
def test_a_contract_shows_its_verdict_or_fails(build, monkeypatch, verdict):
    result = Result(verdict=verdict, reason="so it is", function="subset.slice: my.op")
    monkeypatch.setattr(verdicts, "run_jobs", lambda *_: [result])
    monkeypatch.setattr(verdicts, "_contracts", verdicts._contracts.__wrapped__)
    if verdict == Verdict.BOUNDED:
        assert '"badge bounded">bounded<' in build(CONTRACT, ["subset.slice"])
    else:
        with pytest.raises(OutOfStep, match=f"my.op is {verdict}"):
            build(CONTRACT)


def test_a_constraint_needs_a_label(tmp_path):
    (tmp_path / "op.py").write_text('m.require(x > 0, "it is positive")')
    with pytest.raises(OutOfStep, match="does not end with a label"):
        list(labels.required_in(tmp_path / "op.py"))


def test_a_constraints_sentence_is_whole_without_its_placeholders(tmp_path):
    (path := tmp_path / "op.py").write_text('m.require(x, f"it follows another op (at {place}) [op.follows]")')
    assert list(labels.required_in(path)) == [("op.follows", "it follows another op")]
    path.write_text('m.require(x, f"it follows the op at {place} [op.follows]")')
    with pytest.raises(OutOfStep, match="placeholder outside parentheses"):
        list(labels.required_in(path))


def test_each_contract_of_an_interface_names_its_method():
    assert [label for label in labels.contracts() if not methods.bound_by(label)] == ["monotone.definedness"]


@pytest.mark.parametrize(
    ("text", "linked"),
    [
        ("Two Loans, and a loan.", ["Loans"]),
        ("## A loan\n\n`a loan` [loan](https://example.org) loaned no-loan\n\n```\nloan\n```\n\nOf loans.", ["loans"]),
        ("One {term}`lending <loan>`, and a loan.", ["lending"]),
        ("A `loan`, and a loan.", ['<span class="pre">loan</span>']),
        ("An anchor.", []),
    ],
)
def test_the_first_use_of_a_term_in_prose_is_linked(build, text, linked):
    glossary = "\n\n```{glossary}\nloan\nanchor\n  A loan is lent.\n```"
    terms = {"loan": "loans?", "anchor": "anchor"}
    page = build(text + glossary, [], linked_terms=terms, term_pages={"anchor": ["other"]})
    assert re.findall(r'href="#term-\w+"[^>]*><[^>]*std-term[^>]*>(.*?)</\w+></a>', page) == linked


@pytest.mark.parametrize(
    ("rest", "caption", "first_number"),
    [
        ("```", "", None),
        (":caption: rule.mlir\n```", "", None),
        ("```\nSee rule.mlir:2.", "", "1"),
        (":start-at: return\n```\nSee rule.mlir:4.", "From ", "4"),
    ],
)
def test_a_listing_has_its_files_name_and_the_numbers_that_are_cited(build, tmp_path, rest, caption, first_number):
    (tmp_path / "rule.mlir").write_text(RULE)
    page = build(f"```{{literalinclude}} rule.mlir\n{rest}", [])
    assert f'"caption-text">{caption}{tmp_path.name}/rule.mlir<' in page
    assert next(iter(re.findall(r'"linenos">(\d+)', page)), None) == first_number
    assert ("excerpt" in page) == bool(caption)


@pytest.mark.parametrize(
    ("name", "expected"),
    [
        ("tensor.cast", []),
        ("tensor.extract", ["access.in_bounds", "buffer.live", "operand.defined", "operand.valid"]),
        ("scf.for", ["loop.counter", "loop.step", "operand.defined"]),
    ],
)
def test_an_ops_constraints_are_found_through_its_helpers(name, expected):
    assert sorted(labels.constraints_of(SEMANTICS[name])) == expected
