"""The encoding and the interpreter were written apart from the same prose. Here each checks the other."""

from collections import Counter

from sliceproof.hunter.choices import Choices
from sliceproof.hunter.grammar import Program
from sliceproof_spec import ir
from sliceproof_spec.ops import SEMANTICS
from tests.conformance.boundaries.pairs import LOOSE
from tests.properties import test_scalar_agreement, test_varied_agreement
from tests.properties.agreement import assert_agreement
from tests.properties.generator.programs import any_program
from tests.properties.generator.races import racy_program
from tests.properties.sampling import shares


def test_the_encoding_and_the_interpreter_agree_on_generated_programs() -> None:
    def agree(program: Program) -> list[str]:
        return [assert_agreement(program.text, program.inputs)]

    share = shares(any_program, agree, effort=1.5)
    assert share["returned"] > 0.7
    assert share["ub"] > 0.02
    assert share["gap"] < 0.05


def test_they_agree_on_threads_that_race() -> None:
    programs = (racy_program(Choices(seed)) for seed in range(60))
    endings = Counter(assert_agreement(program.text, program.inputs) for program in programs)
    assert endings["returned"] > 35 and endings["stopped"] and endings["gap"] < 8


def test_every_op_is_in_the_scalar_table_or_has_varied_inputs_or_is_generated() -> None:
    missing = SEMANTICS.keys() - {case.name for case in test_scalar_agreement.CASES}
    missing -= {op.name for case in test_varied_agreement.CASES for op in ir.reachable_ops(case.function)}
    missing -= {"complex.constant", *(f"complex.{name}" for name in LOOSE)}  # no operands, or no value to agree on
    for seed in range(2000):
        missing -= {op.name for op in ir.parse(any_program(Choices(seed), most_steps=30).text).op.walk()}
        if not missing:
            break
    assert not missing
