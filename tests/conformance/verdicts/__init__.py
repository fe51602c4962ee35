"""What one run cannot show: the freedom of unknown ops, and what a proof leaves open. The verdicts are model-labelled."""

from tests.conformance.verdicts import (
    attributes,
    callers,
    choices,
    handouts,
    known,
    lowering,
    margins,
    pairs,
    producers,
    runs,
    scalable,
    unknown,
)

_TABLES = attributes, callers, choices, handouts, known, lowering, margins, pairs, unknown, producers, runs, scalable
REWRITES = [case for table in _TABLES for case in table.CASES]
