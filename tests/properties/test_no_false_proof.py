"""Where the checker proves that a mutant refines its program, the interpreter finds no difference."""

import sliceproof
from sliceproof import Options, Source, Verdict
from sliceproof.hunter.choices import Choices
from sliceproof.hunter.grammar import Program
from sliceproof.replay.differences import differences
from sliceproof_spec import ir
from sliceproof_spec.refinement.statement import Pair
from tests.properties.concrete import interpret
from tests.properties.generator.mutations import mutant_of, vary
from tests.properties.generator.programs import any_or_elimination
from tests.properties.sampling import shares

# Giving up is no false proof, so a short timeout only costs coverage.
OPTIONS = Options(timeout=1, max_trips=2)
RUNS = 12


def mutated(choices: Choices) -> tuple[Program, str, int]:
    """A program, a mutant of it, and a seed for more inputs."""
    program = any_or_elimination(choices, most_steps=4)
    return program, mutant_of(program.text, choices), choices.between(0, 2**16)


def test_a_proved_mutant_runs_as_its_program_does() -> None:
    def no_false_proof(example: tuple[Program, str, int]) -> list[str]:
        program, mutant, choices = *example[:2], Choices(example[2])
        results = sliceproof.compare(Source(program.text), Source(mutant), options=OPTIONS)
        verdict = next(result.verdict for result in results if result.function == "@f")
        if verdict not in (Verdict.PROVED, Verdict.UNCHANGED, Verdict.VACUOUS):
            return [verdict]
        pair = Pair(*(ir.parse(text).functions["@f"] for text in (program.text, mutant)))
        labels = [verdict]
        for inputs in (program.inputs, *(vary(pair.source, program.inputs, choices) for _ in range(RUNS))):
            source = interpret(pair.source, inputs)
            if not (source.fault or source.overflows):
                assert verdict is not Verdict.VACUOUS, inputs
                found = [each.message for each in differences(pair, source, interpret(pair.target, inputs))]
                assert not found, inputs
                labels.append(f"{verdict} and run")
        return labels

    share = shares(mutated, no_false_proof, effort=0.4)
    assert share["proved and run"] > 0.1
    assert share[Verdict.REFUTED] > 0.2
