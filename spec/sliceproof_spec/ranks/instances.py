"""What a rule for every rank means: the ordinary rule that it stands for at each rank."""

import itertools
import math
from collections.abc import Iterable, Iterator, Sequence
from typing import Any

from .. import ir
from .forms import Axis, axes_of, measured_axis, slot_axes
from .groups import Group, Groups, Ranks

_MOST_ELEMENTS = 2**60


def instance(groups: Groups, ranks: Ranks) -> ir.Module:
    """Its locations point into the rule. Raises `InvalidIR` if MLIR has no such op at this rank."""
    module = groups.functions[0].module
    return ir.parse_output(_Writer(groups, ranks).module(module.op), module)


class _Writer:
    """It writes MLIR's generic syntax."""

    def __init__(self, groups: Groups, ranks: Ranks) -> None:
        self._groups, self._ranks = groups, ranks
        self._numbers = {value: number for number, value in enumerate(groups.values)}
        self._fresh = (f"%new{number}" for number in itertools.count())

    def module(self, module: ir.Op) -> str:
        return ir.module_text(module, list(map(self._top_level, module.body.ops)))

    def _top_level(self, op: ir.Op) -> str:
        if op.name != "func.func" or (op.blocks and op not in self._groups.functions):
            return op.generic_text
        attributes, (arguments, results) = op.attribute_texts, ir.function_type(op)
        attributes.pop(ir.ANY_RANK, None)
        if op.blocks:
            taken = [self._type(value) for value in op.body.arguments for _ in self._copies(value)]
            given = [value.type for value in self._operands(op.body.terminator)]
            self._repeat_argument_attributes(op, attributes)
        else:
            name, slots = f"@{op.attribute('sym_name')}", enumerate((*arguments, *results))
            types = [self._widened(type, slot_axes(name, slot, type)) for slot, type in slots]
            taken, given = types[: len(arguments)], types[len(arguments) :]
        attributes["function_type"] = f"({', '.join(taken)}) -> ({', '.join(given)})"
        return ir.op_text(op, "func.func", [], [], attributes, [self._region(op.regions[0])])

    def _repeat_argument_attributes(self, function: ir.Op, attributes: dict[str, str]) -> None:
        if "arg_attrs" in attributes:
            texts = ir.argument_attribute_texts(function)
            kept = [
                ir.dictionary_text({name: text for name, text in each.items() if name != ir.SINGLE}) for each in texts
            ]
            copies = (kept[value.number] for value in function.body.arguments for _ in self._copies(value))
            attributes["arg_attrs"] = f"[{', '.join(copies)}]"

    # Dimensions, values and types

    def _dims(self, group: Group) -> range:
        return range(1 if group is None else self._ranks[group])

    def _copies(self, value: ir.Value) -> range:
        return self._dims(self._groups.of_scalar(value))

    def _value(self, value: ir.Value, dim: int = 0) -> ir.Typed:
        copy = 0 if self._groups.of_scalar(value) is None else dim
        return ir.Typed(f"%v{self._numbers[value]}.{copy}", self._type(value))

    def _repeated(self, items: Iterable[Any], axes: Sequence[Axis]) -> list[Any]:
        return [item for item, axis in zip(items, axes, strict=True) for _ in self._dims(self._groups.of_axis(axis))]

    def _places(self, axes: Sequence[Axis]) -> list[list[int]]:
        """For each written dimension, those that it becomes."""
        origins = self._repeated(range(len(axes)), axes)
        return [[new for new, origin in enumerate(origins) if origin == old] for old in range(len(axes))]

    def _widened(self, type: ir.Type, axes: Sequence[Axis]) -> str:
        if not isinstance(type, ir.ShapedType) or type.shape is None:
            return str(type)
        shape = tuple(self._repeated(type.shape, axes))
        if math.prod(size or 1 for size in shape) > _MOST_ELEMENTS:
            raise ir.Unsupported(self._groups.functions[0].location, f"{type} would have too many elements")
        return str(type.with_shape(shape))

    def _type(self, value: ir.Value) -> str:
        return self._widened(value.type, axes_of(value))

    # Ops

    def _region(self, blocks: Sequence[ir.Block]) -> str:
        if not blocks:
            return "{}"
        arguments = [
            (self._value(value, dim), value.name if self._groups.of_scalar(value) is None else f"{value.name}.{dim}")
            for value in blocks[0].arguments
            for dim in self._copies(value)
        ]
        return ir.region_text(arguments, [line for op in blocks[0].ops for line in self._op(op)])

    def _op(self, op: ir.Op) -> Iterator[str]:
        if axis := measured_axis(op):
            yield from self._measure(op, self._places(axes_of(op.operands[0]))[axis[1]])
        elif op.name == "cf.assert" and self._groups.of_scalar(op.operands[0]) is not None:
            yield from self._assert(op)
        elif self._groups.is_pointwise(op):
            for dim in self._copies(op.results[0]):
                results, operands = ([self._value(value, dim) for value in side] for side in (op.results, op.operands))
                yield ir.op_text(op, op.name, results, operands, op.attribute_texts)
        else:
            name, attributes = op.raw.name, self._attributes(op)
            if name == "linalg.transpose" and not any(self._places(axes_of(op.operands[0]))):
                # MLIR's verifier crashes on an empty permutation.
                name, attributes = "linalg.copy", {"operandSegmentSizes": "array<i32: 1, 1>"}
            results, regions = list(map(self._value, op.results)), list(map(self._region, op.regions))
            yield ir.op_text(op, name, results, self._operands(op), attributes, regions)

    def _measure(self, op: ir.Op, places: Sequence[int]) -> Iterator[str]:
        for dim, place in enumerate(places):
            number = ir.Typed(next(self._fresh), "index")
            yield ir.op_text(op, "arith.constant", [number], [], {"value": f"{place} : index"})
            yield ir.op_text(op, op.name, [self._value(op.result, dim)], [self._value(op.operands[0]), number], {})

    def _assert(self, op: ir.Op) -> Iterator[str]:
        attributes, (condition,) = op.attribute_texts, op.operands
        join, start = ("arith.ori", "false") if attributes.pop(ir.IN_SOME_DIMENSION, None) else ("arith.andi", "true")
        holds = ir.Typed(next(self._fresh), "i1")
        yield ir.op_text(op, "arith.constant", [holds], [], {"value": start})
        for dim in self._copies(condition):
            before, holds = holds, ir.Typed(next(self._fresh), "i1")
            yield ir.op_text(op, join, [holds], [before, self._value(condition, dim)], {})
        yield ir.op_text(op, op.name, [], [holds], attributes)

    def _operand_dims(self, op: ir.Op) -> list[range]:
        along = self._groups.forms[op].along
        return [self._dims(self._groups.of_axis(along[n]) if n in along else None) for n in range(len(op.operands))]

    def _operands(self, op: ir.Op) -> list[ir.Typed]:
        return [self._value(value, dim) for value, dims in zip(op.operands, self._operand_dims(op)) for dim in dims]

    def _attributes(self, op: ir.Op) -> dict[str, str]:
        form, texts = self._groups.forms[op], op.attribute_texts
        texts.pop("linalg.memoized_indexing_maps", None)
        texts.pop(ir.IN_SOME_DIMENSION, None)
        for name in texts.keys() & form.lists.keys():
            texts[name] = _listed(self._repeated(op.attribute(name), form.lists[name]), like=texts[name])
        for name in texts.keys() & form.positions.keys():
            texts[name] = _renumbered(op.attribute(name), self._places(form.positions[name]), like=texts[name])
        for name in texts.keys() & form.maps.keys():
            maps, places = op.attribute(name), self._places(form.maps[name])
            is_one = isinstance(maps, ir.AffineMap)
            texts[name] = _map(maps, places) if is_one else _listed([_map(each, places) for each in maps], like="[]")
        if "operandSegmentSizes" in texts:
            dims = iter(self._operand_dims(op))
            sizes = [sum(len(next(dims)) for _ in segment) for segment in op.operand_groups]
            texts["operandSegmentSizes"] = _listed(sizes, like="array<i32>")
        if op.name == "arith.constant" and axes_of(op.result):
            texts["value"] = f"{texts['value'].rpartition(' : ')[0]} : {self._type(op.result)}"
        return texts


def _listed(items: Sequence[object], like: str) -> str:
    entries = ", ".join(str(item).lower() if isinstance(item, bool) else str(item) for item in items)
    return f"[{entries}]" if like.startswith("[") else f"{like[: len('array<i64')]}{': ' if items else ''}{entries}>"


def _renumbered(old: Any, places: Sequence[Sequence[int]], like: str) -> str:
    """One position, which is single; a list of them; or a reassociation, in which each of a group stays alone."""
    if isinstance(old, int):
        return f"{places[old][0]} : i64"
    if not like.startswith("["):
        return _listed([new for dim in old for new in places[dim]], like)
    joined = [[[new] for new in places[dims[0]]] if len(dims) == 1 else [[places[d][0] for d in dims]] for dims in old]
    return str([dims for each in joined for dims in each])


def _map(map: ir.AffineMap, places: Sequence[Sequence[int]]) -> str:
    def texts(expr: ir.AffineExpr) -> list[str]:
        if isinstance(expr, ir.AffineBinary):
            return [f"({texts(expr.left)[0]} {expr.operator} {texts(expr.right)[0]})"]
        return [f"d{new}" for new in places[expr.position]] if isinstance(expr, ir.AffineInput) else [str(expr)]

    inputs = ", ".join(f"d{new}" for each in places for new in each)
    return f"affine_map<({inputs}) -> ({', '.join(text for result in map.results for text in texts(result))})>"
