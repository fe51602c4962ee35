"""What to tell the user when there is neither a proof nor a counterexample."""

from collections.abc import Sequence
from dataclasses import replace

from sliceproof_spec import ir
from sliceproof_spec.ops.unknown import signature
from sliceproof_spec.refinement.freedoms import Freedoms, inspection
from sliceproof_spec.refinement.statement import Pair
from sliceproof_spec.smt.logic import negate

from ..kernel.theorem import Unproved
from ..replay.inputs import value_in
from ..replay.looseness import has_no_meaning
from ..replay.probing import LOOPS
from ..replay.pruning import backward_slice
from ..results import Result, Verdict
from ..tactics.nests import kind_of
from .attempt import not_supported


def unsupported_change(pair: Pair) -> Result | None:
    """An op without a meaning that the pass adds, changes, or turns into loops. Unrolling would only waste the time."""
    olds, news = (ir.reachable_ops(function) for function in (pair.source, pair.target))
    if not _repeating([*olds, *news]):
        return None  # the search is quick, and may find that the op does not matter
    if op := _last_of_winograd_chain(olds, news) or _last_of_winograd_chain(news, olds):
        reason = "takes the result of another Winograd op, and only one program has it; check each op by itself"
        return Result(verdict=Verdict.UNSUPPORTED, reason=f"{op.location}: {op.name} {reason}")
    before, after = (
        {signature(op, ()): op for op in ops if op.is_registered and has_no_meaning(op)} for ops in (olds, news)
    )
    changed = [op for key, op in after.items() if key not in before]
    if before and len(_repeating(news)) > len(_repeating(olds)):
        live = backward_slice(ir.return_of(pair.source).operands)
        changed += (op for key, op in before.items() if key not in after and op in live)
    return Result(verdict=Verdict.UNSUPPORTED, reason=not_supported(changed[0])) if changed else None


def _last_of_winograd_chain(ours: Sequence[ir.Op], theirs: Sequence[ir.Op]) -> ir.Op | None:
    """One element of its result is thousands of products, which no search gets through."""
    alone = set(ir.WINOGRAD_OPS) - {op.name for op in theirs}
    chained = (op for op in ours if op.name in alone and any(x.name in alone for x in backward_slice(op.operands[:1])))
    return next(chained, None)


def only_if_apart(outcome: Unproved) -> str | None:
    """Passes on loops take memref arguments to be different buffers, which a program seldom promises."""
    encoding, model = outcome.encoding, outcome.answer.model
    if not encoding or model is None:
        return None
    aliases = [(earlier, n, same) for n, input in enumerate(encoding.inputs) for earlier, same in input.same_as]
    found = [(a, b) for a, b, same in aliases if value_in(model, same)]
    apart, left = [negate(same) for *_, same in aliases], encoding.ledger.obligations[len(outcome.held) :]
    if not (found and all(encoding.budget.solve([each.fails, *apart], 0.05).impossible for each in left)):
        return None
    first, second = (encoding.pair.source.body.arguments[number].name for number in found[0])
    return f"it fails where {first} and {second} are the same view, and holds if the memrefs are all `llvm.noalias`"


def without_unrolling(too_long: str, obstacle: str | None) -> Result:
    why = obstacle and f"there is no proof for every trip count: {obstacle}"
    notes = [why, too_long, "try smaller static sizes, or one pass at a time"]
    return Result(verdict=Verdict.UNKNOWN, reason="; ".join(filter(None, notes)))


def explained(result: Result, pair: Pair, obstacle: str | None, failed: str | None, bounded: Result | None) -> Result:
    """`failed` is the last obligation that did not hold, and `bounded` the deepest search that was complete."""
    why = f"there is no proof for every trip count: {obstacle}" if obstacle else None
    if result.verdict is Verdict.BOUNDED and why:
        return result.warned(why)
    if result.verdict is not Verdict.UNKNOWN:
        return result
    notes = [result.reason, why]
    if Freedoms.of(pair.source, pair.reassociate).flags and (op := inspection(pair.source, pair.target)):
        notes.append(f"no proof regroups floats here, since {op.name} at {op.location} could tell groupings apart")
    if failed and failed not in result.reason:
        notes.append(f"the last obligation without a proof was: {failed}")
    if bounded:
        notes.append(f"there is {bounded.reason}")
    elif ops := _repeating(ir.reachable_ops(pair.target)) or _repeating(ir.reachable_ops(pair.source)):
        notes.append(f"unrolling the {ops[0].name} at {ops[0].location} reached no bound")
        notes.append("try a longer --timeout, smaller static sizes, or one pass at a time")
    return replace(result, reason="; ".join(filter(None, notes)), bounds=bounded.bounds if bounded else {})


def _repeating(ops: Sequence[ir.Op]) -> list[ir.Op]:
    """The loops, then the reductions."""
    return [op for op in ops if op.name in LOOPS] + [op for op in ops if kind_of(op) == "costly"]
