"""Elimination does no harm to bufferization, and `explain` counts what `opt` leaves."""

import sliceproof
from sliceproof import Source, Totals
from sliceproof.hunter.choices import Choices
from sliceproof.options import ELIMINATE
from sliceproof.passes.reference import run_passes
from sliceproof_spec import ir
from tests.properties.generator.programs import elimination
from tests.properties.generator.sharing import sharing_program
from tests.properties.sampling import shares

STRICT = "--one-shot-bufferize=bufferize-function-boundaries"
BUFFERIZE = f"{STRICT} allow-return-allocs-from-loops"


def any_text(choices: Choices) -> str:
    return choices.choose((elimination, sharing_program))(choices).text


def left_by(module: ir.Module, flag: str) -> Totals | None:
    empties = sum(op.name == "tensor.empty" and bool(op.result.uses) for op in module.op.walk())
    try:
        text = str(run_passes(module.clone(), [flag]))
    except ir.LocatedError:
        return None
    return Totals(empties, text.count("memref.alloc("), text.count("memref.copy "))


def test_elimination_adds_no_failure_and_no_copy() -> None:
    def does_no_harm(text: str) -> list[str]:
        source, labels = ir.parse(text), []
        target = run_passes(source.clone(), [ELIMINATE])
        for flag in (STRICT, BUFFERIZE):
            if before := left_by(source, flag):
                after = left_by(target, flag)
                assert after and after.copies <= before.copies
                assert after.copies + after.allocations <= before.copies + before.allocations
                labels += ["saved"] * (after.copies < before.copies)
        return labels

    assert shares(any_text, does_no_harm, effort=0.5)["saved"] > 0.05


def test_the_totals_of_explain_are_what_opt_leaves() -> None:
    def agrees(text: str) -> list[str]:
        explanations, source = sliceproof.explain(Source(text)), ir.parse(text)
        for side, module in (("before", source), ("after", run_passes(source.clone(), [ELIMINATE]))):
            parts = [getattr(each, side) for each in explanations]
            total = Totals(*map(sum, zip(*(vars(part).values() for part in parts)))) if all(parts) else None
            assert total == left_by(module, BUFFERIZE)
        return ["copies"] * bool(total and total.copies)

    assert shares(any_text, agrees, effort=0.25)["copies"] > 0.3
