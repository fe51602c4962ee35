"""Diagnostics in words and as JSON."""

import json
from dataclasses import asdict, replace

from sliceproof_ref.verifier import Diagnostic


def diagnostic_to_json(diagnostic: Diagnostic) -> str:
    notes = [{**asdict(note.location), "message": note.message} for note in diagnostic.notes]
    fields = {name: getattr(diagnostic, name) for name in ("function", "severity", "label", "message")}
    return json.dumps({**asdict(diagnostic.location), **fields, "notes": notes})


def diagnostic_in_words(diagnostic: Diagnostic) -> list[str]:
    notes = (f"{note.location}: note: {note.message}" for note in diagnostic.notes)
    return [str(replace(diagnostic, notes=())), *notes]
