"""Gives a listing its file's name, and its line numbers if the page cites one. An excerpt gets no copy button."""

import re
from pathlib import Path
from typing import ClassVar

from docutils import nodes
from pygments.lexer import RegexLexer, bygroups, using
from pygments.lexers.shell import BashLexer
from pygments.token import Generic
from sphinx.application import Sphinx
from sphinx.transforms import AutoNumbering, SphinxTransform

from .markup import from_root


class SessionLexer(RegexLexer):
    """Pygments' own takes the `%` of an SSA value in the output for a prompt."""

    tokens: ClassVar = {
        "root": [(r"(\$ )((?:.*\\\n)*.*\n)", bygroups(Generic.Prompt, using(BashLexer))), (r".*\n", Generic.Output)]
    }


class Listings(SphinxTransform):
    """A listing comes from a file if it has the attribute `source`, which `literalinclude` sets too."""

    default_priority = AutoNumbering.default_priority - 1

    def apply(self) -> None:
        page = self.document.astext()
        for listing in list(self.document.findall(nodes.literal_block)):
            if "source" in listing:
                self._label(listing, Path(listing["source"]), page)
            elif listing.get("language") == "mlir" and not re.search("^(func.func|module)", listing.astext(), re.M):
                listing["classes"].append("excerpt")

    def _label(self, listing: nodes.literal_block, path: Path, page: str) -> None:
        caption = from_root(self.env, path)
        before, found, after = path.read_text().partition(listing.astext())
        if not found or (before + after).strip():
            listing["classes"].append("excerpt")
            caption = f"From {caption}"
        if found and re.search(rf"\b{re.escape(path.name)}:\d", page):
            listing["linenos"] = True
            listing.setdefault("highlight_args", {})["linenostart"] = before.count("\n") + 1
        if not listing.parent.get("literal_block"):
            wrapper = nodes.container(literal_block=True, classes=["literal-block-wrapper"])
            listing.parent.replace(listing, wrapper)
            wrapper += [nodes.caption(text=caption), listing]
        elif listing.parent[0].astext() == path.name:
            listing.parent[0][:] = [nodes.Text(caption)]


def setup(app: Sphinx) -> None:
    app.add_lexer("console", SessionLexer)
    app.add_transform(Listings)
