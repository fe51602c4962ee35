"""The sources of programs. Each gives a program by its number, so that any machine can make any part."""

from dataclasses import dataclass
from typing import TypeAlias

from sliceproof_spec import ir

from .choices import Choices
from .enumeration import count_programs, program_at
from .grammar import Focus, generate, schedule
from .mutation import mutate


@dataclass(frozen=True)
class RandomPrograms:
    seed: int
    focus: Focus
    count = None

    def program(self, number: int) -> ir.Source:
        text = generate(Choices(f"{self.seed}/{number}"), self.focus).text
        return ir.Source(text, f"seed{self.seed}-{number}.mlir")


@dataclass(frozen=True)
class Schedules:
    """Tiled ops, and now and then a whole one, for a pass that tiles."""

    seed: int
    count = None

    def program(self, number: int) -> ir.Source:
        tiled = schedule(choices := Choices(f"{self.seed}/{number}"))
        return ir.Source((tiled.whole if choices.happens(0.25) else tiled).text, f"schedule{self.seed}-{number}.mlir")


@dataclass(frozen=True)
class AllPrograms:
    most_ops: int

    @property
    def count(self) -> int:
        return count_programs(self.most_ops)

    def program(self, number: int) -> ir.Source:
        return ir.Source(program_at(number), f"exhaustive-{number}.mlir")


@dataclass(frozen=True)
class Mutants:
    """The user's programs as they are, and then mutants of each in turn."""

    seed: int
    originals: tuple[str, ...]
    count = None

    def program(self, number: int) -> ir.Source:
        text = self.originals[number % len(self.originals)]
        if number >= len(self.originals):
            text = mutate(text, Choices(f"{self.seed}/{number}"))
        return ir.Source(text, f"mutant{self.seed}-{number}.mlir")


Corpus: TypeAlias = RandomPrograms | Schedules | AllPrograms | Mutants
