"""What one run cannot show: the freedom of unknown ops, and what a proof leaves open. The verdicts are model-labelled."""

from tests.conformance.verdicts import attributes, callers, choices, known, lowering, producers, unknown

REWRITES = [
    *attributes.CASES,
    *callers.CASES,
    *choices.CASES,
    *known.CASES,
    *unknown.CASES,
    *producers.CASES,
    *lowering.CASES,
]
