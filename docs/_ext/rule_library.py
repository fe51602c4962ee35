"""The `rule-library` directive: each built-in rule, with the verdict that this build obtains."""

from docutils import nodes
from sphinx.application import Sphinx
from sphinx.util.docutils import SphinxDirective

import sliceproof
from sliceproof.rules.loading import library_files


class RuleLibrary(SphinxDirective):
    def run(self) -> list[nodes.Node]:
        spliced: list[nodes.Node] = []
        for path in library_files():
            verdicts = {result.verdict for result in sliceproof.prove(path)}
            if verdicts != {"proved"}:
                raise self.error(f"{path.name} is {', '.join(verdicts)}")
            text, language = path.read_text(), "python" if path.suffix == ".py" else "mlir"
            spliced += [nodes.rubric(text=f"{path.stem}: proved"), nodes.literal_block(text, text, language=language)]
        return spliced


def setup(app: Sphinx) -> None:
    app.add_directive("rule-library", RuleLibrary)
