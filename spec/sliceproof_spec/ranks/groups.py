"""Which group of dimensions each written dimension and each `index` of a rule stands for."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from itertools import pairwise
from typing import TypeAlias

from .. import ir
from ..ops.rules import producer_of
from .forms import SCALAR, Axis, axes_of, form_of, is_arithmetic, measured_axis

Group: TypeAlias = int | None
"""Groups are numbered from 0. `None` is a single dimension, or a scalar that is the same in all."""
Ranks: TypeAlias = tuple[int, ...]
"""How many dimensions each group has."""


class Groups:
    """Raises `Unsupported` if some op has no meaning at other ranks."""

    def __init__(self, source: ir.Op, target: ir.Op) -> None:
        self.functions = source, target
        self.ops = [op for function in self.functions for op in list(function.walk())[:-1]]
        self.values = [value for function in self.functions for value in _values_in(function)]
        for value in self.values:
            _require_plain(value)
        self.forms = {op: form_of(op) for op in self.ops}
        self._varying = self._scalars_that_vary()
        self._neighbours: defaultdict[Axis, list[Axis]] = defaultdict(list)
        for first, second in self._ties():
            self._neighbours[first].append(second)
            self._neighbours[second].append(first)
        self._groups = self._numbered(self._singles())
        self.count = len(set(self._groups.values()))

    def of_axis(self, axis: Axis) -> Group:
        return self._groups.get(axis)

    def of_shape(self, value: ir.Value) -> list[Group]:
        return list(map(self.of_axis, axes_of(value)))

    def of_scalar(self, value: ir.Value) -> Group:
        return self.of_axis((value, SCALAR))

    def has_group(self, value: ir.Value) -> bool:
        return any(group is not None for group in self.of_shape(value))

    def is_pointwise(self, op: ir.Op) -> bool:
        """Whether an instance has a copy of the op for each dimension."""
        return any(self.of_scalar(result) is not None for result in op.results)

    def _scalars_that_vary(self) -> set[ir.Value]:
        marked = _marked_single(self.functions[0])
        varying = {
            argument
            for pair in zip(*(function.body.arguments for function in self.functions))
            if pair[0].type == ir.INDEX and (pair[0], SCALAR) not in marked
            for argument in pair
        }
        varying |= {argument for op in self.ops if op.name == "tensor.pad" for argument in op.body.arguments}
        for op in self.ops:
            if measured_axis(op) or (_is_scalar_arithmetic(op) and not varying.isdisjoint(op.operands)):
                varying.update(op.results)
        return varying

    def _scalar_axes(self, values: Iterable[ir.Value]) -> list[Axis]:
        return [(value, SCALAR) for value in values if value in self._varying]

    def _ties(self) -> Iterator[tuple[Axis, Axis]]:
        for pair in zip(*(function.body.arguments for function in self.functions)):
            yield from zip(*([*axes_of(value), *self._scalar_axes([value])] for value in pair))
        for op, form in self.forms.items():
            yield from form.ties
            for number, axis in form.along.items():
                yield from ((axis, operand) for operand in self._scalar_axes([op.operands[number]]))
            if _is_scalar_arithmetic(op):
                yield from pairwise(self._scalar_axes([*op.operands, *op.results]))

    def _tied_to(self, axes: Iterable[Axis]) -> list[Axis]:
        return list(ir.closure(axes, lambda axis: self._neighbours[axis]))

    def _singles(self) -> set[Axis]:
        """Those that are marked; and those that an op needs, unless that would overrule a variable of the rule."""
        singles = set(self._tied_to(_marked_single(self.functions[0])))
        for op, form in self.forms.items():
            scalars = [value for number, value in enumerate(op.operands) if number not in form.along]
            is_free = _is_scalar_arithmetic(op) or op.name == "cf.assert"
            for axis in (*form.singles, *([] if is_free else self._scalar_axes(scalars))):
                tied = [] if axis in singles else self._tied_to([axis])
                if any(dim != SCALAR for _, dim in tied) and (names := list(filter(None, map(self._variable, tied)))):
                    cause = f"cannot take {names[0]} as a group, and it is not marked {ir.SINGLE}"
                    named = op.block.parent if op.name in ir.TERMINATORS else op
                    raise ir.Unsupported(named.location, f"{named.name} {cause}")
                singles.update(tied)
        return singles

    def _variable(self, axis: Axis) -> str | None:
        """Its name, if it belongs to an argument or to a producer."""
        owner, dim = axis
        if isinstance(owner, ir.Value) and owner in self.functions[0].body.arguments:
            return owner.name if dim == SCALAR else f"dimension {dim} of {owner.name}"
        is_produced = (
            isinstance(owner, ir.Value) and owner.op and owner.op.name == "func.call" and producer_of(owner.op)
        )
        return f"dimension {dim} of {owner.name}" if is_produced and isinstance(owner, ir.Value) else None

    def _numbered(self, singles: set[Axis]) -> dict[Axis, int]:
        """At rank 1 there is one group. Above it, dimensions share a group only where the ops demand it."""
        has_one_group = all(len(axes_of(value)) <= 1 for value in self.values)
        groups: dict[Axis, int] = {}
        for value in self.values:
            for axis in (*axes_of(value), *self._scalar_axes([value])):
                if axis not in singles and axis not in groups:
                    groups |= dict.fromkeys(self._tied_to([axis]), 0 if has_one_group else len(set(groups.values())))
        return groups


def _values_in(op: ir.Op) -> Iterator[ir.Value]:
    if len(op.blocks) > len(op.regions):
        raise ir.Unsupported(op.location, f"{op.name} has a region of several blocks")
    for block in op.blocks:
        yield from block.arguments
        for inner in block.ops:
            yield from (*inner.results, *_values_in(inner))


def _require_plain(value: ir.Value) -> None:
    type = value.type
    if isinstance(type, ir.ShapedType) and (type.shape is None or type.layout or type.annotation or type.scales):
        raise ir.Unsupported((value.op or value.block.parent).location, f"the type {type} cannot stand for other ranks")


def _is_scalar_arithmetic(op: ir.Op) -> bool:
    return is_arithmetic(op) and not any(isinstance(result.type, ir.ShapedType) for result in op.results)


def _marked_single(source: ir.Op) -> list[Axis]:
    marked: list[Axis] = []
    for argument in source.body.arguments:
        mark, axes = ir.argument_attributes(source, argument.number).get(ir.SINGLE), axes_of(argument)
        if mark is True and argument.type == ir.INDEX:
            marked.append((argument, SCALAR))
        elif isinstance(mark, Sequence) and all(type(dim) is int and 0 <= dim < len(axes) for dim in mark) and axes:
            marked += [axes[dim] for dim in mark]
        elif mark is not None:
            usage = "stands alone on an index, and on a tensor lists dimensions that it has, such as [0]"
            raise ir.InputError(source.location, f"{argument.name}: {ir.SINGLE} {usage}")
    return marked
