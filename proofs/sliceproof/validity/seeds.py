"""The instances whose numbers are varied: those that the contracts are proved on, and those in the user's files."""

from collections.abc import Hashable, Iterator, Sequence
from dataclasses import dataclass
from functools import lru_cache
from importlib import resources

from sliceproof_spec import ir

from ..extensions.loading import Extensions
from ..passes.reading import read
from .isolation import Meanings
from .templates import Sketch


@dataclass(frozen=True)
class Seed:
    """An op, in a form that pickles."""

    source: ir.Source
    position: int

    @property
    def op(self) -> ir.Op:
        return _ops(self.source)[self.position]


@lru_cache(maxsize=32)
def _ops(source: ir.Source) -> list[ir.Op]:
    return [op for chunk in source.chunks() for op in ir.parse(chunk).op.walk()]


def find_seeds(examples: Sequence[ir.Source], extensions: Extensions) -> list[Seed]:
    """One for each distinct instance. Raises `InputError` if a file is unreadable or invalid."""
    ours = resources.files("sliceproof.contracts").joinpath("ops.mlir").read_text("utf-8")
    named = map(read, dict.fromkeys(extensions.plugged.examples.values()))
    meanings = Meanings(extensions)
    distinct: dict[Hashable, Seed] = {}
    for source in (ir.Source(ours, "ops.mlir"), *named, *examples):
        for seed in _seeds_in(source, meanings):
            sketch = Sketch.of(seed.op)
            body = tuple(op.name for op in seed.op.walk())
            distinct.setdefault((body, sketch.operands, sketch.results, *sketch.attributes.items()), seed)
    return list(distinct.values())


def _seeds_in(source: ir.Source, meanings: Meanings) -> Iterator[Seed]:
    for position, op in enumerate(_ops(source)):
        is_masked = op.parent is not None and op.parent.name == "vector.mask"
        ends_a_region = op.name in ir.TERMINATORS
        if meanings.stands_alone(op) and not (is_masked or ends_a_region):
            yield Seed(source, position)
