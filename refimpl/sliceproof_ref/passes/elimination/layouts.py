"""The strides that One-Shot Bufferize will know statically. It copies to collapse what they do not show contiguous.

A wrong guess here costs a copy, never a result.
"""

from dataclasses import dataclass

from sliceproof_spec import ir

from ...analysis import Facts
from ...analysis.buffers import TO_TENSOR
from ...analysis.calls import is_parameter
from ...analysis.destinations import destination_of
from .chains import COLLAPSE, EXPAND

Dims = tuple[int | None, ...]

_VIEWS = (COLLAPSE, EXPAND, "tensor.cast", "tensor.extract_slice")


@dataclass(frozen=True)
class Layout:
    """`None` is a dynamic stride. The identity layout is contiguous even where its strides are dynamic."""

    strides: Dims
    is_identity: bool = False

    @classmethod
    def identity(cls, dims: Dims) -> "Layout":
        return cls(_row_major(dims, 1), is_identity=True)

    @classmethod
    def unknown(cls, value: ir.Value) -> "Layout":
        return cls((None,) * len(_dims(value)))

    def sliced(self, slice: ir.Slice, type: ir.ShapedType) -> "Layout":
        steps = [step if isinstance(step, int) else None for step in slice.strides]
        return Layout(tuple(_times(self.strides[dim], steps[dim]) for dim in slice.kept_dims(type)))

    def expanded(self, reshape: ir.Op) -> "Layout":
        """From the reshape's side of lower rank to its other side, whichever way the op itself goes."""
        dims = expanded_dims(reshape)
        if self.is_identity or not self.strides:
            return Layout.identity(dims) if self.is_identity else Layout((1,) * len(dims))
        parts = (_row_major(dims[group[0] : group[-1] + 1], last) for group, last in zip(groups(reshape), self.strides))
        return Layout(tuple(stride for part in parts for stride in part))

    def collapsed(self, reshape: ir.Op) -> "Layout":
        """The opposite of `expanded`."""
        dims = expanded_dims(reshape)
        strides = tuple(self.strides[main_dim(group, dims)] for group in groups(reshape))
        return Layout(strides, self.is_identity)

    def is_collapsible(self, reshape: ir.Op) -> bool:
        dims = expanded_dims(reshape)
        for group in () if self.is_identity else groups(reshape):
            expected = _row_major(dims[group[0] : group[-1] + 1], self.strides[main_dim(group, dims)])
            for dim, stride in zip(group[:-1], expected):
                if None in (stride, self.strides[dim]) or (dims[dim] != 1 and stride != self.strides[dim]):
                    return False
        return True

    def handed_to(self, heir: ir.Value) -> "Layout":
        """The layout of a view of, or a value written into, a tensor that has this one."""
        op = heir.op
        if op is None or op.name not in _VIEWS:
            return self
        if op.name == "tensor.extract_slice":
            return self.sliced(ir.Slice.of(op), heir.shaped_type)
        if op.name == "tensor.cast":
            if len(_dims(heir)) != len(self.strides):
                return Layout.unknown(heir)
            return Layout.identity(_dims(heir)) if self.is_identity else self
        return self.expanded(op) if op.name == EXPAND else self.collapsed(op)


class Layouts:
    def __init__(self, facts: Facts) -> None:
        self._facts = facts
        self._known: dict[ir.Value, Layout] = {}

    def of(self, container: ir.Value) -> Layout:
        path: dict[ir.Value, None] = {}
        while container not in self._known and container not in path and (parent := self._parent(container)):
            path[container] = None
            container = parent
        layout = self._known.setdefault(container, _declared(container))
        for value in reversed(path):
            layout = self._known[value] = layout.handed_to(value)
        return layout

    def forget(self, empty: ir.Value) -> None:
        """Call when a use of the empty tensor has been replaced."""
        if empty in self._known:
            self._known.clear()

    def copying_collapses(self, uses: list[ir.Use], layout: Layout) -> set[ir.Op]:
        """The collapses of these operands, and of all that lives in them, that would copy if they had this layout."""
        found: set[ir.Op] = set()
        pending, seen = [(use, layout) for use in uses], set()
        while pending:
            use, layout = pending.pop()
            if use.op.name == COLLAPSE and not layout.is_collapsible(use.op):
                found.add(use.op)
                continue
            for heir in self._facts.loans.heirs(use, writable=True):
                if heir not in seen:
                    seen.add(heir)
                    inherited = layout.handed_to(heir) if self._parent(heir) is use.value else Layout.unknown(heir)
                    pending += ((later, inherited) for later in heir.uses)
        return found

    def _parent(self, value: ir.Value) -> ir.Value | None:
        """The one tensor whose buffer this one takes over."""
        owner = value.op or value.block.parent
        if value.op and owner.name in _VIEWS:
            return owner.operands[0]
        if owner.name == "scf.for":
            inits = self._facts.equivalences.sources(value if value.op else owner.results[value.number - 1])
            return inits[0].value if inits else None
        if owner.name == "scf.forall" and value.op is None:
            return owner.operands[value.number - len(owner.body.arguments)]
        destination = destination_of(value)
        return destination.value if destination else None


def groups(reshape: ir.Op) -> tuple[tuple[int, ...], ...]:
    """For each dimension of the collapsed side, its dimensions on the expanded side."""
    return tuple(reshape.attribute("reassociation"))


def expanded_dims(reshape: ir.Op) -> Dims:
    return _dims(reshape.result if reshape.name == EXPAND else reshape.operands[0])


def main_dim(group: tuple[int, ...], dims: Dims) -> int:
    """The innermost dimension whose size is not 1, or else the first."""
    return next((dim for dim in reversed(group) if dims[dim] != 1), group[0])


def _declared(root: ir.Value) -> Layout:
    if root.op and root.op.name == TO_TENSOR and len(_dims(root.op.operands[0])) == len(_dims(root)):
        root = root.op.operands[0]
    if ir.is_memref(root.type):
        layout = root.shaped_type.layout
        return Layout(layout.strides) if layout else Layout.identity(_dims(root))
    is_fresh = root.op is not None and root.op.name in ("tensor.empty", "bufferization.alloc_tensor")
    return Layout.identity(_dims(root)) if is_fresh or _is_row_major_parameter(root) else Layout.unknown(root)


def _is_row_major_parameter(value: ir.Value) -> bool:
    if not is_parameter(value):
        return False
    map = ir.argument_attributes(value.block.parent, value.number).get("bufferization.buffer_layout")
    return isinstance(map, ir.AffineMap) and is_identity_map(map)


def is_identity_map(map: ir.AffineMap) -> bool:
    return map.results == tuple(ir.AffineInput(position) for position in range(map.input_count))


def _dims(value: ir.Value) -> Dims:
    return (value.type.shape or ()) if isinstance(value.type, ir.ShapedType) else ()


def _row_major(dims: Dims, last: int | None) -> Dims:
    strides = []
    for size in reversed(dims):
        strides.append(last)
        last = _times(last, size)
    return tuple(reversed(strides))


def _times(first: int | None, second: int | None) -> int | None:
    return None if first is None or second is None else first * second
