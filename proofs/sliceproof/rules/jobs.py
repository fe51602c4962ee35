"""The job of `prove` for one rule: its verdict, and what each of its preconditions is good for."""

import time
from collections.abc import Sequence
from dataclasses import dataclass, replace

from sliceproof_spec import ir

from ..options import Options
from ..prover.listings import listed
from ..results import Precondition, Result, Verdict
from ..workers.jobs import Plan, Subject, Task
from .inference.proposal import infer_precondition
from .lit.files import with_tests
from .ranks import decide_rule
from .rule import Rule


@dataclass(frozen=True)
class RuleJob:
    name: str
    text: ir.Source
    options: Options
    infer: bool
    test_passes: Sequence[str] | None = None
    """The flags for the RUN lines, if tests are wanted."""

    def plan(self) -> Plan[Result]:
        ir.parse(self.text)  # so that a crash of the parser is told from one of the proof
        return Plan([Task.simple(self.subjects()[0], self._judge)])

    def subjects(self) -> Sequence[Subject]:
        return [Subject(self.text.name, self.name)]

    def _judge(self) -> Result:
        start, line = time.perf_counter(), 0
        try:
            rule = Rule.parse(self.text)
            line = rule.pair.source.location.line
            result = decide_rule(rule, self.options)
            if result.verdict in (Verdict.PROVED, Verdict.BOUNDED):
                result = _with_preconditions(result, rule, self.options)
                if self.test_passes is not None:
                    result = with_tests(result, rule, self.test_passes, self.options)
            elif result.counterexample and self.infer:
                result = infer_precondition(rule, result, self.options)
            result = listed(result, rule.pair.source, rule.pair.target, self.options)
        except ir.InputError as error:
            result = Result(verdict=Verdict.ERROR, reason=str(error))
        return replace(result, file=self.text.name, function=self.name, line=line, seconds=time.perf_counter() - start)


def _with_preconditions(result: Result, rule: Rule, options: Options) -> Result:
    preconditions, warnings = [], list(result.warnings)
    for number, op in enumerate(rule.preconditions):
        without = decide_rule(rule.without_precondition(number), options)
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
