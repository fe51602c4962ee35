"""Runs a source and its target on the same inputs, by a certificate's steps, and lists what must be shown."""

from collections.abc import Sequence
from typing import cast

from msgspec import structs

from sliceproof_spec import ir
from sliceproof_spec.model.loops import Conditional, Counted, Loop, Threaded
from sliceproof_spec.model.nest import Nest
from sliceproof_spec.model.theory import Theory
from sliceproof_spec.model.values import Elements, Value
from sliceproof_spec.refinement import boundary
from sliceproof_spec.refinement.freedoms import Freedoms, inspection
from sliceproof_spec.refinement.statement import Pair, objections
from sliceproof_spec.smt.logic import as_int, ite, negate

from . import closed, counting, invariants, nests, perfect, reductions, threads
from .abstraction import Abstraction
from .certificate import Certificate, Closed, Dataflow, Invariant, Opaque, Perfect, Reduction, Same, Site, Step, Threads
from .context import Context
from .dataflow import Flow
from .expressions import Names
from .proof import Encoder, Proof
from .regrouping import Regrouping
from .solver import Budget
from .unrolling import Unrolling


class Encoding(Proof):
    """It asks the solver nothing. Only a search for a counterexample may do without `stateful`."""

    def __init__(self, pair: Pair, certificate: Certificate, budget: Budget, stateful: bool = True) -> None:
        coarse = Abstraction(pair.target, certificate.suits_folds, certificate.commutes)
        theory = Theory() if certificate.exact else coarse
        super().__init__(pair, certificate, Context(theory, budget, certificate.zero_choice, stateful), budget)
        if isinstance(theory, Abstraction) and certificate.regroups and not inspection(pair.source, pair.target):
            freedoms = Freedoms.of(pair.source, pair.reassociate)
            theory.regrouping = Regrouping(freedoms, self.world)
            theory.may_regroup = freedoms.may_fuse and "reassoc" in freedoms.flags
        self.inputs = boundary.make_inputs(self.world, pair.source, pair.target, pair.ranks)
        if certificate.suits_folds:
            self.world.left_alone = set()
        self.names = _input_names(self.inputs)
        self.names |= {"vscale": self.world.vscale} if ir.uses_vscale(pair.source, pair.target) else {}
        self.source = boundary.run(Encoder(self, is_target=False), pair.source, self.inputs)
        self.of_source = [negate(self.source.trace.has_ub), negate(self.source.trace.is_cut_short)]
        self.target = boundary.run(Encoder(self, is_target=True), pair.target, self.inputs)

    def nest(self, m: Encoder, nest: Nest, site: Site) -> list[Elements]:
        if (step := self.certificate.steps.get(site)) is None:
            return Unrolling.evaluate(m, nest)
        if isinstance(step, Reduction):
            return reductions.reduce_nest(m, nest, step)
        if not isinstance(step, Opaque | Same):
            m.reject("its step is for a loop")
        return nests.relate(m, nests.Summary(m, nest), step, site)

    def loop(self, m: Encoder, loop: Loop, site: Site) -> list[Value]:
        return m.tracer.repeat(loop) if m.tracer else take(m, loop, self.certificate.steps.get(site), site)

    def conclude(self) -> None:
        found = objections(self.pair, self.world, self.inputs, self.source, self.target, self.certificate.by_lanes)
        for name, conditions, about in found:
            self.record(name, *conditions, about=about)


def _input_names(inputs: Sequence[boundary.Input]) -> Names:
    """`arg2` is an `index` argument, and `arg2.1` a size of another. `arg2=0` is 1 if those two are one view."""
    names = Names()
    for number, input in enumerate(inputs):
        contents = input.contents
        names |= {f"arg{number}={other}": ite(is_same, 1, 0) for other, is_same in input.same_as}
        names |= {f"arg{number}.{dim}": size for dim, size in enumerate(contents.tensor.shape)}
        if contents.element == ir.INDEX and not contents.tensor.shape:
            names[f"arg{number}"] = as_int(contents.tensor.at(()).term)
    return names


def take(m: Encoder, loop: Loop, step: Step | None, site: Site) -> list[Value]:
    """Encode a loop by its step. Without one it is unrolled."""
    m.insist(not m.descent or isinstance(step, Perfect | None), "it is in a perfect nest")
    match loop, step:
        case Conditional(), Invariant(counter=None):
            return counting.in_step(m, loop, step.partner or site, lambda counted: take(m, counted, step, site))
        case Conditional(), Invariant() | Closed() | Perfect() if step.counter:
            return counting.by_counter(m, loop, step.counter, lambda counted: take(m, counted, step, site))
        case Counted() | Threaded(), Dataflow():
            return Flow(m, loop, step).run(loop, site)
        case Counted(), Perfect():
            return perfect.as_nest(m, loop, step, site)
        case Counted(), Invariant(is_tested=True):
            return take(m, counting.with_test(m, loop), structs.replace(step, is_tested=False), site)[1:]
        case Counted(), Invariant():
            return invariants.follow(m, loop, step) if m.is_target else invariants.summarize(m, loop, step, site)
        case Counted() | Threaded(), Closed():
            return closed.close(m, loop, step, site)
        case Threaded(op=op), Threads() if op.name == "scf.forall":
            return threads.follow(m, op, step) if m.is_target else threads.summarize(m, op, step, site)
    m.insist(step is None, "its step is for another op")
    return (
        Unrolling.repeat(m, loop)
        if isinstance(loop, Counted | Conditional)
        else cast(list[Value], m.semantics(loop.op)(m, loop.op))
    )
