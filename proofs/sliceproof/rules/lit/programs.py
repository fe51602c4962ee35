"""The source of a rule as a program of its own: without its preconditions, and with a sample's numbers in it."""

from collections.abc import Iterable, Sequence
from contextlib import suppress
from dataclasses import replace

from sliceproof_spec import ir
from sliceproof_spec.ops.rules import is_precondition

from .samples import Sample

_STATIC_LISTS = ("offsets", "sizes", "strides", "low", "high", "output_shape", "inner_tiles")
"""The attributes `static_…` whose dynamic entries are an op's last operands, in this order."""
_SIZED = ("tensor.empty", "tensor.splat", "tensor.generate")


def program(source: ir.Op, name: str, sample: Sample | None) -> str:
    """The numbers go into types and attributes, where patterns look for them; if MLIR rejects that, into constants."""
    if sample:
        with suppress(ir.InvalidIR):
            return _Writer(source, sample, is_static=True).text(name)
    return _Writer(source, sample or Sample({}, {}), is_static=False).text(name)


class _Writer:
    def __init__(self, source: ir.Op, sample: Sample, is_static: bool) -> None:
        self._source, self._sample, self._is_static = source, sample, is_static
        self._names: dict[object, str] = {}

    def text(self, name: str) -> str:
        module = self._source.module
        others = (op for op in module.op.body.ops if op.attribute("sym_name") not in ("src", "tgt"))
        text = ir.module_text(module.op, [*map(self._top_level, others), self._function(name)])
        written = ir.parse_output(text, module)
        _remove_dead_scalars(written.functions[f"@{name}"])
        return "\n".join(op.named_text.rstrip("\n") for op in written.op.body.ops) + "\n"

    def _top_level(self, op: ir.Op) -> str:
        calls = [each for each in self._source.walk() if each.attribute("callee", 0) == op.attribute("sym_name")]
        if op.name != "func.func" or op.blocks or not calls:
            return op.generic_text
        attributes = {key: text for key, text in op.attribute_texts.items() if not key.startswith(ir.PREFIX)}
        attributes["function_type"] = _function_type(
            *(map(self._value, x) for x in (calls[0].operands, calls[0].results))
        )
        return ir.op_text(op, op.name, [], [], attributes, ["{}"])

    def _function(self, name: str) -> str:
        source, scalars = self._source, self._sample.scalars
        constants = {
            self._value(value): literal for value, literal in scalars.items() if not value.op or self._is_static
        }
        lines = [ir.op_text(source, "arith.constant", [made], [], {"value": text}) for made, text in constants.items()]
        arguments = []
        for value in (value for value in source.body.arguments if value not in scalars):
            given, used = ir.Typed(self._name(("given", value)), self._static_type(value)), self._value(value)
            arguments.append((used if given.type == used.type else given, value.name))
            if given.type != used.type:
                lines.append(ir.op_text(source, f"{value.shaped_type.kind}.cast", [used], [given], {}))
        type = _function_type((value for value, _ in arguments), map(self._value, source.body.terminator.operands))
        body = ir.region_text(arguments, [*lines, *self._ops(source.body)])
        return ir.op_text(source, "func.func", [], [], {"sym_name": f'"{name}"', "function_type": type}, [body])

    def _name(self, key: object) -> str:
        return self._names.setdefault(key, f"%v{len(self._names)}")

    def _is_constant(self, value: ir.Value) -> bool:
        return value in self._sample.scalars and (self._is_static or not value.op)

    def _value(self, value: ir.Value) -> ir.Typed:
        """Equal constants are one value, since many patterns compare their operands by identity."""
        name = self._name(self._sample.scalars[value] if self._is_constant(value) else value)
        return ir.Typed(name, self._static_type(value) if self._is_static else str(value.type))

    def _static_type(self, value: ir.Value) -> str:
        shape = self._sample.shapes.get(value)
        return str(value.type if shape is None else replace(value.shaped_type, shape=shape))

    def _region(self, blocks: Sequence[ir.Block]) -> str:
        if len(blocks) > 1:
            raise ir.Unsupported(blocks[0].parent.location, "a region has several blocks")
        arguments = [(self._value(value), value.name) for block in blocks for value in block.arguments]
        return ir.region_text(arguments, self._ops(blocks[0])) if blocks else "{}"

    def _ops(self, block: ir.Block) -> list[str]:
        ops = (op for op in block.ops if not is_precondition(op) and not any(map(self._is_constant, op.results)))
        return list(map(self._op, ops))

    def _op(self, op: ir.Op) -> str:
        attributes = op.attribute_texts
        operands = [use.value for use in op.operand_uses]
        if self._is_static and (folded := self._fold(op, attributes)):
            operands = [use.value for use in op.operand_uses if use.number not in folded]
            if "operandSegmentSizes" in attributes:
                numbers = iter(range(len(op.operands)))
                sizes = (sum(next(numbers) not in folded for _ in segment) for segment in op.operand_groups)
                attributes["operandSegmentSizes"] = ir.array_text("i32", sizes)
        results, used = (list(map(self._value, values)) for values in (op.results, operands))
        return ir.op_text(op, op.raw.name, results, used, attributes, list(map(self._region, op.regions)))

    def _fold(self, op: ir.Op, attributes: dict[str, str]) -> set[int]:
        """Moves constant operands into the attributes, and gives their numbers."""
        if op.name in _SIZED:
            sizes = (use.number for use in op.operand_uses if use.number or op.name != "tensor.splat")
            return set(sizes) if op.result in self._sample.shapes else set()
        lists = {key: list(op.attribute(key)) for name in _STATIC_LISTS if (key := f"static_{name}") in attributes}
        holes = [(key, place) for key, items in lists.items() for place, item in enumerate(items) if item == ir.DYNAMIC]
        folded = set()
        for (key, place), use in zip(holes[::-1], op.operand_uses[::-1]):
            if self._is_constant(use.value):
                lists[key][place] = int(self._sample.scalars[use.value].partition(" ")[0])
                folded.add(use.number)
        attributes |= {key: ir.array_text("i64", items) for key, items in lists.items()}
        return folded


def _function_type(arguments: Iterable[ir.Typed], results: Iterable[ir.Typed]) -> str:
    return " -> ".join(f"({', '.join(value.type for value in values)})" for values in (arguments, results))


def _remove_dead_scalars(function: ir.Op) -> None:
    """What only the preconditions used."""
    for op in reversed(list(function.walk())):
        is_scalar = op.name.startswith(("arith.", "index.", "affine.")) or op.name in ("tensor.dim", "memref.dim")
        if is_scalar and op.results and not op.blocks and not any(result.uses for result in op.results):
            ir.erase(op)
