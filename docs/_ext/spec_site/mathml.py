"""Renders maths as MathML while the site is built, so that reading it needs no script and no network."""

import re

from docutils import nodes
from latex2mathml.converter import convert
from sphinx.application import Sphinx
from sphinx.writers.html5 import HTML5Translator

from .markup import OutOfStep


def _mathml(node: nodes.Element, display: str) -> str:
    latex = node.astext().replace(r"\undef", r"\text{undef}")
    markup = convert(latex, display=display)
    if "\\" in markup:  # the converter prints a command that it does not know
        raise OutOfStep(f"{node.source}:{node.line}: cannot render {latex.strip()}")
    return re.sub(r"<mo>(?!mod<)([a-z]{2,})</mo>", r"<mi>\1</mi>", markup)  # a function is no operator


def _inline(translator: HTML5Translator, node: nodes.math) -> None:
    translator.body.append(_mathml(node, "inline"))
    raise nodes.SkipNode


def _block(translator: HTML5Translator, node: nodes.math_block) -> None:
    translator.body.append(f'<div class="equation">{_mathml(node, "block")}</div>\n')
    raise nodes.SkipNode


def setup(app: Sphinx) -> None:
    app.add_html_math_renderer("mathml", (_inline, None), (_block, None))
