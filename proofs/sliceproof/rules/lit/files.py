"""The lit tests of one rule."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import count
from pathlib import Path

from sliceproof_spec import ir

from ...files import write_whole
from ...kernel.solver import Budget
from ...options import Options
from ...report.lit import lit_test, shell_words
from ...results import Result
from ...workers.limits import OutOfTime
from ..rule import Rule
from .programs import program
from .samples import Sampler

_RANKS = (1, 2, 3)
"""Of each group."""


def with_tests(result: Result, rule: Rule, passes: Sequence[str], options: Options) -> Result:
    """For a sound rule. Its `tests` are named by what they test, until `save_tests` gives them paths."""
    applying: list[str] = []
    breaking: dict[int, list[str]] = {n: [] for n, each in enumerate(result.preconditions) if each.needed is not False}
    unknown: list[str] = []
    warnings = []
    try:
        budget = Budget(options.timeout)
        for instance in _instances(rule):
            source, rank = instance.pair.source, "" if instance.rank is None else f"_at_rank_{instance.rank}"
            unknown.append(program(source, f"dynamic{rank}", None))
            sampler = Sampler(instance, budget)
            applying += [program(source, f"applies{rank}", sample) for sample in [sampler.applying()] if sample]
            for number, programs in breaking.items():
                for case, sample in enumerate(sampler.breaking(instance.preconditions[number])):
                    programs.append(program(source, f"breaks{rank}{f'_case_{case + 1}' if case else ''}", sample))
    except OutOfTime:
        warnings.append(f"the search for tests stopped at the timeout of {options.timeout:g} s")
    except ir.LocatedError as error:
        warnings.append(f"the search for tests stopped: {error}")

    parts = {
        "applies": ("The rule applies here.", applying),
        "dynamic": ("Nothing is known here of the numbers that the rule leaves open.", unknown),
    }
    for number, programs in breaking.items():
        name = result.preconditions[number].name
        parts[f"breaks_{number + 1}_{_spelled(name)}"] = (
            f'Only "{name}" fails here, and the rewrite is wrong.',
            programs,
        )
    warnings += [f"no program was found for the test {key}" for key, (_, programs) in parts.items() if not programs]
    run = f"mlir-opt %s {shell_words(['--split-input-file', *passes])}"
    tests = {
        key: lit_test([run], [note], "\n// -----\n\n".join(texts)) for key, (note, texts) in parts.items() if texts
    }
    return replace(result, tests=tests, warnings=[*result.warnings, *warnings])


def _instances(rule: Rule) -> Iterator[Rule]:
    groups = rule.group_count
    yield from (rule.at((rank,) * groups) for rank in _RANKS[: 2 if groups > 2 else None]) if groups else [rule]


def _spelled(words: str) -> str:
    return re.sub(r"[^a-z0-9]+", "_", words.lower())[:60].strip("_")


def save_tests(result: Result, folder: Path, taken: set[str]) -> Result:
    """`taken` has the names of the earlier rules, so that two of one name do not share their files."""
    names = (f"{_spelled(result.function) or 'rule'}{f'_{number}' if number > 1 else ''}" for number in count(1))
    taken.add(name := next(name for name in names if name not in taken))
    tests = {str(folder / f"{name}.{key}.mlir"): text for key, text in result.tests.items()}
    for path, text in tests.items():
        write_whole(Path(path), text)
    return replace(result, tests=tests)
