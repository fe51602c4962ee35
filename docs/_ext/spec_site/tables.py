"""Repeats each column's heading in its cells, so that the style sheet can stack a row's cells on a narrow screen."""

from html import escape

from docutils import nodes
from sphinx.application import Sphinx

from .markup import html


def _name_cells(app: Sphinx, doctree: nodes.document, page: str) -> None:
    for head in doctree.findall(nodes.thead):
        _, *rows = head.parent.findall(nodes.row)
        for row in rows:
            for heading, cell in zip(head[0][1:], row[1:]):
                if cell.astext():
                    cell.insert(0, html(f'<span class="column" data-heading="{escape(heading.astext())}"></span>'))


def setup(app: Sphinx) -> None:
    app.connect("doctree-resolved", _name_cells)
