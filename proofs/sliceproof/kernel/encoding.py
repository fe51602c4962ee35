"""Runs a source and its target on the same inputs, by a certificate's steps, and lists what must be shown."""

from collections import defaultdict

from sliceproof_spec import ir
from sliceproof_spec.model.machine import Results
from sliceproof_spec.model.nest import Nest
from sliceproof_spec.model.theory import Theory
from sliceproof_spec.model.trace import Gap
from sliceproof_spec.model.values import Elements
from sliceproof_spec.refinement import boundary
from sliceproof_spec.refinement.assumptions import nans_may_differ
from sliceproof_spec.refinement.checks import checks
from sliceproof_spec.refinement.ownership import makes_tensors
from sliceproof_spec.smt.logic import any_of, negate

from . import invariants, nests, threads, tiles
from .abstraction import Abstraction
from .certificate import Certificate, Invariant, Opaque, Same, Site, Step, Threads, Tiles
from .context import Context
from .proof import Encoder, Pair, Proof
from .solver import Budget
from .unrolling import Unrolling


class Encoding(Proof):
    """It asks the solver nothing. Only a search for a counterexample may do without `stateful`."""

    def __init__(self, pair: Pair, certificate: Certificate, budget: Budget, stateful: bool = True) -> None:
        theory = Theory() if certificate.exact else Abstraction(pair.target)
        super().__init__(pair, certificate, Context(theory, budget, certificate.zero_choice, stateful), budget)
        self.inputs = boundary.make_inputs(self.world, pair.source, pair.target, pair.ranks)
        self.source = boundary.run(Encoder(self, is_target=False), pair.source, self.inputs)
        self.of_source = [negate(self.source.trace.has_ub), negate(self.source.trace.is_cut_short)]
        self.target = boundary.run(Encoder(self, is_target=True), pair.target, self.inputs)

    def nest(self, m: Encoder, nest: Nest, site: Site) -> list[Elements]:
        if (step := self.certificate.steps.get(site)) is None:
            return Unrolling.evaluate(m, nest)
        m.insist(isinstance(step, Opaque | Same), "its step is for a loop")
        assert isinstance(step, Opaque | Same)
        return nests.relate(m, nests.Summary(m, nest), step, site)

    def loop(self, m: Encoder, op: ir.Op, site: Site) -> Results:
        return take(m, op, self.certificate.steps.get(site), site)

    @property
    def assumptions(self) -> list[str]:
        nans = ["no caller or unknown op tells one NaN from another"] if self.world.theory.has_merged_nans else []
        return [*self.pair.assumptions, *self.world.notes.assumptions, *nans]

    def conclude(self) -> None:
        """Record that the encoding covers every input without UB, and that the target passes each check there."""
        source, target, pair = self.source, self.target, self.pair
        gaps: defaultdict[tuple[ir.Op, str], list[Gap]] = defaultdict(list)
        for gap in (*(gap for gap in source.trace.gaps if gap.kind != "doubt"), *target.trace.gaps):
            gaps[gap.op, gap.kind].append(gap)
        for (op, _), same in gaps.items():
            name = f"{op.location}: {op.name}: it never happens that: {same[0].reason}"
            self.record(name, any_of(*(gap.when for gap in same)), self.of_source[0], about=same)
        has_tensors = [bool(source.trace.allocations) and makes_tensors(each) for each in (pair.source, pair.target)]
        for check in checks(self.inputs, source, target, has_tensors):
            name = f"the {check.name} check" + ("" if check.result is None else f" of result {check.result}")
            self.record(name, check.fails, *self.of_source, negate(target.trace.is_cut_short), about=check)
        if self.world.theory.has_merged_nans and (why := nans_may_differ(pair.source, pair.target)):
            self.record(why, about="nans")
        if masking := self.world.notes.masks_undef:
            self.record(
                f"{masking.location}: {masking.name} is not modelled where it masks an element that is undef",
                about="masks",
            )


def take(m: Encoder, op: ir.Op, step: Step | None, site: Site) -> Results:
    """Encode a loop by its step. Without one it is unrolled."""
    if isinstance(step, Invariant) and op.name == "scf.for":
        return invariants.follow(m, op, step) if m.is_target else invariants.summarize(m, op, step, site)
    if isinstance(step, Threads) and op.name == "scf.forall":
        return threads.follow(m, op, step) if m.is_target else threads.summarize(m, op, step, site)
    if isinstance(step, Tiles):
        return tiles.close(m, op, step)
    m.insist(step is None, "its step is for another op")
    return m.semantics(op)(m, op)
