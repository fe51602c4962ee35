"""The pages of upstream's faults are true of the installed MLIR."""

import json
import re
import shlex
from pathlib import Path

import pytest

import sliceproof
from sliceproof.native.reproducer import Reproducer
from sliceproof.passes.programs import Program
from sliceproof.report.values import show_value
from sliceproof.rules.loading import library_files
from sliceproof_spec import ir
from tests.conformance.batches import run_all

DOCS = Path(__file__).parents[1] / "docs"
FOLDER = DOCS / "examples" / "faults"
INDEX = (DOCS / "spec" / "upstream-faults.md").read_text()
PAGES = {path.name: path.read_text() for path in sorted((DOCS / "spec" / "faults").glob("*.md"))}
ENTRIES = [
    (page, *entry)
    for page, text in PAGES.items()
    for entry in re.findall(r"^### (.*)\n\n.*/(\w+)\.mlir\n.*\n```\n\n((?:.+\n)+)", text, re.MULTILINE)
]
CLAIMS = {name: " ".join(paragraph.split()) for _, _, name, paragraph in ENTRIES}
DYING = {name for name, claim in CLAIMS.items() if re.search("aborts|SIGFPE", claim)}
NEEDS_CARE = re.compile("lies in memory|the caller|share a cell|is inlined")
ALONE = DYING | {name for name, claim in CLAIMS.items() if NEEDS_CARE.search(claim)}
"""These would spoil a batch, or need the care that `--native` takes. The others are compiled together."""


@pytest.fixture(scope="module")
def results(toolchain):
    return list(sliceproof.check(FOLDER, lit=True, using=toolchain.opt))


@pytest.fixture(scope="module")
def opt(toolchain):
    return Program(str(toolchain.opt), timeout=60)


@pytest.fixture(scope="module")
def runs(toolchain, opt, results):
    """Of each source and its target, on the inputs that the page states, and the counterexample's for the rest."""
    batch = {name: result for result in results if (name := Path(result.file).stem) not in ALONE}
    calls = []
    for name, result in batch.items():
        source = ir.parse(ir.Source.read(result.file))
        target = opt.transform(source, shlex.split(result.passes))
        stated = {argument: json.loads(value) for argument, value in re.findall(r"`(%\w+) = (.*?)`", CLAIMS[name])}
        inputs = dict(zip(result.counterexample.names, result.counterexample.inputs))
        assert stated.keys() <= inputs.keys(), name
        calls += [(module.functions["@f"], [*(inputs | stated).values()]) for module in (source, target)]
    done = run_all(toolchain, calls)
    return dict(zip(batch, zip(done[::2], done[1::2])))


def test_each_example_is_refuted_and_has_an_entry(results):
    assert sorted((Path(result.file).stem, result.verdict) for result in results) == [
        (name, "refuted") for _, _, name, _ in sorted(ENTRIES, key=lambda entry: entry[2])
    ]


def test_the_index_lists_and_counts_the_entries():
    rows = re.findall(r"^\| \[(.*)\]\(faults/(\S+)#(\S+)\) \|.*\|(.*)\|$", INDEX, re.MULTILINE)
    assert sorted(row[:3] for row in rows) == sorted(
        (title, page, re.sub(r"[^\w -]", "", title.lower()).replace(" ", "-")) for page, title, _, _ in ENTRIES
    )
    assert f"{len(rows)} faults of MLIR 22: {len(rows) - len(DYING)} give a wrong value, and {len(DYING)} make" in INDEX
    assert f"a public report for {sum('https://' in row[3] for row in rows)}." in INDEX


def test_each_lacking_precondition_is_in_the_rule_of_that_pattern():
    rules = {path.stem: path.read_text() for path in library_files()}
    text = " ".join(PAGES["patterns.md"].split())
    claims = re.findall(r'`(\S+)` lacks the precondition (".*?") of {entry}`(\w+)`', text)
    assert claims
    for pattern, precondition, rule in claims:
        assert f"// MLIR: {pattern} " in rules[rule] and precondition in rules[rule]


@pytest.mark.parametrize("name", sorted(CLAIMS.keys() - ALONE))
def test_machine_code_gives_the_stated_values(runs, name):
    rights, wrongs = ([f"`{show_value(form)}`" for form in (*run.results, *run.buffers.values())] for run in runs[name])
    stated = re.fullmatch(r".* should [a-z ]*(`.*?`)\. .*?(`.*?`).*", CLAIMS[name]).groups()
    assert stated in zip(rights, wrongs) and stated[0] != stated[1]


@pytest.mark.parametrize("name", sorted(ALONE))
def test_native_confirms_the_claim(opt, results, name):
    (result,) = (each for each in results if Path(each.file).stem == name)
    source, flags = ir.parse(ir.Source.read(result.file)), shlex.split(result.passes)
    claim, native = CLAIMS[name], Reproducer(result, source, None, opt, flags, opt.timeout).confirmation()
    if name in DYING:
        assert native == f"confirmed: the run dies of {'SIGABRT' if 'aborts' in claim else 'SIGFPE'}"
    else:
        wrong, right = re.fullmatch(r"confirmed: .* is (.*), not (.*)", native).groups()
        assert f"`{right}`" in claim and (f"`{wrong}`" in claim or "whatever lies in memory" in claim)
