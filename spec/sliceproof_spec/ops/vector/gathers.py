"""The `vector` ops whose lanes each have a position of their own, along the container's last dimension."""

from collections.abc import Callable
from functools import partial
from itertools import combinations, product

from ... import ir
from ...model.embeddings import linearize
from ...model.machine import Machine, Results
from ...model.theory import signed
from ...model.values import UNDEF, Scalar, Tensor, choose, pick
from ...smt.logic import (
    Bool,
    Index,
    Int,
    Shape,
    all_equal,
    all_of,
    any_of,
    equal,
    exists,
    implies,
    is_static,
    ite,
    negate,
    static,
    within,
)
from ..arith.constants import table_lookup
from ..memref.buffers import require_aligned
from ..unknown import unsupported
from .accesses import assume_unpacked
from .lanes import vector_op
from .masks import lanes_on, mask_around, masked

Access = tuple[Index, Bool, Index]
"""A lane, whether it is on, and its position in the container."""


def _lanes(shape: Shape) -> list[Index]:
    return list(product(*map(range, static(shape))))


def _in_all(shape: Shape, holds: Callable[[Index], Bool]) -> Bool:
    if is_static(shape):
        return all_of(*map(holds, _lanes(shape)))
    return negate(exists(shape, lambda lane: negate(holds(lane))))


def _accesses(m: Machine, op: ir.Op, container: Shape) -> Callable[[Index], Access]:
    """The constraints of any of the four ops; then what each lane does."""
    base, *operands, mask, vector = op.operands
    shape, masks = m.world.lanes(vector.shaped_type), (lanes_on(m, m.tensor(mask)), lanes_on(m, mask_around(m, op)))

    def is_on(lane: Index) -> Bool:
        return all_of(*(is_on_in(lane) for is_on_in in masks))

    start, is_indexed = m.indices(operands[: len(container)]), len(operands) > len(container)
    if not container or (len(shape) > 1 and not is_indexed) or (is_indexed and ir.alignment(op) > 1):
        raise ir.Unsupported(op.location, f"this {op.name} of {vector.type} in {base.type} is not supported")
    if is_indexed:
        step = _steps(m, operands[-1], is_on)
    else:
        view = m.memref(base)
        m.gap(negate(equal(view.strides[-1], 1)), "unsupported", "its last stride is not 1")
        assume_unpacked(m, vector.shaped_type)
        require_aligned(m, view, base.shaped_type.element, start)
        step = partial(_earlier_lanes, is_on)
    if is_indexed and len(container) > 1 and not m.is_target:
        m.world.assume("no vector.gather or scatter of the source leaves its row")

    def position(lane: Index) -> Index:
        return (*start[:-1], start[-1] + step(lane))

    fits = _in_all(shape, lambda lane: implies(is_on(lane), within(position(lane), container)))
    m.require(fits, "the index is in bounds [access.in_bounds]")
    return lambda lane: (lane, is_on(lane), position(lane))


def _earlier_lanes(is_on: Callable[[Index], Bool], lane: Index) -> Int:
    """How many of them are on."""
    return sum(ite(is_on(earlier), 1, 0) for earlier in _lanes(lane))


def _steps(m: Machine, name: ir.Value, is_on: Callable[[Index], Bool]) -> Callable[[Index], Int]:
    if name.shaped_type.element.kind == "opaque" or name.shaped_type.element.name.startswith("ui"):
        raise ir.Unsupported(m.op.location, f"{m.op.name} by {name.type} is not supported")
    steps = m.tensor(name)
    known = _in_all(steps.shape, lambda lane: implies(is_on(lane), steps.at(lane).defined))
    m.require(known, "its conditions, indices, sizes and bounds are defined [operand.defined]")
    return lambda lane: 0 if steps.at(lane) is UNDEF else signed(steps.at(lane).term)


@vector_op("vector.gather", "vector.expandload")
def gather(m: Machine, op: ir.Op) -> Results:
    if op.name == "vector.expandload" and ir.depends_on_vscale(op):
        return unsupported(m, op)
    held, passthru = m.observe(op.operands[0]).tensor, m.tensor(op.operands[-1])
    around = mask_around(m, op)

    def read(lane: Index, on: Bool, position: Index) -> Scalar:
        other = masked(around, lane, lambda: passthru.at(lane), lambda: UNDEF)
        return choose(on, lambda: held.at(position), lambda: other)

    access = _accesses(m, op, held.shape)
    if ir.depends_on_vscale(op):
        return Tensor.of(passthru.shape, lambda lane: read(*access(lane)))
    lanes = [read(*access(lane)) for lane in _lanes(passthru.shape)]
    return Tensor.of(passthru.shape, lambda lane: table_lookup(linearize(lane, passthru.shape), lanes))


@vector_op("vector.scatter", "vector.compressstore")
def scatter(m: Machine, op: ir.Op) -> Results:
    if ir.depends_on_vscale(op):
        return unsupported(m, op)
    dest, vector = m.observe(op.operands[0]), m.tensor(op.operands[-1])
    accesses = list(map(_accesses(m, op, dest.tensor.shape), _lanes(vector.shape)))
    if op.name == "vector.scatter":
        clashes = (all_of(on, also, all_equal(p, q)) for (_, on, p), (_, also, q) in combinations(accesses, 2))
        m.require(negate(any_of(*clashes)), "no two lanes that are on have one position [scatter.distinct]")
    for place in dest.places if dest.view else dest.tensor.writable_places:
        m.gap(all_of(place.when, negate(place.cells.injective)), "unsupported", "it writes a view with stride 0")

    def hits(index: Index) -> list[Bool]:
        return [all_of(on, all_equal(position, index)) for _, on, position in accesses]

    def result(index: Index) -> Scalar:
        element = dest.tensor.at(index)
        for hit, (lane, _, _) in zip(hits(index), accesses):
            element = pick(hit, vector.at(lane), element)
        return element

    if dest.view is None:
        return m.update(dest.tensor, result, reaches=lambda index: any_of(*hits(index)))
    m.write(dest.places, result, reaches=lambda index: any_of(*hits(index)))
    return None
