"""Steps that add one op on memrefs, or one that crosses between them and tensors."""

from dataclasses import replace

from tests.properties.generator.builder import Builder, Shaped
from tests.properties.generator.slices import any_window


def alloc(b: Builder) -> None:
    shape = b.shape()
    result = Shaped("memref", b.element, b.dims(shape), shape, buffer=b.fresh())
    b.define(result, f"memref.{b.pick(('alloc', 'alloca'))}({b.sizes(result)}) : {result.type}")


def scratch(b: Builder) -> None:
    """A buffer that is lent and freed. Its tensor stays in scope, and so may the buffer."""
    result = Shaped("memref", b.element, (2,), (2,), buffer=b.fresh())
    view = b.define(result, f"memref.alloc() : {result.type}")
    store(b, view)
    lend(b, view)
    b.line(f"memref.dealloc {view.typed}")
    if not b.slips(2):
        b.values.remove(view)
        b.values.pop()


def subview(b: Builder) -> None:
    source = b.memref()
    if not source.strided:
        strided = replace(source, strided=True)
        source = b.define(strided, f"memref.cast {source.typed} to {strided.type}")
    for _ in range(b.between(1, 2)):
        part = any_window(b, source)
        result = replace(source, dims=part.dims, shape=part.shape)
        b.define(result, f"memref.subview {source}{part.text} : {source.type} to {result.type}")


def cast(b: Builder) -> None:
    source = b.memref()
    result = replace(source, dims=b.dims(source.shape), strided=source.strided and not b.slips(2))
    b.define(result, f"memref.cast {source.typed} to {result.type}")


def load(b: Builder) -> None:
    view = b.memref()
    if all(view.shape) or b.slips(2):
        b.scalars.append(b.let(f"memref.load {view}[{b.position(view)}] : {view.type}"))


def store(b: Builder, view: Shaped | None = None) -> None:
    view = view or b.memref()
    if all(view.shape) or b.slips(2):
        b.line(f"memref.store {b.scalar()}, {view}[{b.position(view)}] : {view.type}")


def copy(b: Builder) -> None:
    target = b.memref()
    source = b.memref(target.shape)
    b.line(f"memref.copy {source}, {target} : {source.type} to {target.type}")


def _restrict(b: Builder, view: Shaped) -> str:
    if (view.buffer in b.restricted and not b.slips(2)) or b.chance(6):
        return ""
    b.restricted.add(view.buffer)
    return "restrict "


def lend(b: Builder, view: Shaped | None = None) -> Shaped:
    view = view or b.memref()
    result = b.tensor_type(view.shape, view.dims)
    flags = _restrict(b, view) + ("" if b.chance(5) else "writable ")
    return b.define(result, f"bufferization.to_tensor {view} {flags}: {view.type} to {result.type}")


def materialize(b: Builder, source: Shaped | None = None, destination: Shaped | None = None) -> Shaped:
    destination = destination or (b.tensor() if b.chance(3) else b.memref())
    source = source or b.tensor(destination.shape)
    op, types = f"bufferization.materialize_in_destination {source} in", f"({source.type}, {destination.type})"
    if destination.kind == "tensor":
        return b.define(destination, f"{op} {destination} : {types} -> {destination.type}")
    b.line(f"{op} {_restrict(b, destination)}writable {destination} : {types} -> ()")
    return destination


STEPS = (load, store, store, lend, lend, lend, materialize, materialize, subview, subview, copy, cast, alloc, scratch)
