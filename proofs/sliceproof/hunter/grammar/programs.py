"""Whole programs: chains of updates, the insertions that end them, and the ops that stand between."""

from collections.abc import Callable, Sequence
from enum import Enum, auto
from functools import partial

from ..choices import Choices
from . import buffers, regions, tensors
from .builder import Builder, Program, Shape, Shaped, Update
from .scalars import condition, dimension
from .windows import Window, extract_slice, insert_slice, larger, smaller, window

Touch = Callable[[Builder, Shaped], object]


class Focus(Enum):
    """What programs are mostly made of, so that a pass finds something to do in them."""

    INSERTIONS = auto()
    ELEMENTWISE = auto()
    TILE_LOOPS = auto()
    ANY = auto()


def focus_for(flags: Sequence[str]) -> Focus:
    words = {"linalg-eliminate": Focus.ELEMENTWISE, "eliminate": Focus.INSERTIONS, "hoist": Focus.TILE_LOOPS}
    return next((focus for flag in flags for word, focus in words.items() if word in flag), Focus.ANY)


def generate(choices: Choices, focus: Focus) -> Program:
    b = Builder(choices)
    shape: Shape = b.pick({(2,): 5, (3,): 1, (4,): 2, (2, 2): 4, (1, 2): 1, (): 0.2})
    statements: dict[Focus, dict[Callable[[Builder, Shape], object], float]] = {
        Focus.INSERTIONS: {_insertion: 1.0},
        Focus.ELEMENTWISE: {lambda b, shape: _anchored(b, shape, shape, tensors.elementwise): 1.0},
        Focus.TILE_LOOPS: {_tile_loop: 1.0},
        Focus.ANY: {_insertion: 1, _tile_loop: 1, _competing_updates: 6},
    }
    for _ in range(b.choose((1, 2, 2))):
        if b.is_short:
            b.pick(statements[focus])(b, shape)
            _bystanders(b, 0.5)
    made = [(tensor.name, tensor.type) for tensor in b.scope.tensors if tensor.name.startswith("%t")]
    made = [result for result in made if result[0] not in {empty.name for empty in b.scope.empties}]
    made += [(name, b.element) for name in b.scope.elements if name.startswith("%x")]
    return b.finish(
        [each for each in made if (b.chance("extra result", 0.1) if b.is_used(each[0]) else b.happens(0.8))]
    )


def _bystanders(b: Builder, chance: float = 0.25) -> None:
    """Ops that belong to no chain, and touch what is in scope."""
    while b.chance("bystander", chance):
        b.pick({_touch_tensor: 5, _touch_buffer: 5 * bool(b.scope.memrefs), _assertion: 1})(b)


def _assertion(b: Builder) -> None:
    """A run that stops has no results, so only what it prints shows what came before."""
    sized = [tensor for tensor in b.scope.tensors if None in tensor.dims and tensor not in b.scope.empties]
    if sized and b.happens(0.6):
        _print_size(b, b.recent(sized))
    b.emit(f'cf.assert {condition(b)}, "stop"')


def _touch_buffer(b: Builder) -> None:
    touches: dict[Touch, float] = {buffers.load: 3, buffers.store: 3, buffers.fill: 0.5, buffers.to_tensor: 1}
    b.pick(touches)(b, b.recent(b.scope.memrefs))


def _touch_tensor(b: Builder) -> None:
    if written := [tensor for tensor in b.scope.tensors if tensor not in b.scope.empties]:
        touches: dict[Touch, float] = {tensors.extract: 4, _write: 3, _view: 1, _print_size: 1, _store_whole: 1}
        b.pick(touches)(b, b.recent(written))


def _view(b: Builder, tensor: Shaped) -> Shaped:
    return extract_slice(b, tensor, window(b, tensor.shape, smaller(b, tensor.shape)))


def _print_size(b: Builder, tensor: Shaped) -> None:
    if tensor.shape:
        b.emit(f"vector.print {dimension(b, tensor, b.between(0, len(tensor.shape) - 1))} : index")


def _store_whole(b: Builder, tensor: Shaped) -> None:
    buffers.materialize(b, tensor, buffers.memref(b, tensor.shape))


def _write(b: Builder, tensor: Shaped) -> Shaped:
    writes: dict[Update, float] = {
        tensors.fill: 4,
        tensors.insert: 3,
        tensors.compute_into: 3,
        tensors.overwrite_part: 1,
        tensors.transfer: 0.7,
        tensors.fill_two: 0.5,
    }
    return b.pick(writes)(b, tensor)


def _update(b: Builder, tensor: Shaped) -> Shaped:
    _bystanders(b)
    updates: dict[Update, float] = {_write: 5, tensors.recast: 1, tensors.select: 2, regions.call: 0.4}
    if b.has_room:
        updates |= {_update_tile: 1.5, _branch: 1.5, _loop: 1, _forall: 0.7}
    return b.pick(updates)(b, tensor)


def _keep(b: Builder, tensor: Shaped) -> Shaped:
    return tensor


def _replace(b: Builder, tensor: Shaped) -> Shaped:
    return b.pick({tensors.operand: 2, _chain: 1})(b, tensor.shape)


def _body(b: Builder, tensor: Shaped) -> Shaped:
    return b.pick({_update: 4, _replace: 1.5, _update_another: 1})(b, tensor)


def _update_another(b: Builder, tensor: Shaped) -> Shaped:
    return _update(b, tensors.operand(b, tensor.shape))


def _branch(b: Builder, tensor: Shaped) -> Shaped:
    return regions.branch(b, tensor, _update, b.pick({_keep: 2, _body: 2}))


def _loop(b: Builder, tensor: Shaped) -> Shaped:
    return regions.loop(b, _body, tensor)


def _forall(b: Builder, tensor: Shaped) -> Shaped:
    return regions.forall(b, _body, tensor)


def _update_tile(b: Builder, tensor: Shaped, part: Window | None = None) -> Shaped:
    """Take a slice out, update it, and put it back, mostly where it was."""
    part = part or window(b, tensor.shape, smaller(b, tensor.shape))
    tile = _update(b, extract_slice(b, tensor, part))
    if b.has_room and b.chance("interleaved tiles", 0.2):
        tensor = _update_tile(b, tensor)
    return insert_slice(b, tile, tensor, None if b.chance("tile moves", 0.15) else part)


def _tile_loop(b: Builder, shape: Shape) -> None:
    start = tensors.operand(b, larger(b, shape))
    invariant = window(b, start.shape, smaller(b, start.shape)) if b.happens(0.6) else None

    def body(b: Builder, tensor: Shaped) -> Shaped:
        if invariant:
            tensor = _update_tile(b, tensor, invariant)
        for _ in range(b.choose((1, 1, 2)) - bool(invariant)):
            nested = {_nested_tile_loop: 0.7} if b.has_room else {}
            tensor = b.pick({_update_tile: 6, tensors.transfer: 2, **nested})(b, tensor)
        return tensor

    regions.loop(b, body, start)


def _nested_tile_loop(b: Builder, tensor: Shaped) -> Shaped:
    return regions.loop(b, b.pick({_update_tile: 1, tensors.overwrite_part: 1}), tensor)


def _competing_updates(b: Builder, shape: Shape) -> None:
    """Updates of a few tensors and their slices, which cannot all have one buffer."""
    tensors.operand(b, larger(b, shape))
    for _ in range(b.between(2, 4)):
        tensor = tensors.operand(b, shape) if b.happens(0.6) else b.recent(b.scope.tensors)
        if b.has_room:
            b.pick({_update: 6, _call_with_another: 2, _forall_with_another: 1.5, _loop_with_another: 2})(b, tensor)


def _forall_with_another(b: Builder, tensor: Shaped) -> Shaped:
    return regions.forall(b, _update_another, tensor)


def _loop_with_another(b: Builder, tensor: Shaped) -> Shaped:
    return b.pick({regions.loop: 1, regions.forall: 1})(b, _write, tensors.operand(b, tensor.shape), tensor)


def _call_with_another(b: Builder, tensor: Shaped) -> Shaped:
    return regions.call(b, tensors.operand(b, tensor.shape), tensor, fills=b.happens(0.5))


def _chain(b: Builder, shape: Shape) -> Shaped:
    """A tensor whose destinations lead back to an empty one."""
    if len(shape) in (1, 2) and b.has_room and b.happens(0.25):
        tensor = tensors.reshape(b, _chain(b, tensors.other_shape(shape)), shape)
    else:
        tensor = _write(b, tensors.empty(b, shape))
    for _ in range(b.choose((0, 0, 1, 1, 2))):
        tensor = _update(b, tensor) if b.has_room else tensor
    _bystanders(b)
    return tensor


def _destination(b: Builder, shape: Shape) -> Shaped:
    origins = {tensors.argument: 6, tensors.operand: 2, buffers.lend: 3, tensors.empty: 0.7, _chain: 0.7}
    tensor = b.pick(origins)(b, shape)
    return b.pick({_keep: 8, tensors.recast: 1.5, _write: 1.5})(b, tensor)


def _store_in(view: Shaped, b: Builder, source: Shaped, carried: Shaped) -> Shaped:
    buffers.materialize(b, source, view)
    return carried


def _placeholder(b: Builder, shape: Shape) -> Shaped:
    """For a region to carry. It stays out of scope, so that other ops go for the tensors that matter."""
    tensors.argument(b, shape)
    return b.scope.tensors.pop()


def _insertion(b: Builder, shape: Shape) -> None:
    """A chain, inserted into a slice, a whole tensor or a memref."""
    match b.pick({"slice": 9, "memref": 4, "copy": 1, "materialize": 1}):
        case "slice":
            result = _anchored(b, shape, larger(b, shape), insert_slice)
        case "memref":
            view = buffers.memref(b, shape)
            if b.chance("old contents", 0.2):
                buffers.to_tensor(b, view)
            result = _anchored(b, shape, (), partial(_store_in, view), _placeholder)
        case whole:
            result = _anchored(b, shape, shape, tensors.copy if whole == "copy" else tensors.materialize)
    if result.shape and b.has_room and b.chance("nested insertion", 0.15):
        insert_slice(b, result, _destination(b, larger(b, result.shape)))


def _anchored(
    b: Builder,
    shape: Shape,
    room: Shape,
    anchor: Callable[[Builder, Shaped, Shaped], Shaped],
    destination: Callable[[Builder, Shape], Shaped] = _destination,
) -> Shaped:
    """The chain and the destination come in either order. The anchor may be in a region, with or without the chain."""
    early = destination(b, room) if b.happens(0.6) else None
    _bystanders(b)
    outside = None if b.chance("chain in the region", 0.25) else _chain(b, shape)
    setting = b.pick({"plain": 9, "guarded": 2.5, "asserted": 4, "repeated": 1.2})
    if setting == "asserted":
        _assertion(b)
    start = early or destination(b, room)

    def insert(b: Builder, carried: Shaped) -> Shaped:
        return anchor(b, outside or _chain(b, shape), carried)

    match setting:
        case "guarded":
            return regions.branch(b, start, insert, b.pick({_keep: 3, _replace: 2}))
        case "repeated":
            return regions.loop(b, insert, start)
    return insert(b, start)
