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
from .excerpt import excerpt, is_script, top_level_text
from .execution import NativeRun, compile_and_run
from .harness import Harness, write_harness
from .toolchain import Bufferization, Toolchain, lowering, runner_flags

_LIBRARY = "%mlir_c_runner_utils"
"""The substitution that MLIR's own lit configuration defines."""
_RUNS_RIGHT = f"not {CONFIRMED}: the target gives the right values under upstream's bufferizer"
_ERASE_SCRIPTS = "--test-transform-dialect-erase-schedule"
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
    holds_target: bool = False
    """Even though a command line runs the passes."""

    def evidence(self, native: bool) -> Evidence:
        example = self.result.counterexample
        if example is None:  # a crash, or invalid output, which the tool's own verifier reports
            return Evidence(lit_test(self._passes(), self._notes(None), self._program), None)
        try:
            showing = self._showing(example)
        except ir.LocatedError as error:
            said = f"not run: {error.cause}"
            return Evidence(lit_test([], self._notes(said), self._program), said if native else None)
        flags, finding = showing.run() if native else (showing.likeliest_lowering, None)
        test = showing.reproducer
        erasing = [_ERASE_SCRIPTS] if test.runs_passes and test.has_scripts else []
        commands = [
            *test._passes(),
            f"mlir-opt {'' if test.runs_passes else '%s '}{shell_words([*erasing, *flags])}",
            "mlir-runner " + " ".join(runner_flags(showing.harness.entry, _LIBRARY)),
        ]
        return Evidence(lit_test(commands, test._notes(finding), showing.text, showing.expected), finding)

    def confirmation(self) -> str | None:
        """What running the test shows, for a caller that does not want its text."""
        if self.result.counterexample is None:
            return None
        try:
            return self._showing(self.result.counterexample).run()[1]
        except ir.LocatedError as error:
            return f"not run: {error.cause}"

    def _showing(self, example: Counterexample) -> "_Showing":
        """A transform script matches the ops of `@main` too. If it fails on them, the test holds the target."""
        showing = _Showing(self, example)
        if self.optimizer and self.runs_passes and any("transform-interpreter" in flag for flag in self.flags):
            try:
                next(showing.targets())
            except ir.LocatedError:
                target = self.optimizer.transform(self.source, self.flags)
                return _Showing(replace(self, target=target, holds_target=True), example)
        return showing

    @property
    def has_scripts(self) -> bool:
        return any(map(is_script, self.source.op.body.ops))

    @property
    def runs_passes(self) -> bool:
        return bool(self.optimizer and self.optimizer.command) and not self.holds_target

    def _passes(self) -> list[str]:
        if self.optimizer is None or self.optimizer.command is None or self.holds_target:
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
        self.reproducer, self._example = reproducer, example
        name, target = reproducer.result.function, reproducer.target
        self._source = reproducer.source.functions[name]
        if example.vscale:
            raise ir.Unsupported(self._source.location, "it depends on vscale, which a native run cannot choose")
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
        self._outputs: list[str] = []
        self._controls: dict[bool, NativeRun | None] = {}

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
        is_bufferized = any("one-shot-bufferize" in flag for flag in self.reproducer.flags)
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
            flags, sentence = lowering(way, check_bounds, self.text), _RUNS_RIGHT
            try:
                for text in self.targets():
                    flags = lowering(way, check_bounds, self.text + text)  # a pass may add ops
                    if (sentence := self._run_target(text, flags, check_bounds)) != _RUNS_RIGHT:
                        break
            except ir.LocatedError as error:  # the analysis rejects some programs that copying accepts
                sentence = f"not run: {error.cause}"
            if sentence.startswith(CONFIRMED):
                return flags, sentence
            outcomes.append((flags, sentence))
        return min(outcomes, key=lambda outcome: (outcome[1].startswith("not run"), outcome[1] == _RUNS_RIGHT))

    def _run_target(self, text: str, flags: list[str], check_bounds: bool) -> str:
        run = compile_and_run(text, self.harness, flags, self._tools, self.reproducer.timeout)
        if check_bounds not in self._controls:
            self._controls[check_bounds] = self._right_run_of_source(check_bounds)
        differences = list(deviations(run, self.harness, self._right))
        return conclusion(self._controls[check_bounds], run, differences) or _RUNS_RIGHT

    def _right_run_of_source(self, check_bounds: bool) -> NativeRun | None:
        for way in Bufferization:
            flags = lowering(way, check_bounds, self._control_text)
            with suppress(ir.LocatedError):
                run = compile_and_run(self._control_text, self._control, flags, self._tools, self.reproducer.timeout)
                if not any(deviations(run, self._control, self._right)):
                    return run
        return None

    @cached_property
    def _tools(self) -> Toolchain:
        return Toolchain.find()

    def targets(self) -> Iterator[str]:
        """Each distinct output of the passes. They run again only when another is asked for."""
        optimizer = self.reproducer.optimizer
        if optimizer is None or not self.reproducer.runs_passes:
            yield self.text
            return
        for number in range(_PASS_RUNS):
            if number == len(self._outputs):
                output = optimizer.transform(parse_for(optimizer, ir.Source(self.text)), self.reproducer.flags)
                kept = (op for op in output.op.body.ops if not is_script(op))
                self._outputs.append(top_level_text(kept) if self.reproducer.has_scripts else str(output))
            if self._outputs[number] not in self._outputs[:number]:
                yield self._outputs[number]
