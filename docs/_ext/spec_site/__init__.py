"""The Sphinx extension that keeps the site in step with the code."""

from sphinx.application import Sphinx

from . import attributes, coverage, entries, guards, marks, mathml, ops, pictures, runs, steps, trusted, verdicts


def setup(app: Sphinx) -> None:
    for part in (attributes, entries, coverage, ops, runs, steps, pictures, guards, trusted, verdicts, marks, mathml):
        part.setup(app)
