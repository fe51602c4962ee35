"""Entries: the one place on the site for each op, label and rule. The role `entry` links to one."""

from collections.abc import Iterator

from docutils import nodes
from sphinx import addnodes
from sphinx.application import Sphinx
from sphinx.environment import BuildEnvironment


def define(env: BuildEnvironment, name: str, node: nodes.Element) -> None:
    node["ids"].append(name)
    env.domains.standard_domain.note_object("entry", name, name, location=node)


def defined(env: BuildEnvironment) -> set[str]:
    return {name for kind, name in env.domains.standard_domain.objects if kind == "entry"}


def link(name: str, shown: str | None = None) -> nodes.Element:
    text = nodes.literal(text=shown or name)
    return addnodes.pending_xref("", text, refdomain="std", reftype="entry", reftarget=name, refwarn=True)


def label_tables(doctree: nodes.document) -> Iterator[tuple[nodes.tgroup, dict[str, nodes.row]]]:
    """Each table whose first heading is "Label", with its rows by their labels."""
    for table in doctree.findall(nodes.tgroup):
        heading, *rows = table.findall(nodes.row)
        if heading[0].astext() == "Label":
            yield table, {row[0].astext(): row for row in rows}


def _define_labels(app: Sphinx, doctree: nodes.document) -> None:
    for _, rows in label_tables(doctree):
        for label, row in rows.items():
            define(app.env, label, row[0][0])


def setup(app: Sphinx) -> None:
    app.add_crossref_type("entry", "entry")
    app.connect("doctree-read", _define_labels)
