"""Functions that say what downstream ops mean. Each such op is replaced by the body of its definition."""

import re
from collections.abc import Iterable, Sequence
from contextlib import suppress
from dataclasses import replace
from typing import Any

from iree.compiler import ir

from .attributes import entries
from .editing import build, erase, move_before, replace_all_uses
from .errors import InputError, Unsupported
from .graph import Module, Op, Value
from .our_attributes import ATTRIBUTES, DEFINES
from .queries import ancestor_in, ancestors, lookup_symbol
from .symbols import callee, reachable_ops
from .types import ShapedType, Type, is_unranked, wrap_type
from .views import function_type

ANALYSIS_MARKERS = {
    "__bbarg_alias_set_attr__",
    "__equivalent_func_args__",
    "__inplace_operands_attr__",
    "__opresult_alias_set_attr__",
}
"""Attributes that an analysis leaves on any op, and that mean nothing."""


class Definitions:
    def __init__(self, modules: Iterable[Module] = ()) -> None:
        self.by_name: dict[str, list[Op]] = {}
        self._support: list[Op] = []
        """The globals and other functions that definitions may name."""
        for module in modules:
            definitions = [op for op in module.op.body.ops if op.attribute(DEFINES) is not None]
            if not definitions:
                raise InputError(module.op.location, f'no function has the attribute {DEFINES} = "dialect.op"')
            for definition in definitions:
                self.by_name.setdefault(_defined_name(definition), []).append(definition)
            called = set(map(callee, module.op.walk()))
            self._support += [op for op in module.op.body.ops if op in called or op not in definitions]

    def applied_to(self, functions: Sequence[Op]) -> Sequence[Op]:
        """The functions, or if one reaches a defined op, each in a copy of its module where none does."""
        if not (self.by_name and any(op.name in self.by_name for each in functions for op in reachable_ops(each))):
            return functions
        return list(map(self._expanded, functions))

    def _expanded(self, original: Op) -> Op:
        function = original.module.clone_of(original)
        self._add_support(function)
        while pending := [op for op in reachable_ops(function) if op.name in self.by_name]:
            for op in pending:
                self._expand(op, ())
        return function

    def _expand(self, op: Op, enclosing: tuple[Op, ...]) -> None:
        definition = self.definition_of(op)
        if definition in enclosing:
            raise InputError(definition.location, f"the definition of {op.name} leads back to itself")
        for inner in [inner for new in _inline(definition, op) for inner in new.walk() if inner.name in self.by_name]:
            self._expand(inner, (*enclosing, definition))

    def _add_support(self, function: Op) -> None:
        scope = next(outer for outer in ancestors(function) if outer.name.endswith(".module"))
        for symbol in self._support:
            if (name := symbol.attribute("sym_name")) and (taken := lookup_symbol(function, name)):
                raise InputError(taken.location, f"@{name} is also a symbol at {symbol.location}; rename one")
            _clone(symbol, ancestor_in(scope.body, function) or function)

    def definition_of(self, op: Op) -> Op:
        if op is op.block.terminator or op.block.parent.name == "vector.mask":
            raise Unsupported(op.location, f"{op.name} ends a block or is masked, so no definition can take its place")
        operands, results = ([wrap_type(value.raw.type) for value in values] for values in (op.operands, op.results))
        for definition in self.by_name[op.name] if not op.regions else ():
            wanted = function_type(definition)
            if _all_fit(operands, wanted[0]) and _all_fit(results, wanted[1]) and _has_attributes(op, definition):
                return definition
        types = " -> ".join(f"({', '.join(map(str, part))})" for part in (operands, results))
        attributes = ", ".join(f"{name} = {raw}" for name, raw in _attributes(op).items())
        what = "an op with regions" if op.regions else f"{types} with the attributes {{{attributes}}}"
        raise Unsupported(op.location, f"no definition of {op.name} is for {what}")


def _defined_name(definition: Op) -> str:
    name = definition.attribute(DEFINES)
    if not (isinstance(name, str) and "." in name):
        raise InputError(definition.location, f'{DEFINES} must be the name of an op, such as "dialect.op"')
    if name in ("memref.cast", "tensor.cast"):
        raise InputError(definition.location, f"{name} cannot be defined, since it fits a definition to an op's types")
    if definition.name != "func.func" or [block.terminator.name for block in definition.blocks] != ["func.return"]:
        raise InputError(definition.location, f"the definition of {name} must be a function of one block")
    if not isinstance(definition.attribute(ATTRIBUTES, {}), dict):
        raise InputError(definition.location, f"{ATTRIBUTES} must be a dictionary")
    return name


def _all_fit(types: Sequence[Type], patterns: Sequence[Type]) -> bool:
    return len(types) == len(patterns) and all(map(_fits, types, patterns))


def _fits(type: Type, pattern: Type) -> bool:
    """A `?` of the definition stands for any size, stride or offset."""
    if not (isinstance(type, ShapedType) and isinstance(pattern, ShapedType)):
        return type == pattern
    if is_unranked(type) or is_unranked(pattern):
        return type == pattern
    if replace(type, shape=pattern.shape, layout=pattern.layout) != pattern or len(type.dims) != len(pattern.dims):
        return False
    pairs = list(zip(type.dims, pattern.dims))
    if pattern.layout:
        offset = type.layout.offset if type.layout else 0
        pairs += [*zip(type.strides, pattern.strides), (offset, pattern.layout.offset)]
    elif type.layout:
        return False
    return all(wanted in (None, number) for number, wanted in pairs)


def _has_attributes(op: Op, definition: Op) -> bool:
    """An attribute may change what an op means, so a definition must list them all."""
    return _attributes(op) == entries(definition.raw.attributes.get(ATTRIBUTES) or ())


def spelled_attributes(op: Op) -> dict[str, str]:
    """Its attributes, and an unregistered op's properties, in MLIR's syntax."""
    return {name: str(raw) for name, raw in _attributes(op).items()}


def _attributes(op: Op) -> dict[str, Any]:
    found = {name: raw for name, raw in op.raw.attributes.items() if name not in ANALYSIS_MARKERS}
    printed = op.attribute_texts.get("<properties>", "")
    # An unregistered op's properties are printed as `<{...}>`, and its other attributes after them.
    for end in re.finditer("}>", printed):
        with suppress(ir.MLIRError):
            return found | entries(ir.Attribute.parse(printed[1 : end.start() + 1], op.raw.context))
    return found | ({"<properties>": printed} if printed else {})


def _clone(original: Op, before: Op) -> Op:
    """It takes the location of `before`, so that messages point into the user's program."""
    copy = before.module.handle(Op, original.raw.clone(ip=ir.InsertionPoint(before.raw)).operation)
    for op in copy.walk():
        op.raw.location = before.raw.location
        for argument in (argument for block in op.blocks for argument in block.arguments):
            ir.BlockArgument(argument.raw).set_location(before.raw.location)
    return copy


def _inline(definition: Op, op: Op) -> list[Op]:
    copy = _clone(definition, op)
    for argument, operand in zip(copy.body.arguments, op.operands):
        replace_all_uses(argument, _cast(operand, argument.type, op))
    *body, end = copy.body.ops
    for inner in body:
        move_before(inner, op)
    for result, returned in zip(op.results, end.operands):
        replace_all_uses(result, _cast(returned, result.type, op))
    erase(copy)
    erase(op)
    return body


def _cast(value: Value, type: Type, before: Op) -> Value:
    if value.type == type:
        return value
    return build(f"{value.shaped_type.kind}.cast", [value], [type], before=before).result
