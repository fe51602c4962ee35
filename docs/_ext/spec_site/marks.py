"""Turns `**ours**` and `**differs**` into badges that link to their explanation."""

from docutils import nodes
from sphinx import addnodes
from sphinx.application import Sphinx


def _mark(app: Sphinx, doctree: nodes.document) -> None:
    for strong in list(doctree.findall(nodes.strong)):
        if (word := strong.astext().lower()) in ("ours", "differs"):
            _drop_parentheses(strong)
            text = nodes.inline(text=word)
            link = addnodes.pending_xref("", text, refdomain="std", reftype="ref", reftarget="marks", refexplicit=True)
            strong.replace_self(nodes.inline("", "", link, classes=["badge", word]))


def _drop_parentheses(node: nodes.Element) -> None:
    siblings, position = node.parent.children, node.parent.index(node)
    if 0 < position < len(siblings) - 1:
        before, after = siblings[position - 1], siblings[position + 1]
        if before.astext().endswith("(") and after.astext().startswith(")"):
            node.parent[position - 1] = nodes.Text(before.astext()[:-1])
            node.parent[position + 1] = nodes.Text(after.astext()[1:])


def setup(app: Sphinx) -> None:
    app.connect("doctree-read", _mark)
