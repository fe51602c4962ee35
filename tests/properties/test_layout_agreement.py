"""The encoding and the interpreter agree on where each lane of a transfer, and each index of a view, lands."""

import pytest
from hypothesis.strategies import SearchStrategy

from tests.properties.agreement import assert_agreement
from tests.properties.generator.builder import Program
from tests.properties.generator.layouts import transfers, views
from tests.properties.sampling import shares


@pytest.mark.parametrize(("examples", "effort"), [(transfers(), 1), (views(), 0.4)], ids=["transfers", "views"])
def test_the_encoding_and_the_interpreter_agree(examples: SearchStrategy[Program], effort: float) -> None:
    share = shares(examples, lambda program: [assert_agreement(program.text, program.inputs)], effort)
    assert share["returned"] > 0.5
    assert share["ub"] > 0.02
