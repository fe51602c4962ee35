"""Reasons why a write in one thread of a parallel op does no harm to a read in another."""

from collections.abc import Callable

from sliceproof_spec import ir

from ..analysis import Linear
from ..subsets import Range
from .accesses import Access, Program
from .harmless import buffers_are_distinct
from .places import Place

RaceFree = Callable[[Program, ir.Op, Access, Access], bool]
"""Asked of the parallel op, a read and a write, in that order."""


def loop_has_one_thread(program: Program, loop: ir.Op, read: Access, write: Access) -> bool:
    return loop.name == "scf.forall" and not _variables(program, loop)


def threads_keep_to_their_tiles(program: Program, loop: ir.Op, read: Access, write: Access) -> bool:
    common = (place for place in read.place.lineage() if write.place.is_within(place))
    return loop.name == "scf.forall" and any(_is_tile(program, loop, place) for place in common)


def contested_elements_are_undef(program: Program, loop: ir.Op, read: Access, write: Access) -> bool:
    """What is read only goes back where it was. If another thread writes there, both insert it, which gives `undef`."""
    insertion = program.sole_insertion(read.use) if loop.name == "scf.forall" else None
    if insertion is None or insertion.block.parent is not loop.body.terminator:
        return False
    siblings = (op for op in insertion.block.ops if op.operands[1] is insertion.operands[1])
    return any(write.place.is_within(program.places.written_by(op)) for op in siblings)


def threads_touch_different_parts(program: Program, loop: ir.Op, read: Access, write: Access) -> bool:
    fixed = program.fixed_part(read.place, loop)
    are_apart = fixed is not None and program.places.are_disjoint(fixed, write.place)
    return are_apart or buffers_are_distinct(program, read, write)


RACE_FREE: tuple[RaceFree, ...] = (
    loop_has_one_thread,
    threads_keep_to_their_tiles,
    contested_elements_are_undef,
    threads_touch_different_parts,
)


def _variables(program: Program, loop: ir.Op) -> dict[ir.Value, Linear]:
    """The induction variables that may take several values, with their steps."""
    view, found = ir.Forall.of(loop), {}
    for variable, *extents in zip(view.body.arguments, view.lower, view.upper, view.steps):
        lower, upper, step = map(program.forms.of, extents)
        if not _is_at_most(upper - lower, step):
            found[variable] = step
    return found


def _is_tile(program: Program, loop: ir.Op, place: Place) -> bool:
    """Whether no two threads' instances of the place overlap: each variable moves it by at least its size."""
    slice = place.subset.accessed_hyperrectangular_slice() if place.subset else None
    if not (slice and place.ranges and place.parent) or program.fixed_part(place.parent, loop) is not place.parent:
        return False

    def separates(variable: ir.Value, step: Linear, dim: Range, size: ir.Extent) -> bool:
        factor = dict(dim.offset.terms).get(variable, 0)
        if not factor or dim.step not in (0, 1):
            return False
        if program.varies(dim.offset - Linear.unknown(variable).scaled(factor), loop):
            return False
        distances = (step.scaled(abs(factor)), Linear(abs(factor)))  # a step is at least 1
        return any(_is_at_most(program.forms.of(bound), most) for bound in _upper_bounds(size) for most in distances)

    return all(
        any(separates(variable, step, *pair) for pair in zip(place.ranges, slice.sizes))
        for variable, step in _variables(program, loop).items()
    )


def _upper_bounds(size: ir.Extent) -> list[ir.Extent]:
    """Tiling gives the last tile a smaller size by taking a minimum."""
    op = size.op if isinstance(size, ir.Value) else None
    if op and op.name == "affine.min":
        plain = (result for result in op.attribute("map").results if not isinstance(result, ir.AffineBinary))
        return [result if isinstance(result, int) else op.operands[result.position] for result in plain]
    return [*op.operands] if op and op.name == "arith.minsi" else [size]


def _is_at_most(low: Linear, high: Linear) -> bool:
    difference = (high - low).number
    return difference is not None and difference >= 0
