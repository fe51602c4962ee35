"""The sources of programs."""

from pathlib import Path

import pytest

from sliceproof.hunter.choices import Choices
from sliceproof.hunter.edits import body_ops
from sliceproof.hunter.enumeration import count_programs, program_at
from sliceproof.hunter.grammar import Focus, generate, schedule
from sliceproof.hunter.mutation import mutate
from sliceproof_ref.interpreter import execute
from sliceproof_ref.verifier import diagnose
from sliceproof_spec import ir

EXAMPLE = Path(__file__).parents[3] / "docs" / "examples" / "fill_slice.mlir"


def valid(text):
    module = ir.parse(text)
    assert not [found for found in diagnose(module) if found.severity == "error"], text
    return module


@pytest.mark.parametrize("focus", Focus)
def test_random_programs_are_valid_and_run_on_their_input(focus):
    programs = [generate(Choices(seed), focus) for seed in range(40)]
    runs = [execute(valid(program.text).functions["@f"], program.inputs) for program in programs]
    assert sum(run.fault is None for run in runs) >= 38
    assert programs == [generate(Choices(seed), focus) for seed in range(40)]


def test_schedules_are_valid_with_and_without_a_slip():
    for choices in map(Choices, range(40)):
        plan = schedule(choices)
        assert len({valid(each.text).op.generic_text for each in (plan.whole, plan, plan.slipped(choices))}) > 1


def test_the_enumeration_has_each_program_once():
    count = count_programs(3)
    modules = [valid(program_at(number)) for number in range(count)]
    assert len({module.op.generic_text for module in modules}) == count

    def ops(module):
        return sum(op.name not in ("scf.yield", "func.return", "func.func") for op in body_ops(module))

    assert max(map(ops, modules)) == 3
    assert ops(valid(program_at(count))) == 4


def test_the_count_of_two_ops_is_the_grammars():
    # After the empty there are two tensors: 4 ops take none, 5 take one, a select takes both, an insertion any pair.
    assert count_programs(2) == 1 + (4 + 5 * 2 + 1 + 2 * 2)


def test_mutants_are_valid_and_varied():
    mutants = {valid(mutate(EXAMPLE.read_text(), Choices(seed))).op.generic_text for seed in range(30)}
    assert len(mutants) > 20
    assert any("scf.if" in mutant for mutant in mutants)
