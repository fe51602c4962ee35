"""The Sphinx extension that keeps the site in step with the code."""

from sphinx.application import Sphinx

from . import attributes, coverage, entries, marks, mathml, ops, runs, steps, trusted, verdicts


def setup(app: Sphinx) -> None:
    for part in (attributes, entries, coverage, ops, runs, steps, trusted, verdicts, marks, mathml):
        part.setup(app)
