"""The verdicts that this build obtains for the built-in contracts and rules, and the entries that show them."""

import inspect
import re
from collections import Counter, defaultdict
from collections.abc import Collection, Iterable
from functools import cache
from itertools import takewhile
from pathlib import Path

from docutils import nodes
from sphinx.application import Sphinx
from sphinx.util.docutils import SphinxDirective

import sliceproof
from sliceproof import Result, Verdict
from sliceproof.batch import run_jobs
from sliceproof.contracts.jobs import contract_groups
from sliceproof.rules.loading import library_files

from . import entries, labels, methods
from .markup import OutOfStep, bullets, folded, joined, listing, mark_lines

_OPTIONS = sliceproof.Options(timeout=300)
"""A busy machine should slow the build, and not fail it."""


def _accepted(results: Iterable[Result], verdicts: Collection[Verdict]) -> list[Result]:
    results = list(results)
    if failed := [result for result in results if result.verdict not in verdicts]:
        raise OutOfStep("\n".join(f"{result.function} is {result.verdict}: {result.reason}" for result in failed))
    return results


@cache
def _contracts() -> dict[str, list[Result]]:
    by_label = defaultdict(list)
    for result in _accepted(run_jobs(contract_groups(_OPTIONS), _OPTIONS, None), (Verdict.PROVED, Verdict.BOUNDED)):
        by_label[result.function.partition(":")[0]].append(result)
    return dict(by_label)


def _proved_as(label: str) -> str:
    """Some contracts are proved together, under the name of their family."""
    if (name := label if label in _contracts() else label.partition(".")[0]) not in _contracts():
        raise OutOfStep(f"nothing proves {label}")
    return name


def _badge(verdict: Verdict, count: int = 1) -> nodes.Element:
    return nodes.inline(text=f"{verdict} ({count})" if count > 1 else str(verdict), classes=["badge", verdict])


def _tally(label: str) -> list[nodes.Node]:
    counts = Counter(result.verdict for result in _contracts()[_proved_as(label)])
    return [part for verdict, count in counts.most_common() for part in (_badge(verdict, count), nodes.Text(" "))]


def _complete_contract_tables(app: Sphinx, doctree: nodes.document) -> None:
    for table, rows in entries.label_tables(doctree):
        if rows.keys().isdisjoint(labels.contracts()):
            continue
        table.insert(0, nodes.colspec(colwidth=1))
        table["cols"] += 1
        next(table.findall(nodes.row)).append(nodes.entry("", nodes.paragraph(text="Verdict")))
        for label, row in rows.items():
            if links := [entries.link(name, methods.short(name)) for name in methods.bound_by(label)]:
                row[-1].insert(0, nodes.paragraph("", "Of ", *joined(links), nodes.Text(":"), classes=["methods"]))
            verdicts = nodes.reference("", "", *_tally(label), refid=f"verdicts.{_proved_as(label)}")
            row.append(nodes.entry("", nodes.paragraph("", "", verdicts, classes=["tally"])))


class MethodEntry(SphinxDirective):
    """Its arguments are a method, and MLIR's name for it if there is one. With no content, it shows the docstring."""

    required_arguments = 1
    optional_arguments = 1
    has_content = True

    def run(self) -> list[nodes.Node]:
        name, *in_mlir = self.arguments
        if not (method := methods.METHODS.get(name)):
            raise OutOfStep(f"{self.get_location()}: the interfaces have no {name}")
        parameters = f"({', '.join([*inspect.signature(method).parameters][1:])})" if callable(method) else ""
        heading = nodes.paragraph("", "", nodes.literal(text=methods.short(name) + parameters), classes=["method"])
        entries.define(self.env, name, heading)
        if in_mlir:
            qualified = f"{name.partition('.')[0]}Interface::{in_mlir[0]}"
            self.env.domains.standard_domain.note_object("mlir-method", qualified, name, location=heading)
        origin = f"In MLIR: `{in_mlir[0]}`" if in_mlir else "MLIR has no such method."
        meaning = "\n".join(self.content) or inspect.getdoc(method)
        contracts = [
            [nodes.Text("Contract: "), entries.link(label), nodes.Text(" "), *_tally(label)]
            for label in methods.contracts_of(name)
        ]
        return [
            heading,
            nodes.paragraph("", "", *self.parse_inline(origin)[0], classes=["about"]),
            *self.parse_text_to_nodes(meaning),
            *(
                nodes.paragraph("", "", *line, classes=["about"])
                for line in contracts or [[nodes.Text("No contract.")]]
            ),
        ]


class ContractVerdicts(SphinxDirective):
    """For each label, what was proved of each op."""

    def run(self) -> list[nodes.Node]:
        listed = []
        for label, results in sorted(_contracts().items()):
            items = [
                [
                    _badge(each.verdict),
                    nodes.literal(text=each.function.partition(": ")[2]),
                    nodes.Text(f" {each.reason}"),
                ]
                for each in results
            ]
            verdicts = bullets(items, "verdicts")
            verdicts["ids"].append(f"verdicts.{label}")
            listed += folded(label, [verdicts])
        return listed


def _opening_comment(text: str) -> tuple[str, str]:
    """What the rule does, and which code of MLIR it states."""
    lines = takewhile(lambda line: line.startswith("//"), text.splitlines())
    summary, _, origin = " ".join(line.removeprefix("//").strip() for line in lines).partition(" MLIR: ")
    return summary, origin


def _preconditions(path: Path) -> nodes.Element:
    """All of `@src`, since an assert means little without the ops that share its operands."""
    (source,) = re.findall(r"^func\.func @src\b.*?^}", path.read_text(), re.MULTILINE | re.DOTALL)
    return mark_lines(listing(path, source), ["cf.assert"])


class RuleLibrary(SphinxDirective):
    """Each rule of one folder: its verdict, its opening comment and its preconditions."""

    required_arguments = 1

    def run(self) -> list[nodes.Node]:
        paths = [path for path in library_files() if path.parent.name == self.arguments[0]]
        if not paths:
            raise OutOfStep(f"the library has no folder {self.arguments[0]}")
        index = nodes.paragraph("", "", *joined([entries.link(path.stem) for path in paths]), classes=["about"])
        listed: list[nodes.Node] = [index]
        for path, result in zip(
            paths, _accepted(sliceproof.prove(*paths, options=_OPTIONS), [Verdict.PROVED]), strict=True
        ):
            self.env.note_dependency(path)
            ranks = nodes.Text(" for every rank" if result.ranks == "all" else f" at rank {result.ranks}")
            name = nodes.literal(text=path.stem)
            heading = nodes.paragraph("", "", name, nodes.Text(" "), _badge(result.verdict), ranks, classes=["rule"])
            entries.define(self.env, path.stem, heading)
            summary, origin = _opening_comment(path.read_text())
            needs = [each.name for each in result.preconditions] or ["no precondition"]
            facts = [[nodes.strong(text="Needs: "), nodes.Text(each)] for each in needs]
            facts += [[nodes.strong(text="In MLIR: "), nodes.Text(origin)]] if origin else []
            listed += [heading, *self.parse_text_to_nodes(summary), bullets(facts)]
            listed += [_preconditions(path)] if result.preconditions else []
            listed += folded("The whole rule", [listing(path)])
        return listed


def setup(app: Sphinx) -> None:
    app.add_directive("contract-verdicts", ContractVerdicts)
    app.add_directive("interface-method", MethodEntry)
    app.add_crossref_type("mlir-method", "mlir-method", objname="MLIR method")
    app.add_directive("rule-library", RuleLibrary)
    app.connect("doctree-read", _complete_contract_tables)
