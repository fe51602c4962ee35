"""The Sphinx extension that keeps the site in step with the code."""

from sphinx.application import Sphinx

_CONTENT = ("attributes", "entries", "coverage", "ops", "runs", "steps", "pictures", "guards", "trusted", "verdicts")
_PRESENTATION = ("listings", "marks", "mathml", "tables", "terms")


def setup(app: Sphinx) -> None:
    for part in (*_CONTENT, *_PRESENTATION):
        app.setup_extension(f"{__name__}.{part}")
