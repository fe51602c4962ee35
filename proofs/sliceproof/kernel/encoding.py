"""Runs a source and its target on the same inputs, by a certificate's steps, and lists what must be shown."""

from sliceproof_spec import ir
from sliceproof_spec.model.machine import Results
from sliceproof_spec.model.nest import Nest
from sliceproof_spec.model.theory import Theory
from sliceproof_spec.model.values import Elements
from sliceproof_spec.refinement import boundary
from sliceproof_spec.refinement.statement import Pair, objections
from sliceproof_spec.smt.logic import negate

from . import invariants, nests, threads, tiles
from .abstraction import Abstraction
from .certificate import Certificate, Invariant, Opaque, Same, Site, Step, Threads, Tiles
from .context import Context
from .proof import Encoder, Proof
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
        if not isinstance(step, Opaque | Same):
            m.reject("its step is for a loop")
        return nests.relate(m, nests.Summary(m, nest), step, site)

    def loop(self, m: Encoder, op: ir.Op, site: Site) -> Results:
        return take(m, op, self.certificate.steps.get(site), site)

    def conclude(self) -> None:
        for name, conditions, about in objections(self.pair, self.world, self.inputs, self.source, self.target):
            self.record(name, *conditions, about=about)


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
