"""Directives that show the steps of a real proof: `certificate` and `obligations`."""

import json
import re
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import ClassVar

from docutils import nodes
from sphinx.application import Sphinx
from sphinx.util.docutils import SphinxDirective

import sliceproof

from .markup import OutOfStep, code, folded


class _OfProof(SphinxDirective):
    """Its arguments are a rule's file, or those of a source and a target. The page explains what `has` gives."""

    required_arguments = optional_arguments = 1
    option_spec: ClassVar = {"has": lambda text: [part.strip() for part in text.split(";")]}

    def result(self, options: sliceproof.Options) -> sliceproof.Result:
        paths = [Path(self.env.relfn2path(argument)[1]) for argument in self.arguments]
        for path in paths:
            self.env.note_dependency(path)
        sources = [sliceproof.Source(path.read_text(), path.name) for path in paths]
        (result,) = (sliceproof.compare if sources[1:] else sliceproof.prove)(*sources, options=options)
        return result

    def require_explained(self, shown: str) -> None:
        if not all(words in shown for words in self.options["has"]):
            raise OutOfStep(
                f"{self.get_location()}: the page expects {self.options['has']}, but the proof has\n{shown}"
            )


class Certificate(_OfProof):
    def run(self) -> list[nodes.Node]:
        steps = self.result(sliceproof.Options()).certificate["steps"]
        self.require_explained(shown := "\n".join(f'"{site}":\n  {json.dumps(step)}' for site, step in steps.items()))
        return [code(shown, "json", "output")]


class Obligations(_OfProof):
    def run(self) -> list[nodes.Node]:
        with TemporaryDirectory() as folder:
            self.result(sliceproof.Options(emit_smt=Path(folder)))
            scripts = [path.read_text() for path in sorted(Path(folder).iterdir())]
        said = [re.findall(r"^; (.*)\n\(set-info :status (\w+)\)", script)[0] for script in scripts]
        self.require_explained("\n".join(f"{name}: {answer}" for name, answer in said))
        listed = "\n".join(f"{number}. {answer:5}  {name}" for number, (name, answer) in enumerate(said, 1))
        last = folded(f"Obligation {len(scripts)}, as the solver gets it", [code(scripts[-1].strip(), "text")])
        return [code(listed, "text", "output"), *last]


def setup(app: Sphinx) -> None:
    app.add_directive("certificate", Certificate)
    app.add_directive("obligations", Obligations)
