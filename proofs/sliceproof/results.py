"""What the checker answers."""

from collections.abc import Iterable
from dataclasses import dataclass, field, replace
from enum import StrEnum
from typing import Any, Literal


class Verdict(StrEnum):
    """In order of precedence: several verdicts combine to the first of them."""

    REFUTED = "refuted"
    ERROR = "error"
    UNSUPPORTED = "unsupported"
    UNKNOWN = "unknown"
    VACUOUS = "vacuous"
    BOUNDED = "bounded"
    PROVED = "proved"
    UNCHANGED = "unchanged"
    SKIPPED = "skipped"

    @property
    def exit_status(self) -> int:
        return {"proved": 0, "unchanged": 0, "skipped": 0, "refuted": 1, "error": 2}.get(self.value, 3)


def worst(verdicts: Iterable[Verdict]) -> Verdict:
    return min(verdicts, key=list(Verdict).index, default=Verdict.UNCHANGED)


@dataclass(frozen=True, kw_only=True)
class Counterexample:
    """An input on which the interpreter saw the target go wrong. Values are in their JSON forms."""

    inputs: list[Any]
    names: list[str]
    """The SSA name of each input."""
    globals: dict[str, Any] = field(default_factory=dict)
    """What each mutable global holds at the call, by `@name`."""
    vscale: int | None = None
    """`None` unless a program depends on it."""
    markers: list[str] = field(default_factory=list)
    """The attributes without a prefix that the program which was checked has shown to be no op's own."""
    unknown: list[dict[str, Any]]
    """What each unknown op was given and what it returned."""
    check: str
    """ub, effects, shape, definedness, value, memory, aliasing, escape, alignment or ownership."""
    op: str
    """The target's op at fault."""
    location: str
    source: dict[str, Any]
    """How the source's run ended, in the form that `run` returns."""
    target: dict[str, Any]


@dataclass(frozen=True, kw_only=True)
class Precondition:
    """What becomes of a sound rule without one of its preconditions."""

    name: str
    """The assert's message."""
    line: int
    needed: bool | None
    """`None` if that could not be decided."""
    reason: str
    counterexample: Counterexample | None


@dataclass(frozen=True, kw_only=True)
class Inferred:
    """Conditions under which a refuted rule is sound, and which admit more than degenerate inputs."""

    conditions: list[str]
    mlir: list[str]
    """The lines to put in front of the `return` of `@src`."""
    verdict: Verdict
    """The rule's verdict with those lines."""
    weakest: bool | None = None
    """Whether all sizes and scalars that they exclude, degenerate ones aside, make the rule wrong for some contents.

    `None` if that could not be decided.
    """
    excluded: dict[str, str] | None = None
    """If they are not the weakest: sizes and scalars that they exclude, and for which the rule is proved."""


@dataclass(frozen=True)
class Listing:
    text: str
    file: str = ""
    line: int = 0
    """Zero for text that we printed, and that is in no file."""


@dataclass(frozen=True, kw_only=True)
class Result:
    """The verdict on one function or rule."""

    verdict: Verdict
    reason: str
    file: str = ""
    function: str = ""
    line: int = 0
    using: str | None = None
    """For `check`, whose passes were asked for: `reference`, `upstream`, a program, or a Python function."""
    passes: str | None = None
    """Where they differ from result to result: the flags of the RUN line, or the pass between two dumps."""
    seconds: float = 0.0
    assumptions: list[str] = field(default_factory=list)
    warnings: list[str] = field(default_factory=list)
    bounds: dict[str, int] = field(default_factory=dict)
    """For `bounded` and `unknown`: the `max_trips`, `max_size` and `max_rank` up to which the search was complete."""
    ranks: int | Literal["all"] | None = None
    """For a rule or a contract: `all` if it is proved for every rank; else the highest rank in what was decided."""
    groups: dict[str, list[str | int]] | None = None
    """For a rule for every rank: each argument's and result's dimensions. A letter is a group, and 1 a single one."""
    instance: str | None = None
    """For a rule for every rank that is refuted: its text at the rank of the counterexample."""
    culprit: str | None = None
    """The pass or the rewrite at fault."""
    counterexample: Counterexample | None = None
    preconditions: list[Precondition] = field(default_factory=list)
    inferred: Inferred | None = None
    tests: dict[str, str] = field(default_factory=dict)
    """For `prove` with `tests`: the text of each file that was written, by its path. JSON has the paths alone."""
    certificate: dict[str, Any] | None = None
    """For `proved` by `compare`: what the kernel checked. It is plain data, which JSON reports leave out."""
    confirmed: bool | None = None
    """With `Options.confirm`, for `proved`: whether the second solver has answered every obligation as Z3 did."""
    native: str | None = None
    """What running a refutation as machine code showed. It starts with `confirmed`, `not confirmed` or `not run`."""
    reproducer: str | None = None
    """The path of the lit test that was written for a refutation."""
    listings: tuple[Listing, Listing] | None = None
    """The text of the two functions, with `Options.listings`."""
    is_misuse: bool = False
    """For `error`: the fault is in how the run was asked for, and not in its input, so no baseline excuses it."""

    def warned(self, warning: str) -> "Result":
        """A copy with one more warning."""
        return replace(self, warnings=[*self.warnings, warning])
