"""The form of each op: which of its dimensions, operands and attributes belong together."""

from collections.abc import Callable, Hashable, Iterable, Sequence
from dataclasses import dataclass, field
from typing import TypeAlias

from .. import ir
from ..ops.rules import producer_of

Axis: TypeAlias = tuple[Hashable, int]
"""One dimension of a value or of a loop nest, as it is written. A scalar has the one axis `(value, SCALAR)`."""
SCALAR = -1


def axes_of(value: ir.Value) -> list[Axis]:
    return [(value, dim) for dim in range(len(value.type.dims))] if isinstance(value.type, ir.ShapedType) else []


def slot_axes(owner: Hashable, slot: int, type: ir.Type) -> list[Axis]:
    """For a place in a function's type."""
    return [((owner, slot), dim) for dim in range(len(type.shape or ()) if isinstance(type, ir.ShapedType) else 0)]


@dataclass
class Form:
    ties: list[tuple[Axis, Axis]] = field(default_factory=list)
    """These stand for the same group."""
    singles: list[Axis] = field(default_factory=list)
    """The op cannot take these as groups. Nor can it take any scalar operand that is not `along` an axis."""
    along: dict[int, Axis] = field(default_factory=dict)
    """By number, the operands of which there is one for each dimension of an axis."""
    lists: dict[str, Sequence[Axis]] = field(default_factory=dict)
    """The attributes with an entry for each of these axes."""
    positions: dict[str, Sequence[Axis]] = field(default_factory=dict)
    """The attributes whose numbers count these axes."""
    maps: dict[str, Sequence[Axis]] = field(default_factory=dict)
    """The attributes with affine maps of these axes."""

    def tie(self, *sides: Iterable[Axis]) -> None:
        first, *others = map(list, sides)
        self.ties += [pair for other in others for pair in zip(first, other, strict=True)]

    def alike(self, *values: ir.Value) -> None:
        if shaped := [axes_of(value) for value in values if isinstance(value.type, ir.ShapedType)]:
            self.tie(*shaped)

    def spread(self, first: int, extents: Sequence[ir.Extent], axes: Sequence[Axis]) -> int:
        """For extents whose values are the operands from number `first` on. Gives the number after them."""
        dynamic = [axis for extent, axis in zip(extents, axes, strict=True) if isinstance(extent, ir.Value)]
        self.along |= dict(enumerate(dynamic, first))
        return first + len(dynamic)


_FORMS: dict[str, Callable[[Form, ir.Op], None]] = {}


def _form(*names: str) -> Callable[[Callable[[Form, ir.Op], None]], None]:
    return lambda describe: _FORMS.update(dict.fromkeys(names, describe))


def form_of(op: ir.Op) -> Form:
    form = Form()
    if op.name in _FORMS:
        _FORMS[op.name](form, op)
    elif ir.Structured.of(op):
        _structured(form, op)
    elif is_arithmetic(op):
        form.alike(*op.operands, *op.results)
    else:
        _fixed(form, op)
    return form


def is_arithmetic(op: ir.Op) -> bool:
    is_affine = op.name in ("affine.apply", "affine.min", "affine.max")
    return op.is_registered and (is_affine or op.name.startswith(("arith.", "index.", "math.")))


def _fixed(form: Form, op: ir.Op) -> None:
    arguments = (argument for block in op.blocks for argument in block.arguments)
    form.singles += [axis for value in (*op.operands, *op.results, *arguments) for axis in axes_of(value)]


@_form("arith.constant")
def _constant(form: Form, op: ir.Op) -> None:
    if any(getattr(op.attribute("value"), "strides", [True])):  # only a splat has no strides
        _fixed(form, op)


@_form("tensor.empty", "tensor.splat")
def _sized(form: Form, op: ir.Op) -> None:
    first = int(op.name == "tensor.splat")
    form.spread(first, ir.mixed(op.result.shaped_type.dims, op.operands[first:]), axes_of(op.result))


@_form("vector.broadcast")
def _broadcast(form: Form, op: ir.Op) -> None:
    if isinstance(op.operands[0].type, ir.ShapedType):
        _fixed(form, op)


@_form("tensor.cast", "memref.copy", "bufferization.to_tensor", "bufferization.materialize_in_destination")
def _same_shape(form: Form, op: ir.Op) -> None:
    form.alike(*op.operands, *op.results)


def measured_axis(op: ir.Op) -> Axis | None:
    """For `tensor.dim` and `memref.dim` of a constant that is in range."""
    if op.name not in ("tensor.dim", "memref.dim"):
        return None
    return dict(enumerate(axes_of(op.operands[0]))).get(ir.constant_integer(op.operands[1]))  # type: ignore[arg-type]


@_form("tensor.dim", "memref.dim")
def _dim(form: Form, op: ir.Op) -> None:
    if axis := measured_axis(op):
        form.ties.append((axis, (op.result, SCALAR)))
    else:
        _fixed(form, op)


@_form("tensor.extract", "tensor.insert", "memref.load", "memref.store")
def _access(form: Form, op: ir.Op) -> None:
    number = int(op.name in ("tensor.insert", "memref.store"))
    form.alike(op.operands[number], *op.results)
    form.spread(number + 1, op.operands[number + 1 :], axes_of(op.operands[number]))


@_form("tensor.extract_slice", "tensor.insert_slice", "tensor.parallel_insert_slice")
def _slice(form: Form, op: ir.Op) -> None:
    slice, extracts = ir.Slice.of(op), op.name == "tensor.extract_slice"
    piece, container = (op.result, op.operands[0]) if extracts else op.operands[:2]
    axes, first = axes_of(container), 1 if extracts else 2
    form.tie(axes_of(piece), (axes[dim] for dim in slice.kept_dims(piece.shaped_type)))
    form.alike(container, *([] if extracts else op.results))
    for name in ("offsets", "sizes", "strides"):
        form.lists[f"static_{name}"] = axes
        first = form.spread(first, getattr(slice, name), axes)


@_form("tensor.pad")
def _pad(form: Form, op: ir.Op) -> None:
    axes, (low, high) = axes_of(op.result), ir.padding(op)
    form.tie(axes, axes_of(op.operands[0]), ((argument, SCALAR) for argument in op.body.arguments))
    form.spread(form.spread(1, low, axes), high, axes)
    form.lists = {"static_low": axes, "static_high": axes}


@_form("tensor.concat")
def _concat(form: Form, op: ir.Op) -> None:
    form.alike(*op.operands, op.result)
    form.positions["dim"] = axes = axes_of(op.result)
    form.singles.append(axes[op.attribute("dim")])


@_form("tensor.collapse_shape", "tensor.expand_shape")
def _reshape(form: Form, op: ir.Op) -> None:
    few, many = axes_of(op.operands[0]), axes_of(op.result)
    if op.name == "tensor.collapse_shape":
        few, many = many, few
    else:
        form.lists["static_output_shape"] = many
        form.spread(1, ir.expanded_shape(op), many)
    form.positions["reassociation"] = many
    form.singles += [] if few else many
    for axis, dims in zip(few, op.attribute("reassociation")):
        form.ties += [(axis, many[dim]) for dim in dims]
        form.singles += [axis] if len(dims) > 1 else []


@_form("linalg.pack", "linalg.unpack")
def _packing(form: Form, op: ir.Op) -> None:
    view = ir.Packing.of(op)
    plain, packed = map(axes_of, (view.source, view.dest) if op.name == "linalg.pack" else (view.dest, view.source))
    inner = [plain[dim] for dim in view.inner_dims]
    form.tie(packed, [*(plain[dim] for dim in view.outer_order), *inner])
    form.alike(view.dest, *op.results)
    form.spread(3 if view.padding else 2, view.tiles, inner)
    form.lists["static_inner_tiles"] = inner
    form.positions = {"inner_dims_pos": plain, "outer_dims_perm": plain}


def loops_of(op: ir.Op) -> list[Axis]:
    view = ir.Structured.of(op)
    assert view
    return [(op, loop) for loop in range(view.loop_count)]


def _structured(form: Form, op: ir.Op) -> None:
    view, loops = ir.Structured.of(op), loops_of(op)
    assert view
    for map, operand in zip(view.maps, op.operands):
        for axis, result in zip(axes_of(operand), map.results):
            if isinstance(result, ir.AffineInput):
                form.ties.append((axis, loops[result.position]))
            else:
                form.singles += [axis, *(loops[position] for position in ir.inputs_of(result))]
    for values in zip(view.inits, op.results):
        form.alike(*values)
    if op.name in ("linalg.generic", "linalg.elementwise"):
        form.maps["indexing_maps"] = form.lists["iterator_types"] = loops
    elif op.name == "linalg.transpose":
        form.positions["permutation"] = axes_of(op.operands[0])
    elif op.name in ("linalg.broadcast", "linalg.reduce"):
        form.positions["dimensions"] = max(axes_of(op.operands[0]), axes_of(op.operands[-1]), key=len)
    elif view.reduction_dims or not all(map.is_permutation or not map.results for map in view.maps):
        form.singles += loops  # an op such as `matmul` has one rank


@_form("linalg.index")
def _loop_index(form: Form, op: ir.Op) -> None:
    form.positions["dim"] = loops = loops_of(op.block.parent) if ir.Structured.of(op.block.parent) else []
    if not loops:
        raise ir.Unsupported(op.location, f"{op.name} is in a nested region")
    form.singles.append(loops[op.attribute("dim")])


@_form("vector.transfer_read", "vector.transfer_write")
def _transfer(form: Form, op: ir.Op) -> None:
    if not (view := ir.Transfer.of(op)):
        return _fixed(form, op)
    container, lanes = axes_of(view.container), axes_of(view.vector)
    form.ties += [(lane, container[dim]) for lane, dim in zip(lanes, view.dims) if dim is not None]
    form.singles += [lane for lane, dim in zip(lanes, view.dims) if dim is None or view.mask]
    form.singles += axes_of(view.mask) if view.mask else []
    form.alike(view.container, *(op.results if op.name == "vector.transfer_write" else []))
    form.spread(1 if op.name == "vector.transfer_read" else 2, view.indices, container)
    form.lists["in_bounds"], form.maps["permutation_map"] = lanes, container


@_form("scf.if")
def _if(form: Form, op: ir.Op) -> None:
    for values in zip(op.results, *(block.terminator.operands for block in op.blocks)):
        form.alike(*values)


@_form("scf.for")
def _for(form: Form, op: ir.Op) -> None:
    view = ir.For.of(op)
    for values in zip(op.results, view.inits, view.carried, op.body.terminator.operands):
        form.alike(*values)


@_form("scf.forall")
def _forall(form: Form, op: ir.Op) -> None:
    view = ir.Forall.of(op)
    for values in zip(op.results, view.outputs, view.shared):
        form.alike(*values)


@_form("scf.yield")
def _yield(form: Form, op: ir.Op) -> None:
    if op.block.parent.name not in ("scf.if", "scf.for"):
        _fixed(form, op)


@_form("func.call")
def _call(form: Form, op: ir.Op) -> None:
    if not (producer := producer_of(op)):
        return _fixed(form, op)
    for slot, value in enumerate((*op.operands, *op.results)):
        form.tie(axes_of(value), slot_axes(f"@{op.attribute('callee')}", slot, value.type))
    for init, result in zip(op.operands[::-1], op.results[::-1]) if producer.returns_init_shape else ():
        form.alike(init, result)
    if producer.elementwise and len({len(axes_of(each)) for each in op.operands if ir.is_tensor(each.type)}) == 1:
        form.alike(*op.operands)


@_form("func.return")
def _return(form: Form, op: ir.Op) -> None:
    for slot, value in enumerate(op.operands):
        form.tie(axes_of(value), slot_axes("results", slot, value.type))
        form.along |= {} if isinstance(value.type, ir.ShapedType) else {slot: (("results", slot), SCALAR)}
