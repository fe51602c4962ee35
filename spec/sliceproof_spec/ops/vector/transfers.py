"""`vector.transfer_read` and `transfer_write`."""

from collections.abc import Callable

from ... import ir
from ...model.embeddings import Strided
from ...model.machine import Machine, Results
from ...model.values import Scalar, Tensor, choose, pick
from ...smt.logic import Bool, Index, Shape, all_of, exists, negate, within
from ..registry import defines
from ..unknown import unsupported
from .accesses import assume_unpacked
from .masks import lanes_on, mask_around


def _mask(m: Machine, view: ir.Transfer) -> Tensor | None:
    around = mask_around(m, view.op)
    if around and view.mask:
        raise ir.Unsupported(view.op.location, f"{view.op.name} with two masks")
    return m.tensor(view.mask) if view.mask else around


def transferred(m: Machine, view: ir.Transfer, container: Shape) -> tuple[Strided, Callable[[Index], Bool]]:
    """The constraints of a transfer; then its chunk of the container, and which indices of the chunk it accesses."""
    start, sizes = m.indices(view.indices), view.extents(m.world.lanes(view.vector.shaped_type))
    chunk = Strided(container, start, sizes, (1,) * len(start), view.moving_dims)
    fixed = (within((start[dim],), (container[dim],)) for dim in range(len(start)) if dim not in chunk.kept)
    m.require(all_of(*fixed), "the dimensions that the vector does not run along are in bounds [transfer.fixed_dims]")

    if ir.is_memref(view.container.type):
        assume_unpacked(m, view.vector.shaped_type)
    mask = _mask(m, view)
    is_on = lanes_on(m, mask)

    def is_allowed(index: Index) -> Bool:
        position = chunk.forward(index)
        promised = (position[dim] < container[dim] for dim in chunk.kept if dim not in view.clipped_dims)
        return all_of(*(position[dim] >= 0 for dim in chunk.kept), *promised)

    if mask:
        allowed = negate(exists(chunk.shape, lambda index: all_of(is_on(index), negate(is_allowed(index)))))
    else:
        allowed = all_of(is_allowed((0,) * len(chunk.shape)), is_allowed(tuple(size - 1 for size in chunk.shape)))
    m.require(allowed, "no lane is before the start, or past an end that it promises to keep [transfer.lanes]")

    def is_accessed(index: Index) -> Bool:
        return all_of(is_on(index), *(chunk.forward(index)[dim] < container[dim] for dim in view.clipped_dims))

    return chunk, is_accessed


@defines("vector.transfer_read")
def transfer_read(m: Machine, op: ir.Op) -> Results:
    if not (view := ir.Transfer.of_any_size(op)):
        return unsupported(m, op)
    assert view.padding
    source, padding = m.observe(view.container).tensor, m.scalar(view.padding)
    chunk, is_accessed = transferred(m, view, source.shape)
    masking = ir.Masking.of(op)
    passthru = m.tensor(masking.passthru) if masking and masking.passthru else None
    is_on = lanes_on(m, passthru and _mask(m, view))

    def result(lane: Index) -> Scalar:
        index = tuple(lane[view.dims.index(dim)] for dim in chunk.kept)
        other = pick(is_on(index), padding, passthru.at(lane)) if passthru else padding
        return choose(is_accessed(index), lambda: source.at(chunk.forward(index)), lambda: other)

    return Tensor.of(m.world.lanes(op.result.shaped_type), result)


@defines("vector.transfer_write")
def transfer_write(m: Machine, op: ir.Op) -> Results:
    if not (view := ir.Transfer.of_any_size(op)):
        return unsupported(m, op)
    vector, dest = m.tensor(view.vector), m.observe(view.container)
    chunk, is_accessed = transferred(m, view, dest.tensor.shape)
    for place in dest.places if dest.view else dest.tensor.writable_places:
        m.gap(all_of(place.when, negate(place.cells.injective)), "unsupported", "it writes a view with stride 0")

    def stored(index: Index) -> Scalar:
        along = dict(zip(chunk.kept, index))
        return vector.at(tuple(along[dim] for dim in view.dims if dim is not None))

    def result(index: Index) -> Scalar:
        found, position, _ = chunk.backward(index)
        written = found is not False and all_of(found, is_accessed(position))
        return choose(written, lambda: stored(position), lambda: dest.tensor.at(index))

    if dest.view is None:
        return m.update(dest.tensor, result, chunk, is_accessed)
    m.write(dest.places, stored, chunk, is_accessed)
    return None
