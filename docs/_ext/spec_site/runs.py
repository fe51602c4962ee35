"""Directives that show real runs: `example`, `rewrite`, `opt` and `counterexample`."""

import json
import shlex
from collections.abc import Collection, Iterable
from html import escape
from itertools import product
from pathlib import Path
from typing import Any, ClassVar

from docutils import nodes
from docutils.parsers.rst import directives
from sphinx.application import Sphinx
from sphinx.util.docutils import SphinxDirective

import sliceproof
from sliceproof.report.figures import Index, differing, shape_of, tensor_svg

from .examples import Example
from .markup import OutOfStep, code, from_root, html, listing, mark_lines


def _figure(panels: Iterable[tuple[str, Any, Collection[Index]]]) -> nodes.Node:
    drawn = (
        f"<figure>{tensor_svg(form, marked)}<figcaption>{escape(caption)}</figcaption></figure>"
        for caption, form, marked in panels
    )
    return html(f'<div class="panels">{"".join(drawn)}</div>')


def _cells(form: dict[str, Any]) -> dict[Index, Any]:
    return dict(zip(product(*map(range, shape_of(form))), form["data"]))


class ExampleDirective(SphinxDirective):
    """`draw` names values to draw, and `mark` one whose elements are marked wherever they occur.

    `unknown` says what unknown ops return, as `sliceproof.run` takes it.
    """

    has_content = True
    option_spec: ClassVar = {"draw": str.split, "mark": str.strip, "unknown": json.loads}

    def run(self) -> list[nodes.Node]:
        return self.show(self.example("\n".join(self.content)))

    def parts(self, *names: str) -> list[str]:
        parts = [part.strip() for part in "\n".join(self.content).split("+++")]
        if len(parts) != len(names) or not all(parts):
            raise OutOfStep(f"{self.get_location()}: this needs its {' +++ '.join(names)}")
        return parts

    def example(self, text: str) -> Example:
        return Example.parse(text, self.get_location(), self.options.get("unknown", []))

    def show(self, example: Example) -> list[nodes.Node]:
        said, values = example.run()
        shown: list[nodes.Node] = [code(example.text, "mlir", "excerpt"), code("\n".join(said), "text", "output")]
        shown[0]["linenos"] = any(" at line " in line for line in said)
        if "draw" in self.options:
            piece = values[self.options["mark"]]["data"] if "mark" in self.options else []
            marked = {name: [i for i, x in _cells(values[name]).items() if x in piece] for name in self.options["draw"]}
            shown.append(_figure((name, values[name], indices) for name, indices in marked.items()))
        return shown


class Rewrite(ExampleDirective):
    """Draws an example's result before and after the reference passes that the argument names, which must be proved."""

    required_arguments = 1
    final_argument_whitespace = True

    def run(self) -> list[nodes.Node]:
        example, passes = self.example("\n".join(self.content)), shlex.split(self.arguments[0])
        before = example.run()[1][name := example.outputs[0]]
        (result,) = sliceproof.check(example.program(), passes=passes)
        if result.verdict != "proved":
            raise OutOfStep(f"{self.get_location()}: the rewrite is {result.verdict}: {result.reason}")
        rewritten = sliceproof.Source(sliceproof.opt(example.program(), passes))
        after = sliceproof.run(rewritten, example.inputs)["results"][0]
        panels = [(f"{name} before", before, ()), (f"{name} after", after, differing(after, before))]
        return [code(example.text, "mlir", "excerpt"), _figure(panels)]


class FileDirective(SphinxDirective):
    """Its first argument is a file, relative to the page."""

    required_arguments = 1

    @property
    def path(self) -> Path:
        return Path(self.env.relfn2path(self.arguments[0])[1])

    def source(self) -> sliceproof.Source:
        self.env.note_dependency(self.path)
        return sliceproof.Source(self.path.read_text(), self.path.name)


class Opt(FileDirective):
    """What `sliceproof opt` prints. The lines that have a word of `has` are marked; none may have one of `lacks`."""

    optional_arguments = 1
    final_argument_whitespace = True
    option_spec: ClassVar = {"has": str.split, "lacks": str.split}

    def run(self) -> list[nodes.Node]:
        source, has = self.source(), self.options.get("has", [])
        text = sliceproof.opt(source, shlex.split(self.arguments[1])).rstrip()
        if not all(word in text for word in has) or any(word in text for word in self.options.get("lacks", [])):
            raise OutOfStep(f"{self.get_location()}: the page expects {self.options}, but opt prints\n{text}")
        command = f"$ sliceproof opt {from_root(self.env, self.path)} {self.arguments[1]}"
        return [code(command, "console", "command"), mark_lines(code(text, "mlir"), has)]


class Counterexample(FileDirective):
    """Draws the refutation of a rule or, with `using`, of that program's elimination."""

    option_spec: ClassVar = {"using": directives.unchanged_required}

    def run(self) -> list[nodes.Node]:
        source, using = self.source(), self.options.get("using")
        (result,) = sliceproof.check(source, using=using) if using else sliceproof.prove(source)
        if not (example := result.counterexample) or "ub" in example.target:
            raise OutOfStep(f"{self.get_location()}: no elements differ: {result.verdict}: {result.reason}")
        olds, news = (
            {f"result {number}": form for number, form in enumerate(run["results"])} | run["buffers"]
            for run in (example.source, example.target)
        )
        panels = [
            (f"{name} in the {side}", values[name], marked)
            for name in olds
            if (marked := differing(olds[name], news[name]))
            for side, values in (("source", olds), ("target", news))
        ]
        inputs = _figure((name, form, ()) for name, form in zip(example.names, example.inputs))
        verdict = code(f"{result.verdict}: {result.reason}", "text", "output")
        return [listing(self.path), verdict, inputs, _figure(panels)]


def setup(app: Sphinx) -> None:
    app.add_directive("example", ExampleDirective)
    app.add_directive("rewrite", Rewrite)
    app.add_directive("opt", Opt)
    app.add_directive("counterexample", Counterexample)
