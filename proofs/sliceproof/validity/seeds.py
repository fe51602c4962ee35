"""The instances whose numbers are varied: those that the contracts are proved on, and those in the user's files."""

from collections.abc import Hashable, Iterator, Sequence
from dataclasses import dataclass
from functools import lru_cache
from importlib import resources

from sliceproof_spec import ir

from ..extensions.loading import Extensions
from ..passes.reading import read
from .isolation import Meanings
from .templates import Sketch, Template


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
    """Instances that differ only in their numbers count once. Raises `InputError` for a bad file."""
    meanings = Meanings(extensions)
    seeds = list(_seeds_in(_ours("ops.mlir"), meanings))
    names = {seed.op.name for seed in seeds}
    seeds += (seed for seed in _seeds_in(_ours("bufferizable.mlir"), meanings) if seed.op.name not in names)
    for name, file in extensions.plugged.examples.items():
        seeds += (seed for seed in _seeds_in(read(file), meanings) if seed.op.name == name)
    seeds += (seed for source in examples for seed in _seeds_in(source, meanings))
    distinct: dict[Hashable, Seed] = {}
    for seed in seeds:
        sketch, body = Template(Sketch.of(seed.op)).holed, tuple(op.name for op in seed.op.walk())
        distinct.setdefault((body, sketch.operands, sketch.results, *sketch.attributes.items()), seed)
    return list(distinct.values())


def _ours(name: str) -> ir.Source:
    return ir.Source(resources.files("sliceproof.contracts").joinpath(name).read_text("utf-8"), name)


def _seeds_in(source: ir.Source, meanings: Meanings) -> Iterator[Seed]:
    for position, op in enumerate(_ops(source)):
        is_masked = op.parent is not None and op.parent.name == "vector.mask"
        if meanings.stands_alone(op) and not is_masked:
            yield Seed(source, position)
