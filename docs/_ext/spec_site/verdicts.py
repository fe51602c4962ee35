"""The verdicts that this build obtains for the built-in contracts and rules."""

from collections import Counter, defaultdict
from collections.abc import Collection, Iterable
from functools import cache
from itertools import takewhile

from docutils import nodes
from sphinx.application import Sphinx
from sphinx.util.docutils import SphinxDirective

import sliceproof
from sliceproof import Result, Verdict
from sliceproof.batch import run_jobs
from sliceproof.contracts.jobs import contract_groups
from sliceproof.rules.loading import library_files

from . import entries, labels
from .markup import OutOfStep, bullets, code, folded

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


def _results_for(label: str) -> list[Result]:
    """Some contracts are proved together, under the name of their family."""
    if not (results := _contracts().get(label) or _contracts().get(label.partition(".")[0])):
        raise OutOfStep(f"nothing proves {label}")
    return results


def _badge(verdict: Verdict, count: int = 1) -> nodes.Element:
    return nodes.inline(text=f"{verdict} ({count})" if count > 1 else str(verdict), classes=["badge", verdict])


def _tally(results: Iterable[Result]) -> list[nodes.Node]:
    counts = Counter(result.verdict for result in results)
    return [part for verdict, count in counts.most_common() for part in (_badge(verdict, count), nodes.Text(" "))]


def _add_verdict_columns(app: Sphinx, doctree: nodes.document) -> None:
    for table, rows in entries.label_tables(doctree):
        if rows.keys().isdisjoint(labels.contracts()):
            continue
        table.insert(0, nodes.colspec(colwidth=1))
        table["cols"] += 1
        next(table.findall(nodes.row)).append(nodes.entry("", nodes.paragraph(text="Verdict")))
        for label, row in rows.items():
            row.append(nodes.entry("", nodes.paragraph("", "", *_tally(_results_for(label)))))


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
            listed += folded(label, [bullets(items, "verdicts")])
        return listed


def _opening_comment(text: str) -> tuple[str, str]:
    """What the rule does, and which code of MLIR it states."""
    lines = takewhile(lambda line: line.startswith("//"), text.splitlines())
    summary, _, origin = " ".join(line.removeprefix("//").strip() for line in lines).partition(" MLIR: ")
    return summary, origin


class RuleLibrary(SphinxDirective):
    """Each rule of one folder: its verdict, its opening comment and its preconditions."""

    required_arguments = 1

    def run(self) -> list[nodes.Node]:
        paths = [path for path in library_files() if path.parent.name == self.arguments[0]]
        if not paths:
            raise OutOfStep(f"the library has no folder {self.arguments[0]}")
        listed: list[nodes.Node] = []
        for path, result in zip(
            paths, _accepted(sliceproof.prove(*paths, options=_OPTIONS), [Verdict.PROVED]), strict=True
        ):
            self.env.note_dependency(path)
            ranks = nodes.Text(" for every rank" if result.ranks == "all" else f" at rank {result.ranks}")
            name = nodes.literal(text=path.stem)
            heading = nodes.paragraph("", "", name, nodes.Text(" "), _badge(result.verdict), ranks, classes=["rule"])
            entries.define(self.env, path.stem, heading)
            summary, origin = _opening_comment(text := path.read_text())
            facts = [[nodes.strong(text="Needs: "), nodes.Text(each.name)] for each in result.preconditions]
            facts += [[nodes.strong(text="In MLIR: "), nodes.Text(origin)]] if origin else []
            listed += [heading, *self.parse_text_to_nodes(summary), *([bullets(facts)] if facts else [])]
            listed += folded("The rule", [code(text, "mlir")])
        return listed


def setup(app: Sphinx) -> None:
    app.add_directive("contract-verdicts", ContractVerdicts)
    app.add_directive("rule-library", RuleLibrary)
    app.connect("doctree-read", _add_verdict_columns)
