"""An element that the loan rules call defined has that value whatever a bufferizer chooses. `-s` shows the figures."""

from collections import Counter
from functools import lru_cache

import pytest
from hypothesis import settings

from sliceproof_ref.interpreter.machine import Machine
from sliceproof_ref.interpreter.memory import Memory
from sliceproof_ref.interpreter.values import Tensor
from sliceproof_spec import ir
from tests.properties.agreement import assert_agreement
from tests.properties.concrete import interpret
from tests.properties.loans.bufferizers import JUNK, possible_elements
from tests.properties.loans.programs import all_programs, seeded_program
from tests.properties.loans.steps import BUFFER
from tests.properties.loans.text import FORMS_OF_INPUTS, text_of

EXAMPLES = settings().max_examples
MOST_OPS = 3 if EXAMPLES <= 100 else 4
SEEDS = range(3 * EXAMPLES)
# Each broken rule is tried on the same programs.
possible_in = lru_cache(len(SEEDS))(possible_elements)


def specified_elements(program):
    """By (value, index), with `None` for `undef`. Nothing is specified of a run that is UB or not supported."""
    try:
        run = interpret(ir.parse(text_of(program)).functions["@f"], FORMS_OF_INPUTS)
    except ir.Unsupported:
        return {}
    observed = [] if run.fault else [*zip(program.results, run.results), (BUFFER, run.buffers[0])]
    return {
        (value, index): int(element) if is_defined else None
        for value, each in observed
        for index, (element, is_defined) in enumerate(zip(each.array.data.flat, each.array.defined.flat))
    }


def contradictions(specified, possible):
    return {
        f"{value}[{index}] is {element}, but may be {possible[value, index]}"
        for (value, index), element in specified.items()
        if element is not None and possible[value, index] != {element}
    }


@pytest.mark.parametrize(
    "programs", [lambda: all_programs(MOST_OPS), lambda: map(seeded_program, SEEDS)], ids=["short", "seeded"]
)
def test_every_legal_choice_gives_each_defined_element(programs):
    counts = Counter()
    for program in programs():
        counts["programs"] += 1
        if specified := specified_elements(program):
            possible = possible_in(program)
            assert not contradictions(specified, possible), text_of(program)
            undefined = [possible[key] for key, element in specified.items() if element is None]
            counts["judged"] += 1
            counts["where choices differ"] += any(len(each) > 1 and JUNK not in each for each in undefined)
            counts["elements"] += len(specified)
            counts["defined"] += len(specified) - len(undefined)
            counts["undef, though choices agree"] += sum(len(each) == 1 and JUNK not in each for each in undefined)
    print(dict(counts))
    assert counts["judged"] > 0.8 * counts["programs"]
    assert counts["where choices differ"] > 0.15 * counts["judged"]
    assert counts["defined"] > 0.85 * counts["elements"]


def test_the_encoding_defines_the_same_elements():
    """So what holds of the interpreter above holds of it."""
    endings = Counter(assert_agreement(text_of(seeded_program(seed)), FORMS_OF_INPUTS) for seed in SEEDS[::4])
    print(dict(endings))
    assert endings["returned"] > 0.8 * endings.total()


def _skipped_if(condition):
    return lambda method: lambda *arguments: None if condition(*arguments) else method(*arguments)


def _living_nowhere(method):
    return lambda *arguments: Tensor(method(*arguments).elements)


def _always_in_place(_):
    return lambda memory, op, loan, cells, values: memory.write(op, loan.buffer, cells, values, loan)


RULE_1, RULE_2 = (Memory, "write_through"), (Memory, "_clobber_residents")
MUTANTS = {
    "a tensor op never runs in place": (*RULE_1, _skipped_if(lambda *_: True)),
    "a tensor op always runs in place": (*RULE_1, _always_in_place),
    "an unknown op writes nothing": (*RULE_1, _skipped_if(lambda _, op, *rest: op.name == "test.use")),
    "a store clobbers nothing": (*RULE_2, _skipped_if(lambda *arguments: arguments[-1] is None)),
    "a tensor op clobbers no other loan": (*RULE_2, _skipped_if(lambda *arguments: arguments[-1] is not None)),
    "to_buffer always copies": (*RULE_2, _skipped_if(lambda _, op, buffer, *rest: buffer.argument is None)),
    "a slice lives nowhere": (Tensor, "view", _living_nowhere),
    "a result lives nowhere": (Machine, "write_destination", _living_nowhere),
}


@pytest.mark.parametrize(("owner", "method", "change"), MUTANTS.values(), ids=MUTANTS)
def test_the_oracle_contradicts_a_broken_rule(owner, method, change, monkeypatch):
    monkeypatch.setattr(owner, method, change(getattr(owner, method)))
    assert any(contradictions(specified_elements(each), possible_in(each)) for each in map(seeded_program, SEEDS))
