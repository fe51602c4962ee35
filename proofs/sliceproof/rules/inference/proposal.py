"""Proposes a precondition for a refuted rule, and proves the rule with it."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace
from functools import reduce

from sliceproof_spec import ir

from ...kernel.solver import Budget
from ...options import Options
from ...prover.decision import decide
from ...results import Inferred, Result, Verdict
from ...workers.limits import OutOfTime
from ...workers.runtime import proving
from ..ranks import decide_rule
from ..rule import Rule
from .conditions import Condition, asserts
from .instances import Instances
from .oracle import Oracle
from .scalars import float_op_count
from .search import Search
from .survey import Survey
from .vocabulary import vocabulary
from .weakest import is_weakest

_MOST_EXACT_FLOAT_OPS = 3
_SHARE_FOR_WEAKEST = 0.3


def infer_precondition(rule: Rule, refuted: Result, options: Options) -> Result:
    try:
        with proving():
            inferred = _infer(rule, options)
    except OutOfTime:
        return refuted.warned(f"no precondition was found within the timeout of {options.timeout:g} s")
    except ir.LocatedError as error:
        return refuted.warned(f"no precondition can be inferred: {error}")
    if inferred is None:
        return refuted.warned("no conjunction of conditions was found that is sound for more than degenerate inputs")
    return replace(refuted, inferred=inferred)


def _infer(rule: Rule, options: Options) -> Inferred | None:
    budget = Budget(options.timeout)
    # Only exact floats show that `x + -0.0` is `x`, but many of them stall the solver.
    searched = _as_searched(rule, options)
    instances = Instances(searched, options, budget, is_exact=0 < float_op_count(rule) <= _MOST_EXACT_FLOAT_OPS)
    conditions = vocabulary(searched, Survey(searched, searched.pair.source, searched.pair.target))
    for candidate in Search(instances, Oracle(instances, conditions, budget)).best_first():
        amended = _amended(rule, candidate)
        if amended.group_count != rule.group_count:
            continue  # it would tie two groups, and so state less than the rule does
        if (verdict := decide_rule(amended, options).verdict) in (Verdict.PROVED, Verdict.BOUNDED):
            weakest, excluded = _how_weak(rule, candidate, options)
            return Inferred(
                conditions=[condition.words for condition in candidate],
                mlir=_lines(rule, candidate),
                verdict=verdict,
                weakest=None if weakest and rule.is_for_any_rank else weakest,
                excluded=excluded,
            )
    return None


def _as_searched(rule: Rule, options: Options) -> Rule:
    """As it is written, what holds in some dimension holds in all, which may hide why the rule is wrong."""
    if not rule.is_for_any_rank or decide(rule.pair, options).verdict is Verdict.REFUTED:
        return rule
    marked = [number for number, op in enumerate(rule.preconditions) if op.attribute(ir.IN_SOME_DIMENSION)]
    return reduce(Rule.without_precondition, reversed(marked), rule)


def _lines(rule: Rule, conditions: Sequence[Condition]) -> list[str]:
    return asserts(conditions, rule.module.source.text, rule.is_for_any_rank)


def _amended(rule: Rule, conditions: Sequence[Condition]) -> Rule:
    return Rule.parse(rule.text_with(_lines(rule, conditions)))


def _how_weak(
    rule: Rule, conditions: Sequence[Condition], options: Options
) -> tuple[bool | None, dict[str, str] | None]:
    quick = replace(options, timeout=options.timeout * _SHARE_FOR_WEAKEST, emit_smt=None, confirm=None)
    budget = Budget(options.timeout).part(_SHARE_FOR_WEAKEST)
    with suppress(OutOfTime, ir.Unsupported):
        instances = Instances(rule, options, budget, is_exact=True)
        return is_weakest(
            instances,
            conditions,
            lambda pins: decide(_amended(rule, pins).pair, quick).verdict is Verdict.PROVED,
            budget,
        )
    return None, None
