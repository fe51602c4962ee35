"""The hunt's programs in which empty tensors flow to anchors."""

from random import Random

from hypothesis import strategies as st

from sliceproof.hunter.grammar import Focus, generate
from tests.properties.generator.builder import Program


def eliminations() -> st.SearchStrategy[Program]:
    return st.integers(0, 2**32).map(_program)


def _program(seed: int) -> Program:
    made = generate(Random(seed), Focus.INSERTIONS)
    return Program(made.text, made.inputs)
