"""Finds for each linalg op an earlier one that computes the same."""

import math
from collections import defaultdict
from collections.abc import Hashable, Iterator
from itertools import islice
from typing import Literal, TypeAlias

from sliceproof_spec import ir
from sliceproof_spec.smt.logic import identity

from ..kernel.certificate import Opaque, Same, Site
from ..kernel.nests import Hidden, Summary
from ..kernel.proof import Encoder

Kind: TypeAlias = Literal["costly", "elementwise"]
"""Expanding a costly op takes a bound."""
_CANDIDATES = 4
"""How many source ops the solver may try for one target op."""


def kind_of(op: ir.Op) -> Kind | None:
    """`None` unless it is a linalg op that computes something."""
    if op.name in ("vector.contract", "vector.multi_reduction", "linalg.softmax"):
        return "costly"
    if op.name == "vector.reduction" and ir.depends_on_vscale(op):
        return "costly"
    if not (op.name.startswith("linalg.") and (view := ir.Structured.of(op))):
        return None
    outputs = [map.results for map in view.maps[len(view.inputs) :]]
    loops = {frozenset(dim for result in results for dim in ir.inputs_of(result)) for results in outputs}
    if view.reduction_dims or len(loops) > 1 or any(isinstance(x, ir.AffineBinary) for each in outputs for x in each):
        return "costly"
    return "elementwise" if len(op.body.ops) > 1 else None


class Partners:
    def __init__(self) -> None:
        self._by_terms: dict[Hashable, tuple[Site, Hidden]] = {}
        self._by_form: defaultdict[Hashable, list[tuple[Site, Hidden, list[str]]]] = defaultdict(list)

    def note(self, m: Encoder, site: Site) -> None:
        if isinstance(hidden := m.proof.ledger.summaries.get(site), Hidden):
            self._by_terms[_terms_of(hidden.summary)] = site, hidden
            if not m.is_target:
                self._by_form[_size_of(hidden.summary)].append((site, hidden, _payload(m.op)))

    def steps(self, m: Encoder, summary: Summary, taken: set[Site]) -> Iterator[Opaque | Same]:
        """From the likeliest on. Passes mostly keep ops in order, so that is the earliest that is not yet taken."""
        current, payload = m.proof.ledger.summaries, _payload(m.op)
        if not summary.is_wholly_undef:
            site, hidden = self._by_terms.get(_terms_of(summary), ("", None))
            if hidden and current.get(site) is hidden:  # or else it is from a trial that was taken back
                yield Same(site)
            alike = self._by_form[_size_of(summary)] if m.is_target else []
            ranked = sorted(alike, key=lambda each: (each[2] != payload, each[0] in taken))
            fitting = (_same(site, hidden, summary) for site, hidden, _ in ranked if current.get(site) is hidden)
            yield from islice(filter(None, fitting), _CANDIDATES)
        yield Opaque()


def _size_of(summary: Summary) -> Hashable:
    """Ops that differ in this are no partners."""
    return summary.loops.form[-1], summary.loops.folds


def _same(site: Site, hidden: Hidden, summary: Summary) -> Same | None:
    if summary.has_shapes_of(hidden.summary) is not False:
        return Same(site)
    boxes = [each.loops.boxes for each in (summary, hidden.summary)]
    counts = {tuple(map(math.prod, each)) for each in boxes if each}
    return Same(site, is_reshaped=True) if all(boxes) and len(counts) == 1 else None


def _terms_of(summary: Summary) -> Hashable:
    return summary.loops.form, tuple(identity(term) for shape, sample in summary.samples for term in (*shape, *sample))


def _payload(op: ir.Op) -> list[str]:
    return [inner.name for block in op.blocks for inner in block.ops]
