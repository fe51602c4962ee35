"""The conditions from which a precondition is inferred."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import combinations

from sliceproof_ref.analysis.destinations import destination_of
from sliceproof_spec import ir

from .conditions import Apply, Condition, Dim, Expression, asserts, compare, every, some
from .rule import Rule

_CONTAINER_OPERAND = {"tensor.extract_slice": 0, "tensor.insert_slice": 1, "tensor.parallel_insert_slice": 1}


@dataclass(frozen=True)
class _Span:
    """One dimension of a slice."""

    offset: Expression
    size: Expression
    stride: Expression

    @property
    def last(self) -> Expression:
        steps = self.size - 1 if isinstance(self.size, int) else Apply("subi", self.size, 1)
        return Apply("addi", self.offset, steps if self.stride == 1 else Apply("muli", steps, self.stride))

    @property
    def ends(self) -> tuple[Expression, Expression]:
        """The least and the greatest position, if it is not empty."""
        if isinstance(self.stride, int):
            return (self.offset, self.last) if self.stride >= 0 else (self.last, self.offset)
        return Apply("minsi", self.offset, self.last), Apply("maxsi", self.offset, self.last)

    def fits(self, limit: Expression) -> Expression:
        low, high = self.ends
        if self.stride == 1:
            return every(compare(self.size, ">=", 0), compare(low, ">=", 0), compare(high, "<", limit))
        empty = every(compare(self.size, "==", 0), compare(self.offset, ">=", 0), compare(self.offset, "<=", limit))
        return some(empty, every(compare(self.size, ">", 0), compare(low, ">=", 0), compare(high, "<", limit)))

    def is_apart_from(self, other: "_Span") -> Expression:
        (low, high), (other_low, other_high) = self.ends, other.ends
        empty = (compare(span.size, "<=", 0) for span in (self, other))
        return some(*empty, compare(high, "<", other_low), compare(other_high, "<", low))


_Slice = tuple[_Span, ...]


def _show(slice: _Slice) -> str:
    parts = ([str(getattr(span, part)) for span in slice] for part in ("offset", "size", "stride"))
    return " ".join(f"[{', '.join(part)}]" for part in parts)


class _Reader:
    """Names the values of both functions in terms of what the end of `@src` can see."""

    def __init__(self, rule: Rule) -> None:
        self._source, self._target = rule.pair.source.body, rule.pair.target.body

    def number(self, extent: ir.Extent) -> Expression | None:
        if isinstance(extent, int) or ir.constant_integer(extent) is not None:
            return ir.constant_integer(extent)
        if extent.type != ir.INDEX:
            return None
        if extent.block is self._source:
            return extent.name
        if extent.op is None:
            return self._source.arguments[extent.number].name if extent.block is self._target else None
        if extent.op.name == "tensor.dim" and (dim := ir.constant_integer(extent.op.operands[1])) is not None:
            shape = self.shape(extent.op.operands[0])
            return shape[dim] if shape and 0 <= dim < len(shape) else None
        if extent.op.name in ("arith.addi", "arith.subi", "arith.muli"):
            left, right = map(self.number, extent.op.operands)
            if left is not None and right is not None:
                return Apply(extent.op.name.removeprefix("arith."), left, right, f"{extent.name} of @tgt")
        return None

    def numbers(self, extents: Sequence[ir.Extent]) -> list[Expression] | None:
        found = [number for number in map(self.number, extents) if number is not None]
        return found if len(found) == len(extents) else None

    def shape(self, tensor: ir.Value) -> list[Expression] | None:
        type = tensor.shaped_type
        if type.shape is None:
            return None
        if None not in type.shape:
            return [size for size in type.shape if size is not None]
        if tensor.op is None and tensor.block in (self._source, self._target):
            name = self._source.arguments[tensor.number].name
            return [Dim(name, str(type), dim) if size is None else size for dim, size in enumerate(type.shape)]
        if tensor.op and tensor.op.name == "tensor.empty":
            return self.numbers(ir.mixed(type.shape, tensor.op.operands))
        if tensor.op and tensor.op.name == "tensor.extract_slice":
            slice = ir.Slice.of(tensor.op)
            return self.numbers([slice.sizes[dim] for dim in slice.kept_dims(type)])
        owner = tensor.op or tensor.block.parent
        if owner.name in ("scf.for", "scf.forall"):  # counted from the end, carried values line up with their inits
            values = owner.results if tensor.op else tensor.block.arguments
            return self.shape(owner.operands[tensor.number - len(values)])
        init = destination_of(tensor)
        return self.shape(init.value) if init else None


def vocabulary(rule: Rule) -> list[Condition]:
    """The simplest first, so that of two that say the same, the simpler is proposed."""
    unique = {condition.expression: condition for condition in _conditions(rule)}
    return sorted(unique.values(), key=lambda condition: len(asserts([condition])))


def _conditions(rule: Rule) -> Iterator[Condition]:
    reader = _Reader(rule)
    slices: dict[_Slice, None] = {}
    shapes = [reader.shape(value) for value in rule.pair.source.body.arguments if ir.is_tensor(value.type)]
    for op in (*rule.pair.source.walk(), *rule.pair.target.walk()):
        if op.name == "tensor.empty":
            shapes.append(reader.shape(op.result))
        elif op.name in ("scf.for", "scf.forall"):
            yield from _loop_runs(reader, op)
        elif op.name in _CONTAINER_OPERAND:
            view = ir.Slice.of(op)
            offsets, sizes, strides = map(reader.numbers, (view.offsets, view.sizes, view.strides))
            if offsets and sizes and strides:
                slices[slice := tuple(map(_Span, offsets, sizes, strides))] = None
                if limits := reader.shape(op.operands[_CONTAINER_OPERAND[op.name]]):
                    words = f"{_show(slice)} is in bounds of [{', '.join(map(str, limits))}]"
                    yield Condition(words, every(*map(_Span.fits, slice, limits)))

    for first, second in combinations(slices, 2):
        if len(first) == len(second):
            words = f"{_show(first)} and {_show(second)} are disjoint"
            yield Condition(words, some(*map(_Span.is_apart_from, first, second)))
    spans = [span for slice in slices for span in slice]
    sizes = [*(span.size for span in spans), *(size for shape in shapes for size in shape or ())]
    for size in sizes:
        yield from _relations(size, [">"], 0)
    for span in spans:
        yield from (*_relations(span.stride, [">"], 0), *_relations(span.stride, ["=="], 1))
    for group in ([span.offset for span in spans], sizes):
        for left, right in combinations(dict.fromkeys(group), 2):
            yield from _relations(left, ["==", "<=", ">=", "<", ">"], right)


def _loop_runs(reader: _Reader, loop: ir.Op) -> Iterator[Condition]:
    view = ir.Forall.of(loop) if loop.name == "scf.forall" else None
    for bounds in zip(view.lower, view.upper) if view else [ir.For.of(loop).bounds[:2]]:
        if numbers := reader.numbers(bounds):
            yield from _relations(numbers[0], ["<"], numbers[1])


def _relations(left: Expression, relations: Sequence[str], right: Expression) -> Iterator[Condition]:
    if not (isinstance(left, int) and isinstance(right, int)):
        for relation in relations:
            yield Condition(f"{left} {relation} {right}", compare(left, relation, right))
