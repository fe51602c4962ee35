"""The tables of attributes, from the specification's own."""

from docutils import nodes
from sphinx.application import Sphinx
from sphinx.util.docutils import SphinxDirective

from sliceproof_spec.refinement.attributes import ARGUMENT, INERT, MEANT


def _names(patterns: str) -> str:
    words = {"*": "any op", ARGUMENT: "an argument"}
    return ", ".join(words.get(each, f"`{each}`") for each in patterns.split())


class MeantAttributes(SphinxDirective):
    def run(self) -> list[nodes.Node]:
        rows = (f"| {_names(names)} | {_names(ops)} |" for names, ops in MEANT.items())
        return self.parse_text_to_nodes("\n".join(["| Attribute | On |", "|---|---|", *rows]))


class InertAttributes(SphinxDirective):
    def run(self) -> list[nodes.Node]:
        rows = (f"| {_names(each.names)} | {_names(each.ops)} | {each.why} |" for each in INERT)
        return self.parse_text_to_nodes(
            "\n".join(["| Attribute | On | Why it cannot matter |", "|---|---|---|", *rows])
        )


def setup(app: Sphinx) -> None:
    app.add_directive("meant-attributes", MeantAttributes)
    app.add_directive("inert-attributes", InertAttributes)
