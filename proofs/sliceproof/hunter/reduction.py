"""Shrinks a program for as long as the passes go wrong on it in the same way."""

import time
from collections.abc import Iterator
from dataclasses import replace
from itertools import islice

from sliceproof_spec import ir

from ..native.excerpt import top_level_text
from .simplifications import simplifications, size
from .trials import Quarry, Trial

_AT_ONCE = 6
_MOST_CPU_SECONDS = 30
_SECONDS_EACH = 2.0
"""A refutation comes quickly, so a longer search would mostly be spent on proofs."""


def reduce(quarry: Quarry, start: Trial) -> list[Trial]:
    """Ever smaller programs, from `start` on. No single simplification of the last one fails, unless time ran out."""
    trail, deadline = [start], time.process_time() + _MOST_CPU_SECONDS
    quarry = replace(quarry, options=replace(quarry.options, timeout=min(quarry.options.timeout, _SECONDS_EACH)))
    tried, skipped = set[str](), 0
    # Going on from the last success, and not from the top, spares trying again what has just failed.
    while found := _smaller(quarry, trail[-1], skipped, tried, deadline):
        skipped, smaller = found
        trail.append(smaller)
    return trail


def _candidates(trial: Trial, skipped: int, tried: set[str]) -> Iterator[tuple[int, ir.Source]]:
    source, offered = trial.source.source, set(tried)
    limit = size(top_level_text(trial.source.op.body.ops))
    for following, simpler in simplifications(source.text, skipped):
        if simpler not in offered and size(simpler) < limit:
            offered.add(simpler)
            yield following, ir.Source(simpler, source.name)


def _smaller(quarry: Quarry, trial: Trial, skipped: int, tried: set[str], deadline: float) -> tuple[int, Trial] | None:
    candidates = _candidates(trial, skipped, tried)
    while some := list(islice(candidates, _AT_ONCE)):
        for (following, source), output in zip(some, quarry.outputs([source for _, source in some])):
            if time.process_time() > deadline:
                return None
            tried.add(source.text)
            if (attempt := quarry.attempt(source, output)).symptom == trial.symptom:
                return following, attempt
    return None
