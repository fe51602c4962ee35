"""Two designs that look right. Each claim here is that the design breaks its contract, and is proved by an example."""

from collections.abc import Callable
from dataclasses import replace

import z3

from sliceproof_ref.analysis import Linear
from sliceproof_ref.subsets import Materialize, Range
from sliceproof_spec import ir
from sliceproof_spec.smt.logic import Bool, all_of, any_of, negate, within

from ..kernel.proof import Obligation
from ..kernel.theorem import Theorem, check_claims
from ..prover.modules import compare_function
from ..prover.verdicts import emit, proved
from ..results import Result, Verdict
from . import decisions, restrict
from .claims import Trial, number_in
from .models import with_model

_SMALL = 3


def upstream_says_disjoint(a: Range, b: Range) -> bool:
    """MLIR's test: for one of the ranges, offset + size * stride - the other's offset is a constant of at most 0."""

    def ends_before(first: Range, second: Range) -> bool:
        span = first.size.times(first.stride)
        overlap = None if span is None else (first.offset + span - second.offset).number
        return overlap is not None and overlap <= 0

    return ends_before(a, b) or ends_before(b, a)


def refute_disjointness(trial: Trial, test: Callable[[Range, Range], bool] = upstream_says_disjoint) -> Result:
    said = any_of(*(all_of(*path) for path in decisions.constant_paths(decisions.load_ranges(), test)))
    slices = [replace(slice, container=(_SMALL,)) for slice in (decisions.A, decisions.B)]
    plain = [all_of(slice.in_bounds, slice.strides[0] != 0, within(slice.sizes, (_SMALL + 1,))) for slice in slices]
    errs = all_of(said, *plain, *(slice.sizes[0] > 1 for slice in slices), negate(decisions.APART))
    if (model := trial.budget.solve([errs]).model) is not None:
        numbers = [number_in(model, decisions.numbers_of(slice)) for slice in slices]
        first, second = ({offset + i * stride for i in range(size)} for offset, size, stride in numbers)
        if test(*(Range(*map(Linear, each)) for each in numbers)) and first & second:
            shown = " and ".join("[{}] [{}] [{}]".format(*each) for each in numbers)
            reason = (
                f"the test is unsound: it calls the slices {shown} disjoint, but both hold {sorted(first & second)}"
            )
            return _shown(errs, model, reason, trial)
    return Result(verdict=Verdict.UNKNOWN, reason="no counterexample to the test was found and replayed")


def _shown(errs: Bool, model: z3.ModelRef, reason: str, trial: Trial) -> Result:
    holds = errs if isinstance(errs, bool) else model.eval(errs, model_completion=True)
    outcome = check_claims([Obligation("the example breaks the contract", negate(holds))], trial.budget)
    emit(outcome, trial.name, trial.options)
    if isinstance(outcome, Theorem):
        return proved(outcome, reason, trial.options)
    return Result(verdict=Verdict.UNKNOWN, reason="the solver's example does not break the contract")


class LeavesRestrict(Materialize):
    """Lends the destination, and keeps `restrict` all the same."""

    def build_subset_extraction(self, before: ir.Op, located_at: ir.Op) -> ir.Value | None:
        built = super().build_subset_extraction(before, located_at)
        if built and ir.is_memref(self.tensor_container.type):
            ir.set_attribute(self.op, "restrict", "unit")
        return built


def refute_restrict(trial: Trial, model: type[Materialize] = LeavesRestrict) -> Result:
    module = restrict.program(restrict.TWO_EMPTIES_IN_IF, rank=1)
    module.plug(with_model("bufferization.materialize_in_destination", model))
    source, target = module.functions["@f"], restrict.eliminated(module, guards=())
    if target:
        claim = restrict.stays_unique("", source, target)
        errs = all_of(*claim.premises, negate(claim.holds))
        if (found := trial.budget.solve([errs]).model) is not None:
            replayed = compare_function("@f", source, target, replace(trial.options, emit_smt=None))
            if (example := replayed.counterexample) and example.check == "ub":
                count = sum(bool(op.attribute("restrict")) for op in target.walk())
                inputs = ", ".join(f"{name} = {value}" for name, value in zip(example.names, example.inputs))
                reason = (
                    f"the design is unsound: two empties that meet in an scf.if leave {count} restrict ops on %m, "
                    f"and for {inputs} {replayed.reason}"
                )
                return replace(_shown(errs, found, reason, trial), counterexample=example)
    return Result(verdict=Verdict.UNKNOWN, reason="no counterexample to the design was found and replayed")
