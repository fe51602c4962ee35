"""Memrefs, and the ops between them and tensors."""

from .builder import Builder, Shape, Shaped
from .scalars import element, index, position


def memref(b: Builder, shape: Shape) -> Shaped:
    fitting = [each for each in b.scope.memrefs if each.shape == shape]
    if fitting and b.happens(0.6):
        return b.recent(fitting)
    is_view = len(shape) == 1 and b.chance("subview", 0.12)
    return _subview(b, shape) if is_view else b.shaped_argument(b.shaped(shape, kind="memref"))


def _subview(b: Builder, shape: Shape) -> Shaped:
    whole = memref(b, (shape[0] + 1,))
    view = Shaped("memref", b.element, shape, shape, ", strided<[1], offset: ?>", whole.buffer)
    geometry = f"[{index(b, b.between(0, 1))}] [{shape[0]}] [1]"
    return b.make(view, f"memref.subview {whole}{geometry} : {whole.type} to {view.type}")


def restrict(b: Builder, view: Shaped) -> str:
    """A second `restrict` on a buffer would make the program invalid."""
    if view.buffer in b.restricted or b.chance("no restrict", 0.08):
        return ""
    b.restricted.add(view.buffer)
    return " restrict"


def lend(b: Builder, shape: Shape) -> Shaped:
    view = memref(b, shape)
    if view.buffer in b.restricted and not b.chance("second loan", 0.1):
        view = b.shaped_argument(b.shaped(shape, kind="memref"))
    return to_tensor(b, view, restrict(b, view) + " writable" * (not b.chance("read-only", 0.1)))


def to_tensor(b: Builder, view: Shaped, keywords: str = "") -> Shaped:
    like = b.shaped(view.shape, view.dims)
    return b.make(like, f"bufferization.to_tensor {view}{keywords} : {view.type} to {like.type}")


def materialize(b: Builder, tensor: Shaped, view: Shaped) -> None:
    operands = f"{tensor} in{restrict(b, view)} writable {view}"
    b.emit(f"bufferization.materialize_in_destination {operands} : ({tensor.type}, {view.type}) -> ()")


def load(b: Builder, view: Shaped) -> None:
    b.scope.elements.append(b.define("x", f"memref.load {position(b, view)} : {view.type}"))


def store(b: Builder, view: Shaped) -> None:
    b.emit(f"memref.store {element(b)}, {position(b, view)} : {view.type}")


def fill(b: Builder, view: Shaped) -> None:
    b.emit(f"linalg.fill ins({element(b)} : {b.element}) outs({view.typed})")
