"""The search of one form of one seed, as work for a worker: MLIR's verifier crashes on some variations."""

from collections.abc import Sequence
from dataclasses import dataclass

from sliceproof_spec import ir

from ..extensions.loading import Extensions
from ..options import Options
from ..workers.jobs import Plan, Secure, Subject, Task
from .forms import forms_of
from .isolation import Meanings
from .programs import InvalidProgram
from .seeds import Seed
from .templates import Numbers, Sketch
from .variations import Variations


@dataclass(frozen=True)
class Finding:
    size: int
    is_accepted: bool
    """By MLIR's verifier."""
    program: InvalidProgram


@dataclass(frozen=True)
class Verifying:
    """Secured before MLIR's verifier gets a variation, so that a crash can be laid at its door."""

    numbers: Numbers


Answer = list[Finding] | Verifying


@dataclass(frozen=True)
class SearchJob:
    seed: Seed
    form: int
    options: Options
    crashers: frozenset[Numbers] = frozenset()

    def subjects(self) -> Sequence[Subject]:
        return [Subject(self.seed.source.name)]

    def plan(self) -> Plan[Answer]:
        return Plan([Task(self.subjects()[0], self._search)])

    def _search(self, secure: Secure[Answer]) -> Answer:
        def may_verify(numbers: Numbers) -> bool:
            secure(Verifying(numbers))
            return numbers not in self.crashers

        ir.skip_dialect_modules()  # this process is ours alone
        op = self.seed.op
        form = forms_of(Sketch.of(op))[self.form]
        variations = Variations(form.sketch, Meanings(Extensions.of(self.options)), may_verify)
        if not variations.given or (self.form and not variations.is_valid(variations.given)):
            return []
        findings: dict[tuple[str, bool], Finding] = {}
        for found, label, is_accepted in variations.invalid(form.is_thorough):
            if (label, is_accepted) in findings:
                continue
            numbers, specimen = variations.shrunk(found)
            if specimen.reads_back and (neighbours := variations.neighbours(numbers)):
                texts = tuple(neighbour.text for neighbour in neighbours)
                program = InvalidProgram(label=label, variant=op.name, text=specimen.text, neighbours=texts, op=op.name)
                findings[label, is_accepted] = Finding(variations.size(numbers), is_accepted, program)
        return list(findings.values())
