"""A finding as one lit test, which fails for as long as the fault is there."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import cached_property

from sliceproof_spec import ir

from ..passes.flags import stages
from ..passes.optimizers import Optimizer, parse_for
from ..report.lit import lines_of, lit_test, shell_words
from ..report.results import details
from ..report.values import is_excerpt
from ..results import Counterexample, Result
from . import printout
from .confirmation import CONFIRMED, conclusion, deviations, right_values
from .excerpt import excerpt
from .execution import NativeRun, compile_and_run
from .harness import Harness, write_harness
from .toolchain import Bufferization, Toolchain, lowering, runner_flags

_LIBRARY = "%mlir_c_runner_utils"
"""The substitution that MLIR's own lit configuration defines."""
_RUNS_RIGHT = f"not {CONFIRMED}: the target gives the right values under upstream's bufferizer"
_PASS_RUNS = 3
"""Upstream's elimination chooses among uses by address, so its output varies."""


@dataclass(frozen=True)
class Evidence:
    text: str
    native: str | None
    """What running it showed, if it was run."""

    @property
    def is_confirmed(self) -> bool:
        return bool(self.native and self.native.startswith(CONFIRMED))


@dataclass(frozen=True)
class Reproducer:
    """The test runs the passes itself, if a command line can. Otherwise it holds their output, `target`."""

    result: Result
    source: ir.Module
    target: ir.Module | None
    optimizer: Optimizer | None
    flags: Sequence[str]
    timeout: float

    def evidence(self, native: bool) -> Evidence:
        example = self.result.counterexample
        if example is None:  # a crash, or invalid output, which the tool's own verifier reports
            return Evidence(lit_test(self._passes(), self._notes(None), self._program), None)
        try:
            showing = _Showing(self, example)
        except ir.LocatedError as error:
            said = f"not run: {error.cause}"
            return Evidence(lit_test([], self._notes(said), self._program), said if native else None)
        flags, finding = showing.run() if native else (showing.likeliest_lowering, None)
        commands = [
            *self._passes(),
            f"mlir-opt {'' if self.runs_passes else '%s '}{shell_words(flags)}",
            "mlir-runner " + " ".join(runner_flags(showing.harness.entry, _LIBRARY)),
        ]
        return Evidence(lit_test(commands, self._notes(finding), showing.text, showing.expected), finding)

    @property
    def runs_passes(self) -> bool:
        return bool(self.optimizer and self.optimizer.command)

    def _passes(self) -> list[str]:
        if self.optimizer is None or self.optimizer.command is None:
            return []
        program, runs = shell_words(self.optimizer.command), enumerate(stages(self.flags))
        return [f"{program} {'' if number else '%s '}{shell_words(flags)}" for number, flags in runs]

    @property
    def _program(self) -> str:
        function = self.source.functions.get(self.result.function)
        return excerpt(function, as_written=True) if function else self.source.source.text.strip("\n")

    def _notes(self, native: str | None) -> Iterator[str]:
        yield ": ".join(filter(None, (self.result.function, self.result.verdict, self.result.reason)))
        if self.optimizer:
            yield f"  tool      {self.optimizer.version}"
            yield f"  flags     {' '.join(self.flags)}"
        yield from details(replace(self.result, native=native))
        if self.target and not self.runs_passes and self.result.counterexample:
            yield from ("", "The program below is the target. The source is:", "", *lines_of(self._program))


class _Showing:
    """The program with its `@main`, and the ways to run it."""

    def __init__(self, reproducer: Reproducer, example: Counterexample) -> None:
        self._reproducer, self._example = reproducer, example
        name, target = reproducer.result.function, reproducer.target
        self._source = reproducer.source.functions[name]
        if example.source["stop"]:
            raise ir.Unsupported(self._source.location, "the source stops at an assert, which ends a native run")
        if any(effect["op"] != "vector.print" for effect in example.source["effects"]):
            raise ir.Unsupported(self._source.location, "the source runs an op or a callee that has no code")
        if any(map(is_excerpt, (*example.source["results"], *example.source["buffers"].values()))):
            raise ir.Unsupported(self._source.location, "its results are too large to print and compare")
        self._control = self._harness_for(self._source)
        self._control_text = excerpt(self._source) + self._control.text
        self.harness, self.text = self._control, f"{excerpt(self._source, as_written=True)}\n{self._control.text}"
        if target and not reproducer.runs_passes:
            self.harness = self._harness_for(target.functions[name])
            self.text = f"{excerpt(target.functions[name])}\n{self.harness.text}"
        self._right = right_values(example.source, self._control.buffers)

    def _harness_for(self, function: ir.Op) -> Harness:
        example = self._example
        return write_harness(function, example.inputs, example.globals, scribble=example.check == "escape")

    @property
    def expected(self) -> list[str]:
        printed = [effect["arguments"] for effect in self._example.source["effects"]]
        numbers = [f"{{{{^}}}}{each[0]}{{{{$}}}}" for each in printed if each and type(each[0]) is int]
        values = (printout.pattern(label, form, self._control.printed[label]) for label, form in self._right.items())
        return [*numbers, *values]

    @cached_property
    def _ways(self) -> list[tuple[Bufferization, bool]]:
        """A clobber shows only where tensors are updated in place. What is bufferized already needs no analysis."""
        is_bufferized = any("one-shot-bufferize" in flag for flag in self._reproducer.flags)
        ways = list(Bufferization)[:: 1 if is_bufferized else -1]
        checks = (True, False) if self._example.check == "ub" else (False,)
        return [(way, check_bounds) for check_bounds in checks for way in ways]

    @property
    def likeliest_lowering(self) -> list[str]:
        return lowering(*self._ways[0], self.text)

    def run(self) -> tuple[list[str], str]:
        """The lowering that shows the fault best, and what it shows."""
        outcomes = []
        for way, check_bounds in self._ways:
            flags = lowering(way, check_bounds, self.text)
            try:
                flags = lowering(way, check_bounds, "".join([self.text, *self._targets]))  # a pass may add ops
                sentence = self._run_target(flags, self._right_run_of_source(check_bounds))
            except ir.LocatedError as error:  # the analysis rejects some programs that copying accepts
                sentence = f"not run: {error.cause}"
            if sentence.startswith(CONFIRMED):
                return flags, sentence
            outcomes.append((flags, sentence))
        return min(outcomes, key=lambda outcome: (outcome[1].startswith("not run"), outcome[1] == _RUNS_RIGHT))

    def _run_target(self, flags: list[str], control: NativeRun | None) -> str:
        for text in self._targets:
            run = compile_and_run(text, self.harness, flags, self._tools, self._reproducer.timeout)
            if sentence := conclusion(control, run, list(deviations(run, self.harness, self._right))):
                return sentence
        return _RUNS_RIGHT

    def _right_run_of_source(self, check_bounds: bool) -> NativeRun | None:
        for way in Bufferization:
            flags = lowering(way, check_bounds, self._control_text)
            with suppress(ir.LocatedError):
                run = compile_and_run(self._control_text, self._control, flags, self._tools, self._reproducer.timeout)
                if not any(deviations(run, self._control, self._right)):
                    return run
        return None

    @cached_property
    def _tools(self) -> Toolchain:
        return Toolchain.find()

    @cached_property
    def _targets(self) -> list[str]:
        optimizer, flags = self._reproducer.optimizer, self._reproducer.flags
        if optimizer is None or not self._reproducer.runs_passes:
            return [self.text]
        program = parse_for(optimizer, ir.Source(self.text))
        return list(dict.fromkeys(str(optimizer.transform(program, flags)) for _ in range(_PASS_RUNS)))
