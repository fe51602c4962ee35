"""What the directives share: a few kinds of node, and the way to fail."""

import os
import re
from collections.abc import Sequence
from html import escape
from pathlib import Path

from docutils import nodes
from sphinx.environment import BuildEnvironment
from sphinx.errors import SphinxError


class OutOfStep(SphinxError):
    """Stops the build with or without `-W`, and before the page is cached."""

    category = "The site is out of step with the code"


def code(text: str, language: str, *classes: str) -> nodes.Element:
    """Highlighting is forced, since the MLIR lexer does not know negative numbers."""
    return nodes.literal_block(text, text, language=language, force=True, classes=list(classes))


def from_root(env: BuildEnvironment, path: Path) -> str:
    """How captions and commands name a file."""
    return os.path.relpath(path, env.srcdir.parent)


def listing(path: Path, part: str | None = None) -> nodes.Element:
    """A file of MLIR, or that part of it."""
    node = code(part or path.read_text().rstrip(), "mlir")
    node["source"] = str(path)
    return node


def mark_lines(node: nodes.Element, words: Sequence[str]) -> nodes.Element:
    lines = enumerate(node.astext().splitlines(), 1)
    node["highlight_args"] = {"hl_lines": [number for number, line in lines if any(word in line for word in words)]}
    return node


def html(text: str) -> nodes.Element:
    return nodes.raw("", text, format="html")


def folded(summary: str, contents: Sequence[nodes.Node]) -> list[nodes.Node]:
    title = re.sub("`(.+?)`", r"<code>\1</code>", escape(summary))
    return [html(f"<details><summary>{title}</summary>"), *contents, html("</details>")]


def bullets(items: Sequence[Sequence[nodes.Node]], *classes: str) -> nodes.Element:
    paragraphs = (nodes.paragraph("", "", *item) for item in items)
    return nodes.bullet_list("", *(nodes.list_item("", each) for each in paragraphs), classes=list(classes))


def joined(items: Sequence[nodes.Node]) -> list[nodes.Node]:
    return [part for item in items for part in (nodes.Text(", "), item)][1:]
