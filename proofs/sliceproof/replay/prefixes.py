"""Compares the first effects of two long runs. If those differ there is no proof, and nothing need be unrolled."""

from sliceproof_ref.interpreter import Budget, Interference, execute
from sliceproof_spec import ir
from sliceproof_spec.refinement.attributes import has_unknown_meaning
from sliceproof_spec.refinement.statement import Pair

from .confirming import effect_refines
from .oracle import UnknownOps
from .witness import Witness

_LENGTH = 128


def out_of_step(pair: Pair, witness: Witness, steps: Budget) -> ir.Op | None:
    """The first op of unknown meaning that the target does not run when and as the source does.

    `None` also if the source has few effects, since the solver may then find a counterexample.
    """
    unknown, stop = UnknownOps(vscale=witness.vscale), {_LENGTH - 1: Interference(returns=False)}
    source, target = (
        execute(
            function,
            witness.inputs(function),
            oracle=unknown.oracle([]),
            interference=stop,
            steps=steps,
            vscale=witness.vscale,
        )
        for function in (pair.source, pair.target)
    )
    if source.fault or source.overflows or len(source.effects) < _LENGTH:
        return None
    first = next((old for old, new in zip(source.effects, target.effects) if not effect_refines(new, old)), None)
    return first.op if first and has_unknown_meaning(first.op) else None
