"""The DMA ops of `memref` and `affine`. A transfer that is waited for at once is a copy."""

import math

from ... import ir
from ...model.embeddings import Addressed, Embedding, Regrouped, Strided, linearize
from ...model.machine import Machine
from ...model.races import is_overwritten
from ...model.values import UNDEF, Memref
from ...smt.logic import Index, Int, Shape, all_of, equal, exists, negate, quotient, remainder, simplify
from .. import shapes
from ..mapping import defined_results
from ..registry import defines


def _element(m: Machine, position: ir.Position) -> tuple[Memref, Index]:
    view = m.memref(position.memref)
    return view, shapes.inside(m, view.shape, defined_results(m, position.map, position.operands))


def _chunks(m: Machine, position: ir.Position, shape: Shape, stride: Int) -> tuple[Memref, Embedding]:
    """From the position on, in row-major order, a chunk starts at every `stride` elements."""
    view, start = _element(m, position)
    chunks = Addressed(linearize(start, view.shape), shape, (stride, 1))
    m.require(chunks.fits(math.prod(view.shape)), "the index is in bounds [access.in_bounds]")
    return view, Regrouped.flat(view.shape).then(chunks)


@defines("memref.dma_start", "affine.dma_start")
def start(m: Machine, op: ir.Op) -> None:
    dma = ir.Dma.of(op)
    (count,) = m.indices([dma.count])
    stride, length = m.indices(dma.striding) or (count, count)
    is_regular = all_of(length >= 1, stride >= length, equal(remainder(count, length), 0)) if dma.striding else True
    m.gap(negate(all_of(count >= 1, is_regular)), "unsupported", "it moves other than whole chunks that are apart")
    shape = (simplify(quotient(count, length)) if dma.striding else 1, length)
    (source, read), (dest, written) = (
        _chunks(m, side, shape, stride if side is dma.strided else length) for side in (dma.source, dma.dest)
    )
    tag, slot = _element(m, dma.tag)
    targets = [place.part(written) for place in dest.places]
    overlap = exists(shape, lambda index: is_overwritten(source.places, read.forward(index), targets, lambda _: True))
    m.require(negate(overlap), "what it reads and what it writes share no cell [dma.apart]")
    held = m.memory.load(source)
    m.write(dest.places, lambda index: held.at(read.forward(index)), written)
    m.write(tag.places, lambda _: UNDEF, Strided.point(tag.shape, slot))


@defines("memref.dma_wait", "affine.dma_wait")
def wait(m: Machine, op: ir.Op) -> None:
    ir.require_started(op)
