"""Links each page's first use of a term to the glossary, and gives each such link its definition as hover text.

`linked_terms` in `conf.py` has the pattern of each term. `term_pages` confines a term to some pages.
"""

import re

from docutils import nodes
from sphinx import addnodes
from sphinx.application import Sphinx

_NOT_PROSE = (
    nodes.FixedTextElement,
    nodes.Titular,
    nodes.caption,
    nodes.term,
    nodes.thead,
    nodes.literal,
    nodes.math,
    nodes.reference,
    addnodes.pending_xref,
    addnodes.desc_signature,
    addnodes.glossary,
)


def _is_prose(node: nodes.Node) -> bool:
    return node.parent is None or (not isinstance(node.parent, _NOT_PROSE) and _is_prose(node.parent))


def _link(term: str, text: nodes.Element) -> nodes.Element:
    text["classes"].append("std-term")
    return addnodes.pending_xref("", text, refdomain="std", reftype="term", reftarget=term, refwarn=True)


def _link_first(doctree: nodes.document, term: str, pattern: re.Pattern[str]) -> None:
    """Code counts as a use only if it is the term and nothing else, as `undef` is."""
    for node in doctree.findall():
        match node:
            case addnodes.pending_xref() if node["reftype"] == "term" and node["reftarget"].lower() == term.lower():
                return
            case nodes.literal() if node.astext() == term and _is_prose(node):
                return node.parent.replace(node, _link(term, node.deepcopy()))
            case nodes.Text() if (use := pattern.search(node)) and _is_prose(node):
                before, after = nodes.Text(node[: use.start()]), nodes.Text(node[use.end() :])
                return node.parent.replace(node, [before, _link(term, nodes.inline(text=use[0])), after])


def _link_terms(app: Sphinx, doctree: nodes.document) -> None:
    for term, pattern in app.config.linked_terms.items():
        if app.env.docname in app.config.term_pages.get(term, [app.env.docname]):
            _link_first(doctree, term, re.compile(rf"(?<![\w-])(?:{pattern})(?![\w-])", re.IGNORECASE))


def _add_hover_text(app: Sphinx, doctree: nodes.document, page: str) -> None:
    glossaries = {name for (kind, _), (name, _) in app.env.domains.standard_domain.objects.items() if kind == "term"}
    definitions = {
        anchor: re.sub(r" See [^.]*[.?]$", "", " ".join(item[-1].astext().split()))
        for name in glossaries
        for item in app.env.get_doctree(name).findall(nodes.definition_list_item)
        for term in item[:-1]
        for anchor in term["ids"]
    }
    for link in doctree.findall(nodes.reference):
        if definition := definitions.get(link.get("refuri", "").partition("#")[2]):
            link["reftitle"] = definition


def setup(app: Sphinx) -> None:
    app.add_config_value("linked_terms", {}, "env")
    app.add_config_value("term_pages", {}, "env")
    app.connect("doctree-read", _link_terms)
    app.connect("doctree-resolved", _add_hover_text)
