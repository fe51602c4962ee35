"""The default examples repeat, and those that Hypothesis draws shrink."""

import importlib

from hypothesis import find, given, settings
from hypothesis import strategies as st

from sliceproof.hunter.choices import Choices
from tests.properties.generator.programs import any_program
from tests.properties.sampling import drawn


def test_small_draws_do_not_depend_on_what_is_imported(tmp_path_factory, monkeypatch):
    def examples():
        seen = []
        settings(derandomize=True, max_examples=20)(
            given(st.lists(st.integers(-99, 99), min_size=20))(lambda each: seen.append(each))
        )()
        return seen

    before = examples()
    folder = tmp_path_factory.mktemp("constants")
    (folder / "many_constants.py").write_text(f"NUMBERS = {[*range(0, 500, 7)]}")
    monkeypatch.syspath_prepend(folder)
    importlib.import_module("many_constants")
    assert examples() == before


def test_a_drawn_program_shrinks_below_any_from_these_seeds():
    def is_wanted(program):
        return "tensor.extract_slice" in program.text

    seeded = filter(is_wanted, (any_program(Choices(seed)) for seed in range(50)))
    shrunk = find(drawn(any_program), is_wanted, settings=settings(derandomize=True))
    assert len(shrunk.text) < min(len(program.text) for program in seeded)
