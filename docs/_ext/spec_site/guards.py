"""The directive `guard`, which shows a program that one guard of elimination stops, and why it must."""

from functools import partial
from pathlib import Path
from typing import ClassVar

from docutils import nodes
from docutils.parsers.rst import directives
from sphinx.application import Sphinx
from sphinx.util.docutils import SphinxDirective

import sliceproof
from sliceproof.explainer.printing import explanation_in_words
from sliceproof.report.results import details
from sliceproof.validator.rewrites import rewrite_tasks
from sliceproof_ref.passes import GUARDS, eliminate_empty_tensors
from sliceproof_spec import ir

from .markup import OutOfStep, code, folded, from_root, listing

_PROGRAMS = Path(__file__).parents[3] / "tests/refimpl/passes/guards"


class GuardExample(SphinxDirective):
    """Its argument names the guard. With `folded`, the reader has to open it."""

    required_arguments = 1
    option_spec: ClassVar = {"folded": directives.flag}

    def run(self) -> list[nodes.Node]:
        name = self.arguments[0]
        self.env.note_dependency(path := _PROGRAMS / f"{name}.mlir")
        source = sliceproof.Source(path.read_text(), path.name)
        shown = [
            listing(path),
            code(f"$ sliceproof explain {from_root(self.env, path)}", "console", "command"),
            code(self._explanation(source, name), "text", "output"),
            nodes.paragraph(text="With this guard turned off, the pass is refuted:"),
            code(self._refutation(source, name), "text", "output"),
        ]
        return folded(f"A program that `{name}` stops", shown) if "folded" in self.options else shown

    def _explanation(self, source: sliceproof.Source, name: str) -> str:
        (explanation,) = sliceproof.explain(source)
        text = "\n".join(explanation_in_words(explanation))
        if f"[{name}]" not in text:
            raise OutOfStep(f"{self.get_location()}: explain does not name {name}:\n{text}")
        return text

    def _refutation(self, source: sliceproof.Source, name: str) -> str:
        unguarded = partial(eliminate_empty_tensors, guards=[guard for guard in GUARDS if guard.__name__ != name])
        (task,) = rewrite_tasks(ir.parse(source), unguarded, sliceproof.Options(timeout=300))
        result = task.run()
        if not result.counterexample:
            raise OutOfStep(f"{self.get_location()}: without {name}, the pass is {result.verdict}: {result.reason}")
        return "\n".join([f"{result.verdict}: {result.reason}", *details(result)])


def setup(app: Sphinx) -> None:
    app.add_directive("guard", GuardExample)
