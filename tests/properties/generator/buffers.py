"""Steps that add one op on memrefs, or one that crosses between them and tensors."""

from dataclasses import replace

from sliceproof.hunter.grammar import buffers, tensors
from sliceproof.hunter.grammar.builder import Shaped
from tests.properties.generator.builder import WideBuilder, any_layout
from tests.properties.generator.slices import any_window


def alloc(b: WideBuilder) -> None:
    result = b.shaped(b.shape(), kind="memref")
    b.make(result, f"memref.{b.choose(('alloc', 'alloca'))}({tensors.dynamic_sizes(b, result)}) : {result.type}")


def scratch(b: WideBuilder) -> None:
    """A buffer that is lent and freed. After a slip, it and its tensor stay in scope."""
    like = b.shaped((2,), (2,), "memref")
    view = b.make(like, f"memref.alloc() : {like.type}")
    store(b, view)
    lent = lend(b, view)
    b.emit(f"memref.dealloc {view.typed}")
    if not b.slips(2):
        b.scope.memrefs.remove(view)
        b.scope.tensors.remove(lent)


def subview(b: WideBuilder, source: Shaped | None = None, most: int = 2) -> Shaped:
    source = source or b.memref()
    if not source.layout:
        source = b.make(any_layout(source), f"memref.cast {source.typed} to {any_layout(source).type}")
    for _ in range(b.between(1, most)):
        part = any_window(b, source)
        result = any_layout(replace(source, dims=part.piece.dims, shape=part.piece.shape))
        view = b.make(result, f"memref.subview {source}{part} : {source.type} to {result.type}")
    return view


def recast(b: WideBuilder) -> None:
    source = b.memref()
    result = replace(source, dims=b.dims(source.shape), layout="" if b.slips(2) else source.layout)
    b.make(result, f"memref.cast {source.typed} to {result.type}")


def load(b: WideBuilder) -> None:
    if b.may_index(view := b.memref()):
        buffers.load(b, view)


def store(b: WideBuilder, view: Shaped | None = None) -> None:
    if b.may_index(view := view or b.memref()):
        buffers.store(b, view)


def copy(b: WideBuilder) -> None:
    target = b.memref()
    source = b.memref(target.shape)
    b.emit(f"memref.copy {source}, {target} : {source.type} to {target.type}")


def _perhaps_restricted_again(b: WideBuilder, view: Shaped) -> Shaped:
    if b.slips(2):
        b.restricted.discard(view.buffer)
    return view


def lend(b: WideBuilder, view: Shaped | None = None) -> Shaped:
    view = _perhaps_restricted_again(b, view or b.memref())
    return buffers.to_tensor(b, view, buffers.restrict(b, view) + ("" if b.one_in(5) else " writable"))


def materialize(b: WideBuilder) -> None:
    destination = b.tensor() if b.one_in(3) else _perhaps_restricted_again(b, b.memref())
    (tensors if destination.kind == "tensor" else buffers).materialize(b, b.tensor(destination.shape), destination)


STEPS = (load, store, store, lend, lend, lend, materialize, materialize, subview, subview, copy, recast, alloc, scratch)
