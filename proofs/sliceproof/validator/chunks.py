"""The jobs of `check` and `compare`: one for each part of a file between `// -----` lines."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cache, partial

from sliceproof_spec import ir

from ..batch import giving
from ..extensions.loading import Extensions
from ..options import ELIMINATE, Options
from ..passes.optimizers import PythonPasses, ReferencePasses
from ..passes.programs import InvalidTarget, Program, parse_target
from ..passes.splitting import Output
from ..prover.certificates import Entry
from ..prover.modules import comparisons, invalid_target
from ..prover.pipelines import pipeline_tasks
from ..results import Result, Verdict
from ..workers.jobs import Plan, Subject
from .rewrites import rewrite_tasks
from .validation import unless_invalid


def no_function(source: ir.Source) -> Result:
    return Result(verdict=Verdict.UNCHANGED, reason="there is no function with a body", file=source.name)


@dataclass(frozen=True)
class _ChunkJob:
    chunk: ir.Source
    options: Options

    def subjects(self) -> Sequence[Subject]:
        name = self.chunk.name
        return [Subject(name, function, line) for function, line in ir.functions_in_text(self.chunk)] or [Subject(name)]


@dataclass(frozen=True)
class PythonCheck(_ChunkJob):
    """Passes that run in the worker itself."""

    flags: tuple[str, ...]
    passes: ReferencePasses | PythonPasses

    def plan(self) -> Plan[Result]:
        source = Extensions.of(self.options).parse(self.chunk)
        if isinstance(self.passes, ReferencePasses):
            from ..passes.reference import reference_passes  # other checks need not wait for the passes to load

            if reference_passes(self.flags) == (elimination := reference_passes([ELIMINATE])):
                return Plan(unless_invalid(source, rewrite_tasks(source, elimination[0], self.options)))
        transform = cache(partial(self.passes.transform, source))
        return Plan(unless_invalid(source, pipeline_tasks(source, transform, self.flags, self.options)))


@dataclass(frozen=True)
class ProgramCheck(_ChunkJob):
    flags: tuple[str, ...]
    program: Program
    output: Output = None
    """What the program wrote for all the flags, once it has been run."""

    def plan(self) -> Plan[Result]:
        program = self.program
        source = program.parse(self.chunk)
        if isinstance(self.output, ir.InputError):
            raise self.output
        output = self.output or program.output(self.chunk, self.flags)

        @cache  # each refuted function asks for the same first passes
        def transform(flags: tuple[str, ...]) -> ir.Module:
            return program.read(output if flags == self.flags else program.output(self.chunk, flags), source)

        tasks = pipeline_tasks(source, transform, self.flags, self.options)
        return Plan(unless_invalid(source, tasks), shortcut=replace(self, output=output))


@dataclass(frozen=True)
class Comparison(_ChunkJob):
    target: ir.Source
    certificates: Sequence[Entry] | None = None

    def plan(self) -> Plan[Result]:
        source = ir.parse(self.chunk)
        try:
            target = parse_target(self.target, self.options.timeout)
            tasks = list(comparisons(source, target, self.options, self.certificates))
        except InvalidTarget as error:
            tasks = [giving(result) for result in invalid_target(error, source, self.target)]
        return Plan(unless_invalid(source, tasks))
