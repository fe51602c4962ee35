"""What one run cannot show: the freedom of unknown ops, and what a proof leaves open. The verdicts are model-labelled."""

from tests.conformance.verdicts import known, producers, unknown

REWRITES = [*known.CASES, *unknown.CASES, *producers.CASES]
