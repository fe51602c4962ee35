"""Diagnostics in words and as JSON, and the table of what a verifier catches."""

import json
from collections.abc import Sequence
from dataclasses import asdict, replace
from itertools import groupby

from sliceproof_ref.verifier import Diagnostic

from .cases import InvalidProgram


def diagnostic_to_json(diagnostic: Diagnostic) -> str:
    notes = [{**asdict(note.location), "message": note.message} for note in diagnostic.notes]
    fields = {name: getattr(diagnostic, name) for name in ("function", "severity", "label", "message")}
    return json.dumps({**asdict(diagnostic.location), **fields, "notes": notes})


def diagnostic_in_words(diagnostic: Diagnostic) -> list[str]:
    notes = (f"{note.location}: note: {note.message}" for note in diagnostic.notes)
    return [str(replace(diagnostic, notes=())), *notes]


def coverage_table(programs: Sequence[InvalidProgram]) -> list[str]:
    """A row for each rule. It has counts alone if no verifier was tried."""
    was_tried = any(program.caught is not None for program in programs)
    rows = [("rule", "caught", "neighbours accepted") if was_tried else ("rule", "programs", "neighbours")]
    groups = [(label, list(group)) for label, group in groupby(programs, lambda program: program.label)]
    for label, group in [*groups, ("total", list(programs))] if len(groups) > 1 else groups:
        caught = sum(bool(program.caught) for program in group)
        accepted = sum(sum(program.neighbours_accepted or ()) for program in group)
        counts = ((caught, len(group)), (accepted, sum(len(program.neighbours) for program in group)))
        invalid, valid = (f"{part} of {whole}" if was_tried else str(whole) for part, whole in counts)
        rows.append((label, invalid, valid))
    widths = [max(map(len, column)) for column in zip(*rows)]
    return ["  ".join(map(str.ljust, row, widths)).rstrip() for row in rows]
