"""The job of `prove` for one rule."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import partial

from sliceproof_spec import ir

from ..options import Options
from ..results import Result
from ..workers.jobs import Plan, Subject, Task
from .judging import judge_rule


@dataclass(frozen=True)
class RuleJob:
    name: str
    text: ir.Source
    options: Options
    infer: bool

    def plan(self) -> Plan[Result]:
        ir.parse(self.text)  # so that a crash of the parser is told from one of the proof
        return Plan(
            [Task.simple(self.subjects()[0], partial(judge_rule, self.name, self.text, self.options, self.infer))]
        )

    def subjects(self) -> Sequence[Subject]:
        return [Subject(self.text.name, self.name)]
