"""The build runs each entry's example in the interpreter. The encoding must give the same."""

import re
from pathlib import Path

import pytest

from spec_site.examples import Example
from tests.properties.agreement import assert_agreement

PAGES = sorted((Path(__file__).parents[2] / "docs" / "spec" / "ops").glob("*.md"))
ENTRY = re.compile(r"^```\{op\} (\S+).*?\+\+\+.*?\+\+\+(.*?)^```", re.MULTILINE | re.DOTALL)
EXAMPLES = {name: text for page in PAGES for name, text in ENTRY.findall(page.read_text())}
UNINTERPRETED = ("arith.remf", "complex.{abs", "linalg.softmax", "math.ipowi", "math.{acos")


@pytest.mark.parametrize("name", [name for name in EXAMPLES if not name.startswith(UNINTERPRETED)])
def test_the_encoding_agrees(name):
    example = Example.parse(EXAMPLES[name], name, [])
    text = example.program().text.replace("@example", "@f")
    assert assert_agreement(text, example.inputs) == ("stopped" if example.expected == ["stops"] else "returned")
