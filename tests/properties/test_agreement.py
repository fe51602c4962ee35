"""The encoding and the interpreter were written apart from the same prose. Here each checks the other."""

import re
from collections import Counter
from contextlib import suppress

from hypothesis import Phase, find, settings
from hypothesis.errors import NoSuchExample

from sliceproof_spec import ir
from sliceproof_spec.ops import SEMANTICS
from tests.properties.agreement import assert_agreement
from tests.properties.generator.builder import Program
from tests.properties.generator.programs import programs
from tests.properties.generator.races import racy_program
from tests.properties.sampling import shares


def test_the_encoding_and_the_interpreter_agree_on_generated_programs() -> None:
    def agree(program: Program) -> list[str]:
        return [assert_agreement(program.text, program.inputs)]

    share = shares(programs(), agree, effort=1.5)
    assert share["returned"] > 0.7
    assert share["ub"] > 0.02
    assert share["gap"] < 0.05


def test_they_agree_on_threads_that_race() -> None:
    endings = Counter(assert_agreement(program.text, program.inputs) for program in map(racy_program, range(60)))
    assert endings["returned"] > 35 and endings["stopped"] and endings["gap"] < 8


def test_the_generator_makes_every_op_that_the_scalar_table_does_not() -> None:
    missing = {name for name in SEMANTICS if not re.match(r"(arith|math|index)\.", name)}

    def is_the_last_needed(program: Program) -> bool:
        missing.difference_update(op.name for op in ir.parse(program.text).op.walk())
        return not missing

    with suppress(NoSuchExample):
        find(programs(most_steps=30), is_the_last_needed, settings=settings(max_examples=2000, phases=[Phase.generate]))
    assert not missing
