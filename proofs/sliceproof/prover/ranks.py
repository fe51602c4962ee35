"""Functions with unranked arguments, which are checked rank by rank."""

import itertools
from collections.abc import Callable
from dataclasses import replace

from sliceproof_spec import ir
from sliceproof_spec.refinement.statement import Pair

from ..options import Options
from ..results import Result, Verdict, worst

_MOST_UNRANKED = 3
"""Each further argument multiplies the number of proofs."""


def at_each_rank(pair: Pair, options: Options, decide: Callable[[Pair, Options], Result]) -> Result:
    count = sum(ir.is_unranked(argument.type) for argument in pair.source.body.arguments)
    if not count:
        return decide(pair, options)
    if count > _MOST_UNRANKED:
        raise ir.Unsupported(pair.source.location, f"more than {_MOST_UNRANKED} unranked arguments")
    limit = max(options.max_rank, _highest_rank(pair))
    results = []
    for ranks in itertools.product(range(limit + 1), repeat=count):
        result = decide(replace(pair, ranks=ranks), options)
        if result.verdict is Verdict.REFUTED:
            return result
        if result.verdict is not Verdict.VACUOUS:
            results.append(result)
    if not results:
        return Result(verdict=Verdict.UNKNOWN, reason=f"the source has UB on every input of rank 0 to {limit}")
    verdict = worst(result.verdict for result in results)
    weakest = min((result for result in results if result.verdict is verdict), key=lambda r: sorted(r.bounds.items()))
    if verdict not in (Verdict.PROVED, Verdict.BOUNDED):
        return weakest
    reason = weakest.reason if verdict is Verdict.BOUNDED else "no counterexample"
    return replace(
        weakest,
        verdict=Verdict.BOUNDED,
        reason=f"{reason} at ranks 0 to {limit} of each unranked argument",
        certificate=None,
        confirmed=None,
        bounds=weakest.bounds | {"max_rank": limit},
        assumptions=list(dict.fromkeys(each for result in results for each in result.assumptions)),
    )


def _highest_rank(pair: Pair) -> int:
    """An argument may be cast to a rank above the option's."""
    ops = (op for function in (pair.source, pair.target) for op in ir.reachable_ops(function))
    casts = (op.result.type for op in ops if op.name.endswith(".cast") and ir.is_unranked(op.operands[0].type))
    return max((len(type.shape or ()) for type in casts if isinstance(type, ir.ShapedType)), default=0)
