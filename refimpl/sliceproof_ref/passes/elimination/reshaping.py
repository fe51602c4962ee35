"""Turn a subset into a tensor of the empty one's type and shape, by undoing the reshapes of the chain."""

from dataclasses import dataclass
from functools import reduce
from math import prod

from sliceproof_spec import ir
from sliceproof_spec.ir.types import DYNAMIC

from .chains import COLLAPSE, Origin
from .layouts import Layout, expanded_dims, groups, main_dim

Product = tuple[ir.Extent, ...]
"""A size, as its factors. Sizes are only ever multiplied: recovering one by division fails where another is 0."""


@dataclass(frozen=True)
class Step:
    """One reshape, with the sizes that the empty tensor leads to before and after it."""

    reshape: ir.Op
    before: list[Product]
    after: list[Product]

    @property
    def only_adds_unit_dims(self) -> bool:
        dims = expanded_dims(self.reshape)
        adds_units = all(sum(dims[dim] != 1 for dim in group) <= 1 for group in groups(self.reshape))
        return self.reshape.name != COLLAPSE and adds_units

    @property
    def needed_values(self) -> list[ir.Value]:
        """The sizes that its inverse may be built from."""
        return [factor for size in self.before for factor in size if isinstance(factor, ir.Value)]


def plan_steps(origin: Origin, subset_type: ir.ShapedType, user: ir.Op) -> list[Step] | None:
    """The steps in the order that they run; `None` if their inverses in front of `user` would not be valid IR."""
    empty = origin.use.value
    assert empty.op
    type, steps = empty.shaped_type, []
    sizes: list[Product] = [(size,) for size in ir.mixed(type.dims, empty.op.operands)]
    for reshape in origin.reshapes:
        if not _can_cast(reshape.operands[0].shaped_type, type) or not _is_invertible(reshape):
            return None
        if reshape.name == COLLAPSE:
            after = [tuple(factor for dim in group for factor in sizes[dim]) for group in groups(reshape)]
        else:
            after = [(_folded(size),) for size in ir.expanded_shape(reshape)]
        steps.append(Step(reshape, sizes, after))
        type, sizes = reshape.result.shaped_type, after
    in_scope = all(ir.in_scope(value, user) for step in steps for value in step.needed_values)
    return steps if in_scope and _can_cast(subset_type, type) else None


def layout_after_undoing(steps: list[Step], layout: Layout) -> Layout | None:
    """`None` if undoing some step would copy."""
    for step in reversed(steps):
        if step.reshape.name != COLLAPSE and not layout.is_collapsible(step.reshape) and not step.only_adds_unit_dims:
            return None
        layout = _undone(step, layout)
    return layout


class Undoing:
    """Builds the inverses in front of `before`, with the location of `empty`."""

    def __init__(self, before: ir.Op, empty: ir.Op) -> None:
        self._before = before
        self._empty = empty

    def build(self, subset: ir.Value, layout: Layout, steps: list[Step]) -> ir.Value:
        value = subset
        for step in reversed(steps):
            value = self._cast(value, step.reshape.result.type)
            if step.reshape.name == COLLAPSE:
                value = self._expand(value, step)
            elif step.only_adds_unit_dims and not layout.is_collapsible(step.reshape):
                value = self._drop_unit_dims(value, step)
            else:
                value = self._op(COLLAPSE, [value], step.reshape.operands[0].type, _reassociation(step))
            layout = _undone(step, layout)
        return self._cast(value, self._empty.result.type)

    def _expand(self, value: ir.Value, step: Step) -> ir.Value:
        type = step.reshape.operands[0].shaped_type
        sizes = [self._size(size) for dim, size in zip(type.dims, step.before) if dim is None]
        static = ir.array_text("i64", (DYNAMIC if dim is None else dim for dim in type.dims))
        attributes = _reassociation(step) | {"static_output_shape": static}
        return self._op("tensor.expand_shape", [value, *sizes], type, attributes)

    def _drop_unit_dims(self, value: ir.Value, step: Step) -> ir.Value:
        """A rank-reducing slice is a view whatever the strides, which a collapse is not."""
        dims = expanded_dims(step.reshape)
        products = {main_dim(group, dims): size for group, size in zip(groups(step.reshape), step.before)}
        sizes = tuple(self._size(products[dim]) if size is None else size for dim, size in enumerate(dims))
        whole = ir.Slice((0,) * len(dims), sizes, (1,) * len(dims))
        type = step.reshape.operands[0].shaped_type
        return ir.build_slice_op(
            "tensor.extract_slice", [value], whole, type, before=self._before, located_at=self._empty
        ).result

    def _size(self, size: Product) -> ir.Value:
        values = [factor for factor in size if isinstance(factor, ir.Value)]
        constant = prod(factor for factor in size if isinstance(factor, int))
        if constant != 1 or not values:
            values.append(self._op("arith.constant", [], ir.INDEX, {"value": f"{constant} : index"}))
        return reduce(lambda left, right: self._op("arith.muli", [left, right], ir.INDEX, {}), values)

    def _cast(self, value: ir.Value, type: ir.Type) -> ir.Value:
        return value if value.type == type else self._op("tensor.cast", [value], type, {})

    def _op(self, name: str, operands: list[ir.Value], type: ir.Type, attributes: dict[str, str]) -> ir.Value:
        return ir.build(name, operands, [type], attributes, before=self._before, located_at=self._empty).result


def _undone(step: Step, layout: Layout) -> Layout:
    reshape = step.reshape
    return layout.expanded(reshape) if reshape.name == COLLAPSE else layout.collapsed(reshape)


def _reassociation(step: Step) -> dict[str, str]:
    return {"reassociation": step.reshape.attribute_texts["reassociation"]}


def _folded(size: ir.Extent) -> ir.Extent:
    """A constant needs no place in front of the user."""
    number = ir.constant_integer(size)
    return size if number is None else number


def _is_invertible(reshape: ir.Op) -> bool:
    """Whether the two types would do for a reshape the other way."""
    collapsed = (reshape.result if reshape.name == COLLAPSE else reshape.operands[0]).shaped_type
    dims = expanded_dims(reshape)
    dynamic = [any(dims[dim] is None for dim in group) for group in groups(reshape)]
    return dynamic == [size is None for size in collapsed.dims] and not collapsed.annotation


def _can_cast(source: ir.ShapedType, target: ir.ShapedType) -> bool:
    if source.shape is None or len(source.shape) != len(target.dims):
        return False
    same_sizes = all(None in pair or pair[0] == pair[1] for pair in zip(source.shape, target.dims))
    return same_sizes and source.with_shape(target.dims) == target
