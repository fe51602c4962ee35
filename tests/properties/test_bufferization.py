"""The reference pipeline, elimination and then bufferization, refines its source."""

from random import Random

from hypothesis import note
from hypothesis import strategies as st

import sliceproof
from sliceproof import Options, Source, Verdict
from sliceproof.kernel.proof import Pair
from sliceproof.options import ELIMINATE
from sliceproof.passes.reference import run_passes
from sliceproof.replay.differences import differences
from sliceproof_spec import ir
from tests.properties.concrete import interpret
from tests.properties.generator.builder import Program
from tests.properties.generator.eliminations import eliminations
from tests.properties.generator.programs import programs
from tests.properties.generator.sharing import sharing_inputs, sharing_program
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

    share = shares(programs(elements=("i8",)) | eliminations(), not_refuted, effort=0.2)
    assert share[Verdict.PROVED] + share[Verdict.BOUNDED] > 0.4


def test_tensors_that_compete_for_buffers_keep_their_elements() -> None:
    def runs_alike(seed: int) -> list[str]:
        random = Random(seed)
        program, flag = sharing_program(random), random.choice(VARIANTS)
        note(f"{flag}\n{program.text}")
        source = ir.parse(program.text)
        try:
            target = run_passes(source.clone(), [ELIMINATE, flag])
        except ir.LocatedError as error:
            assert "cannot be in place" in error.cause or "may be invalid" in error.cause
            return ["refused"]
        pair, labels = Pair(source.functions["@f"], target.functions["@f"]), []
        for inputs in (program.inputs, *(sharing_inputs(random) for _ in range(4))):
            if not (expected := interpret(pair.source, inputs)).fault:
                assert not [each.message for each in differences(pair, expected, interpret(pair.target, inputs))], (
                    inputs
                )
                labels.append("compared")
        return labels

    assert shares(st.integers(0, 2**32), runs_alike, effort=0.5)["compared"] > 0.8
