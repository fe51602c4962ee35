"""The verdict on one rule, and what each of its preconditions is good for."""

import time
from dataclasses import replace

from sliceproof_spec import ir

from ..options import Options
from ..prover.decision import decide
from ..prover.listings import listed
from ..results import Precondition, Result, Verdict
from .inference import infer_precondition
from .rule import Rule


def judge_rule(name: str, text: ir.Source, options: Options, infer: bool = False) -> Result:
    start, line = time.perf_counter(), 0
    try:
        rule = Rule.parse(text)
        line = rule.pair.source.location.line
        result = decide(rule.pair, options)
        if result.verdict in (Verdict.PROVED, Verdict.BOUNDED):
            result = _with_preconditions(result, rule, options)
        elif result.counterexample and infer:
            result = infer_precondition(rule, result, options)
        result = listed(result, rule.pair.source, rule.pair.target, options)
    except ir.InputError as error:
        result = Result(verdict=Verdict.ERROR, reason=str(error))
    return replace(result, file=text.name, function=name, line=line, seconds=time.perf_counter() - start)


def _with_preconditions(result: Result, rule: Rule, options: Options) -> Result:
    preconditions, warnings = [], list(result.warnings)
    for number, op in enumerate(rule.preconditions):
        without = decide(rule.without_precondition(number).pair, options)
        needed = {Verdict.REFUTED: True, Verdict.PROVED: False, result.verdict: False}.get(without.verdict)
        name = op.attribute("msg")
        preconditions.append(
            Precondition(
                name=name,
                line=op.location.line,
                needed=needed,
                reason=without.reason,
                counterexample=without.counterexample,
            )
        )
        if needed is False:
            warnings.append(f'{op.location}: "{name}" is not needed: the rule is {without.verdict} without it')
    return replace(result, preconditions=preconditions, warnings=warnings)
