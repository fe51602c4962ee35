"""Writes the `@main` that builds a function's inputs, calls it, and prints what it returns and leaves."""

import itertools
import json
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace

import numpy as np

from sliceproof_ref.interpreter import JSON, Array, from_json
from sliceproof_ref.interpreter.layouts import Strided
from sliceproof_spec import ir

from .printout import DATA, END, SHAPE, bits_of

_SCRIBBLE = 90
_WIDEST = 8
"""Bytes in the widest element that is not complex."""


@dataclass(frozen=True)
class Harness:
    text: str
    """To go beside the function."""
    entry: str
    printed: dict[str, ir.Type]
    """The type of the value under each label, in the order of printing."""
    buffers: dict[str, str]
    """The label of each memref argument and global, by its name."""


def write_harness(
    function: ir.Op, inputs: Sequence[JSON], globals: Mapping[str, JSON], scribble: bool = False
) -> Harness:
    """`scribble` overwrites the caller's buffers before the results are read, to show any that live there."""
    if function.parent is not function.module.op:
        raise ir.Unsupported(function.location, "a function in a nested module cannot be run natively")
    parameters, result_types = ir.function_type(function)
    if len(inputs) != len(parameters):
        raise ir.InputError(function.location, f"the function takes {len(parameters)} inputs; got {len(inputs)}")
    for type in (*parameters, *result_types):
        element = ir.element_type(type)
        if (element.kind == "opaque" and not (element.part and element.part.kind == "float")) or ir.is_unranked(type):
            raise ir.Unsupported(function.location, f"a value of {type} cannot be passed or returned natively")
    entry = next(name for n in itertools.count() if not ir.lookup_symbol(function, name := f"main{n or ''}"))
    main = _Main(entry)
    arguments = main.arguments(parameters, inputs)
    buffers = {
        argument.name: (f"argument {argument.number}", arguments[argument.number], argument.shaped_type)
        for argument in function.body.arguments
        if ir.is_memref(argument.type)
    }
    for number, (name, form) in enumerate(globals.items()):
        symbol = ir.lookup_symbol(function, name.removeprefix("@"))
        if symbol is None or symbol.name != "memref.global":
            raise ir.InputError(function.location, f"there is no global {name}")
        type = symbol.attribute("type")
        buffer = main.define(f"memref.get_global {_reference(symbol)} : {type}")
        main.copy_into(buffer, type, from_json(form, type))
        buffers[name] = (f"global {number}", buffer, type)

    results = [f"%result{number}" for number in range(len(result_types))]
    signature = f"({', '.join(map(str, parameters))}) -> ({', '.join(map(str, result_types))})"
    call = f"func.call {_reference(function)}({', '.join(arguments)}) : {signature}"
    main.emit(f"{', '.join(results)} = {call}" if results else call)
    for label, buffer, type in buffers.values():
        main.show(label, buffer, type)
    for _, buffer, type in buffers.values() if scribble else ():
        main.scribble(buffer, type)
    for number, (result, result_type) in enumerate(zip(results, result_types)):
        main.show(f"result {number}", result, result_type)
    return Harness(main.text, entry, main.printed, {name: label for name, (label, _, _) in buffers.items()})


def _reference(symbol: ir.Op) -> str:
    name = symbol.attribute("sym_name")
    return f"@{name}" if name.isascii() and name.isidentifier() else f"@{symbol.attribute_texts['sym_name']}"


def _items(array: Array) -> list[str]:
    """Floats are written as bits, since a decimal may round."""
    if array.element.part:
        return [f"({real}, {imaginary})" for real, imaginary in zip(*map(_items, array.parts))]
    if array.element.kind == "float":
        digits = 2 * array.data.dtype.itemsize
        return [f"0x{bits % 16**digits:0{digits}X}" for bits in bits_of(array).ravel().tolist()]
    return [json.dumps(bool(item) if array.element == ir.I1 else item) for item in array.data.ravel().tolist()]


def _literal(array: Array) -> str:
    if len(set(items := _items(array))) < 2:
        return items[0] if items else ""
    return str(np.array(items).reshape(array.data.shape).tolist()).replace("'", "")


class _Main:
    def __init__(self, entry: str) -> None:
        self.printed: dict[str, ir.Type] = {}
        self._entry = entry
        self._constants: list[str] = []
        self._lines: list[str] = []
        self._depth = 1
        self._numbers = itertools.count()
        self._indices: dict[int, str] = {}

    @property
    def text(self) -> str:
        indices = [f"  {name} = arith.constant {number} : index" for number, name in self._indices.items()]
        return "\n".join(
            [*self._constants, f"func.func @{self._entry}() {{", *indices, *self._lines, "  return", "}\n"]
        )

    def emit(self, line: str) -> None:
        self._lines.append("  " * self._depth + line)

    def define(self, operation: str) -> str:
        name = f"%{next(self._numbers)}"
        self.emit(f"{name} = {operation}")
        return name

    def index(self, number: int) -> str:
        return self._indices.setdefault(number, f"%c{number}")

    def arguments(self, types: Sequence[ir.Type], inputs: Sequence[JSON]) -> list[str]:
        aliases = {n: form["same_as"] for n, form in enumerate(inputs) if isinstance(form, dict) and "same_as" in form}
        made = {n: self._argument(type, form) for n, (type, form) in enumerate(zip(types, inputs)) if n not in aliases}
        for number, original in aliases.items():
            if original not in made:
                raise ir.InputError(ir.Location("<inputs>"), '"same_as" must name an argument that is spelt out')
            made[number] = self._cast(made[original], types[original], types[number])
        return [made[number] for number in range(len(types))]

    def _argument(self, type: ir.Type, form: JSON) -> str:
        placement = {}
        if isinstance(form, dict):
            form = dict(form)
            placement = {key: form.pop(key) for key in ("offset", "strides", "read_only") if key in form}
        array = from_json(form, type)
        if isinstance(type, ir.ScalarType):
            return self._scalar(array)
        static = type.with_shape(array.data.shape)
        if type.kind == "memref":
            default = Strided.default(type, array.data.shape)
            offset, strides = placement.get("offset", default.offset), placement.get("strides", default.strides)
            buffer, static = self._allocate(static, Strided(default.shape, offset, tuple(strides)))
            self.copy_into(buffer, static, array)
            return self._cast(buffer, static, type)
        if placement and type.kind == "tensor":  # a counterexample may depend on how its buffer is laid out
            strided = replace(static, kind="memref", layout=ir.Layout(None, (None,) * len(static.dims)), annotation="")
            buffer = self._argument(strided, form | placement)
            lent = f'"bufferization.to_tensor"({buffer}) <{{restrict, writable}}> : ({strided}) -> {static}'
            return self._cast(self.define(lent), static, type)
        value = self.define(f"arith.constant dense<{_literal(array)}> : {static}")
        if type.kind == "tensor":  # a constant's own buffer is read-only
            value = self.define(f"bufferization.alloc_tensor() copy({value}) : {static}")
        return self._cast(value, static, type)

    def _scalar(self, array: Array) -> str:
        if array.element.part:
            return self.define(f"complex.create {', '.join(map(self._scalar, array.parts))} : {array.element}")
        return self.define(f"arith.constant {_literal(array)}" + f" : {array.element}" * (array.element != ir.I1))

    def _allocate(self, type: ir.ShapedType, layout: Strided) -> tuple[str, ir.ShapedType]:
        if type.layout is None:
            return self.define(f"memref.alloc() : {type}"), type
        # The view may lie anywhere, even before its base pointer, so that pointer is shifted to make it fit.
        lowest, count = layout.span
        width = 2 * type.element.part.byte_count if type.element.part else type.element.byte_count
        raw, flat = f"memref<{count * max(width, _WIDEST)}xi8>", f"memref<{count}x{type.element}>"
        storage = self.define(f"memref.alloc() : {raw}")
        base = self.define(f"memref.view {storage}[{self.index(-lowest * width)}][] : {raw} to {flat}")
        placed = replace(type, layout=ir.Layout(None, (None,) * len(layout.shape)))
        strides = ", ".join(map(self.index, layout.strides))
        geometry = f"offset: [{self.index(layout.offset)}], sizes: {list(layout.shape)}, strides: [{strides}]"
        return self.define(f"memref.reinterpret_cast {base} to {geometry} : {flat} to {placed}"), placed

    def copy_into(self, buffer: str, type: ir.ShapedType, array: Array) -> None:
        if not array.data.size:
            return
        name, plain = f"@{self._entry}_data{len(self._constants)}", replace(type, layout=None, annotation="")
        self._constants.append(f'memref.global "private" constant {name} : {plain} = dense<{_literal(array)}>')
        data = self.define(f"memref.get_global {name} : {plain}")
        self.emit(f"linalg.copy ins({data} : {plain}) outs({buffer} : {type})")

    def _cast(self, value: str, old: ir.Type, new: ir.Type) -> str:
        return value if old == new else self.define(f"{new.kind}.cast {value} : {old} to {new}")

    def scribble(self, buffer: str, type: ir.ShapedType) -> None:
        junk = self._scalar(from_json(_SCRIBBLE if type.element.width >= 8 else 1, type.element))
        self.emit(f"linalg.fill ins({junk} : {type.element}) outs({buffer} : {type})")

    def show(self, label: str, value: str, type: ir.Type) -> None:
        self.printed[label] = type
        self.emit(f'vector.print str "{label}{SHAPE}"')
        sizes = self._sizes(value, type) if isinstance(type, ir.ShapedType) else []
        for size in sizes:
            self._print(size, ir.INDEX)
        self.emit(f'vector.print str "{DATA}"')
        if isinstance(type, ir.ScalarType):
            self._print(value, type)
        elif type.kind == "vector":
            for position in np.ndindex(*map(int, filter(None, type.dims))):
                lane = self.define(f"vector.extract {value}{list(position)} : {type.element} from {type}")
                self._print(lane, type.element)
        else:
            self._print_elements(value, type, sizes, [])
        self.emit(f'vector.print str "{END}\\n"')

    def _sizes(self, value: str, type: ir.ShapedType) -> list[str]:
        return [
            self.define(f"{type.kind}.dim {value}, {self.index(dim)} : {type}") if size is None else self.index(size)
            for dim, size in enumerate(type.dims)
        ]

    def _print_elements(self, value: str, type: ir.ShapedType, sizes: list[str], at: list[str]) -> None:
        if not sizes:
            read = "memref.load" if type.kind == "memref" else "tensor.extract"
            self._print(self.define(f"{read} {value}[{', '.join(at)}] : {type}"), type.element)
            return
        counter = f"%i{len(at)}"
        self.emit(f"scf.for {counter} = {self.index(0)} to {sizes[0]} step {self.index(1)} {{")
        self._depth += 1
        self._print_elements(value, type, sizes[1:], [*at, counter])
        self._depth -= 1
        self.emit("}")

    def _print(self, value: str, type: ir.ScalarType) -> None:
        if type.part:
            for name in ("re", "im"):
                self._print(self.define(f"complex.{name} {value} : {type}"), type.part)
            return
        bits = f"i{type.width}"
        if type.kind == "float":
            value = self.define(f"arith.bitcast {value} : {type} to {bits}")
        if type.kind == "index":
            value = self.define(f"arith.index_cast {value} : index to i64")
        elif type.width < 64:
            value = self.define(f"arith.extsi {value} : {bits} to i64")
        self.emit(f"vector.print {value} : i64 punctuation <comma>")
