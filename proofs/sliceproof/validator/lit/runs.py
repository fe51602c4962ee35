"""What a pipe of commands asks of `mlir-opt`: its passes, without anything that writes a file or loads code."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field
from itertools import takewhile
from pathlib import Path, PurePosixPath

from ...passes.flags import PIPE, SCRIPTS, is_pipeline
from .scripts import Command, Unusable

_OPTIMIZER = re.compile(r".*[-_]opt(-\d+)?(\.exe)?\}?")
_NOT_A_PASS = re.compile(
    r"o|mlir-.*|verify-(each|diagnostics|roundtrip)|allow-unregistered-dialect|split-input-file|output-split-marker"
    r"|emit-bytecode.*|elide-resource-data-from-bytecode|debug|debug-only|stats|dump-pass-pipeline|remarks?-.*"
    r"|h|help.*|version|show-dialects|list-passes"
)
_NAMES_A_FILE = re.compile(
    r"(^|[-_])(files?|filename|dir|directory|folder|paths?|plugins?|reproducer|dump|toolkit|libs?|cmd)([-_]|$)"
    r"|(^|-)(load|output|to)$"
)
_OPTION = re.compile(r"(?<![\w-])([\w-]+)\s*=")
_RUNS_TOOLS = "gpu-module-to-binary"
_SUBSTITUTION = re.compile(r"%[%sSp]")


@dataclass(frozen=True)
class Run:
    flags: tuple[str, ...]
    """As written, with `%s` and its kin, so that they read the same in every checkout."""
    is_split: bool
    verifies_diagnostics: bool
    programs: tuple[str, ...] = field(compare=False)

    def flags_for(self, test: Path) -> tuple[str, ...]:
        values = {"%%": "%", "%s": str(test), "%S": str(test.parent), "%p": str(test.parent)}
        return tuple(_SUBSTITUTION.sub(lambda found: values[found[0]], flag) for flag in self.flags)


def run_of(pipe: Sequence[Command]) -> Run | None:
    """`None` for a FileCheck that stands by itself."""
    names = [PurePosixPath(command.words[0]).name for command in pipe]
    if names[0] == "not" and any(map(_OPTIMIZER.fullmatch, pipe[0].words[1:3])):
        raise Unusable("it expects the program to fail")
    if "FileCheck" in pipe[0].words[:2] and len(pipe) == 1:
        return None
    is_fed = pipe[0].words == ["cat", "%s"]
    count = len(list(takewhile(_OPTIMIZER.fullmatch, names[is_fed:])))
    commands, rest = pipe[is_fed : is_fed + count], pipe[is_fed + count :]
    if not commands or any(_OPTIMIZER.fullmatch(word) for command in rest for word in command.words[:2]):
        raise Unusable(f"it runs {(rest or pipe)[0].words[0]}, which is not an mlir-opt-like program")
    stages = [_Stage(command, reads_test=not number and not is_fed) for number, command in enumerate(commands)]
    runs = [stage.passes for stage in stages if stage.passes]
    if not runs:
        raise Unusable("it runs no pass")
    between = [PIPE] if any(is_pipeline(flag) for run in runs for flag in run) else []
    flags = [flag for run in runs for flag in (*between, *run)][len(between) :]
    verifies = any("verify-diagnostics" in stage.names for stage in stages)
    return Run(tuple(flags), stages[0].is_split, verifies, tuple(names[is_fed : is_fed + count]))


class _Stage:
    """One `mlir-opt` of a pipe."""

    def __init__(self, command: Command, reads_test: bool) -> None:
        self.passes: list[str] = []
        self.names: set[str] = set()
        self.is_split = False
        inputs = [command.stdin] if command.stdin else []
        for word in _with_values_joined(command.words[1:]):
            if word.startswith("-") and word.strip("-"):
                self._take(word)
            elif word.strip("-"):
                inputs.append(word)
        if inputs != ["%s"] * reads_test:
            other = next((name for name in inputs if name != "%s"), None)
            raise Unusable(f"it reads {other}, and not the test" if other else "it does not read the test just once")

    def _take(self, flag: str) -> None:
        name, _, value = flag.lstrip("-").partition("=")
        self.names.add(name)
        if name == "split-input-file":
            if value not in ("", "// -----"):
                raise Unusable(f"it splits the file at {value}")
            self.is_split = True
        if name == "run-reproducer":
            raise Unusable("it takes its passes from a reproducer")
        names_a_file = bool(value and _NAMES_A_FILE.search(name))
        if _NOT_A_PASS.fullmatch(name) or (names_a_file and not _OPTION.match(value)):
            return
        rest = SCRIPTS.sub("", flag)
        options = _OPTION.findall(rest.partition("=")[2])
        has_path = names_a_file or "/" in rest or "%" in rest or any(map(_NAMES_A_FILE.search, options))
        if has_path or _RUNS_TOOLS in rest:
            raise Unusable(f"{flag} may write a file or run a program, or needs lit to fill it in")
        if "%" in _SUBSTITUTION.sub("", flag):
            raise Unusable(f"{flag} needs lit to fill it in")
        self.passes.append(flag)


def _with_values_joined(words: Sequence[str]) -> list[str]:
    """`-o x` becomes `-o=x`. A pass takes its options only after `=`."""
    joined: list[str] = []
    for word in words:
        last = joined[-1] if joined else ""
        name = last.lstrip("-") if last.startswith("-") and "=" not in last else ""
        may_take_value = name == "pass-pipeline" or _NOT_A_PASS.fullmatch(name) or _NAMES_A_FILE.search(name)
        if name == "o" or (may_take_value and word != "%s" and not word.startswith("-")):
            joined[-1] += f"={word}"
        else:
            joined.append(word)
    return joined
