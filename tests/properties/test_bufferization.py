"""The reference pipeline, elimination and then bufferization, refines its source."""

import sliceproof
from sliceproof import Options, Source, Verdict
from sliceproof.hunter.choices import Choices
from sliceproof.hunter.grammar import Program
from sliceproof.options import ELIMINATE
from sliceproof.passes.reference import run_passes
from sliceproof.replay.differences import differences
from sliceproof_spec import ir
from sliceproof_spec.refinement.statement import Pair
from tests.properties.concrete import interpret
from tests.properties.generator.programs import any_or_elimination
from tests.properties.generator.sharing import other_inputs, sharing_program
from tests.properties.sampling import shares

BUFFERIZE = "--one-shot-bufferize=bufferize-function-boundaries allow-return-allocs-from-loops"
VARIANTS = (
    BUFFERIZE,
    BUFFERIZE,
    f"{BUFFERIZE} copy-before-write",
    "--one-shot-bufferize=allow-return-allocs-from-loops",
)
# Giving up refutes nothing, so a short timeout only costs coverage.
OPTIONS = Options(timeout=2, max_trips=2)


def test_the_pipeline_is_never_refuted() -> None:
    def not_refuted(program: Program) -> list[str]:
        results = sliceproof.check(Source(program.text), passes=[ELIMINATE, BUFFERIZE], options=OPTIONS)
        result = next(each for each in results if each.function == "@f")
        assert result.verdict is not Verdict.REFUTED, result.reason
        if result.verdict is Verdict.ERROR:
            assert "cannot be in place" in result.reason or "[restrict.unique]" in result.reason, result.reason
        return [result.verdict]

    share = shares(any_or_elimination, not_refuted, effort=0.2)
    assert share[Verdict.PROVED] + share[Verdict.BOUNDED] > 0.4


def test_tensors_that_compete_for_buffers_keep_their_elements() -> None:
    def example(choices: Choices) -> tuple[Program, str, list]:
        program = sharing_program(choices)
        return program, choices.choose(VARIANTS), [other_inputs(program, choices) for _ in range(4)]

    def runs_alike(example: tuple[Program, str, list]) -> list[str]:
        program, flag, more_inputs = example
        source = ir.parse(program.text)
        try:
            target = run_passes(source.clone(), [ELIMINATE, flag])
        except ir.LocatedError as error:
            assert "cannot be in place" in error.cause or "may be invalid" in error.cause
            return ["refused"]
        pair, labels = Pair(source.functions["@f"], target.functions["@f"]), []
        for inputs in (program.inputs, *more_inputs):
            if not (expected := interpret(pair.source, inputs)).fault:
                assert not [each.message for each in differences(pair, expected, interpret(pair.target, inputs))], (
                    inputs
                )
                labels.append("compared")
        return labels

    assert shares(example, runs_alike, effort=0.5)["compared"] > 0.8
