"""Explanations in words and as JSON."""

import json
from dataclasses import asdict

from ..errors import verdict_of
from .findings import Explanation, Leftover, Totals

_NOUNS = {"empties": "empty tensor", "allocations": "allocation", "copies": "copy"}


def explanation_to_json(explanation: Explanation) -> str:
    before, after, error = explanation.before, explanation.after, explanation.error
    fields = {
        "function": explanation.function,
        "before": before and asdict(before),
        "after": after and asdict(after),
        "leftovers": list(map(_leftover_fields, explanation.leftovers)),
        "error": error and {**asdict(error.location), "verdict": verdict_of(error).value, "reason": error.cause},
    }
    return json.dumps(asdict(explanation.location) | fields)


def _leftover_fields(leftover: Leftover) -> dict[str, object]:
    fields = asdict(leftover)
    return {**fields.pop("location"), **fields}


def explanation_in_words(explanation: Explanation) -> list[str]:
    lines = []
    if explanation.function:
        lines = [
            f"{explanation.location.file}:{explanation.location.line}: {explanation.function}",
            f"  before elimination  {_totals(explanation.before)}",
            f"  after elimination   {_totals(explanation.after)}",
        ]
    for each in explanation.leftovers:
        counts = [_counted(getattr(each, kind), kind) for kind in ("allocations", "copies") if getattr(each, kind)]
        lines.append(f"  line {each.location.line}: {each.op}: {', '.join(counts) or 'no buffer of its own'}")
        lines += [f"    {reason}" for reason in each.reasons]
    if error := explanation.error:
        lines.append(f"{error.location}: {verdict_of(error)}: {error.cause}")
    return lines


def _totals(totals: Totals | None) -> str:
    if totals is None:
        return "does not bufferize"
    return ", ".join(_counted(count, kind) for kind, count in asdict(totals).items())


def _counted(count: int, kind: str) -> str:
    plural = "empty tensors" if kind == "empties" else kind
    return f"{count} {_NOUNS[kind] if count == 1 else plural}"
