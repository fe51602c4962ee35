"""Typed handles on MLIR's own ops, blocks and values.

Each object of the bindings has one handle, so handles compare by identity and make fast dictionary keys.
"""

import ctypes
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from functools import cached_property, wraps
from typing import Any, TypeVar

from iree.compiler import ir

from .attributes import decode, decode_resource
from .booleans import with_booleans_spelled_out
from .errors import Location, Unsupported
from .function_likes import plain_name
from .indexing import without_layout_map
from .plugged import Plugged
from .properties import property_names
from .resources import Resources
from .source import STDIN, Source
from .top_level import TOP_LEVEL, scatter_top_level
from .types import ScalarType, ShapedType, Type, wrap_type

H = TypeVar("H", bound="Handle")
T = TypeVar("T")
_UNREAD = object()


_capsule_pointer = ctypes.PYFUNCTYPE(ctypes.c_void_p, ctypes.py_object, ctypes.c_char_p)(
    ("PyCapsule_GetPointer", ctypes.pythonapi)
)


def _address(kind: type, raw: Any) -> tuple[type, int]:
    # Values and blocks hash to their address, but an op hashes its contents, which editing changes.
    return kind, _capsule_pointer(raw._CAPIPtr, b"iree.compiler.ir.Operation._CAPIPtr") if kind is Op else hash(raw)


class Module:
    """A parsed program. `source` is the text that its locations point into."""

    def __init__(self, raw: Any, source: Source, resources: Resources, owner: Any = None) -> None:
        self.source = source
        self.resources = resources
        self.plugged = Plugged()
        self.is_discardable: Callable[[str], bool] = lambda name: False
        """Whether the program whose passes are checked has shown that no op here has an attribute as its own."""
        self._owner = owner  # the bindings free a parsed module when this goes
        self._handles: dict[Any, Any] = {}
        self._symbols: dict[Op, dict[str, Op]] = {}
        self.answers: dict[tuple[object, ...], Any] | None = None
        """What has been read of it while it is frozen."""
        self.op = self.handle(Op, raw.operation)

    @contextmanager
    def frozen(self) -> Iterator[None]:
        """Nothing may edit it meanwhile. Each question then goes to the bindings, which are slow, only once."""
        self.answers = {}
        try:
            yield
        finally:
            self.answers = None

    def handle(self, kind: type[H], raw: Any) -> H:
        key = _address(kind, raw)
        found: H | None = self._handles.get(key)
        if found is None:
            found = self._handles[key] = kind(raw, self)
        return found

    def forget(self, handle: "Handle") -> None:
        """Drop the handle of something about to be erased, since MLIR reuses addresses."""
        self._handles.pop(_address(type(handle), handle.raw), None)
        self._symbols.clear()

    def symbol_in(self, scope: "Op", name: str) -> "Op | None":
        """The scope's first op of that name. The table is only a hint, since edits do not keep it up to date."""
        found = self._symbols.get(scope, {}).get(name)
        if found and found.attribute("sym_name") == name and found.parent is scope:
            return found
        named = ((op.attribute("sym_name"), op) for block in reversed(scope.blocks) for op in reversed(block.ops))
        self._symbols[scope] = {each: op for each, op in named if isinstance(each, str)}
        return self._symbols[scope].get(name)

    def clone(self) -> "Module":
        clone = Module(self.op.raw.clone(ip=False), self.source, self.resources)
        clone.is_discardable = self.is_discardable
        return clone.plug(self.plugged)

    def plug(self, plugged: Plugged) -> "Module":
        """Have it, and its clones, carry what plugins say. Gives this module."""
        self.plugged = plugged
        return self

    def clone_of(self, function: "Op") -> "Op":
        """The function's counterpart in a new clone of this module."""
        if (parent := function.parent) is None:
            return self.clone().op
        block = self.clone_of(parent).blocks[parent.blocks.index(function.block)]
        return block.module.handle(Op, block.raw.operations[function.block.ops.index(function)].operation)

    @property
    def functions(self) -> dict[str, "Op"]:
        """Every function with a body, by symbol path, such as `@f` or `@outer::@f`."""
        return dict(_functions(self.op, ""))

    def __str__(self) -> str:
        if TOP_LEVEL in (text := str(self.op.raw.get_asm())):
            scatter_top_level(as_written := self.op.raw.clone(ip=False))
            text = str(as_written.get_asm())
        return self.resources.restored(with_booleans_spelled_out(text)).rstrip("\n") + "\n"


def _functions(scope: "Op", prefix: str) -> Iterator[tuple[str, "Op"]]:
    unnamed = 0
    for op in (op for block in scope.blocks for op in block.ops):
        if not op.blocks:
            continue
        if (name := op.attribute("sym_name")) is None:
            unnamed += 1
        path = f"{prefix}#{unnamed}" if name is None else f"{prefix}@{name}"
        yield from [(path, op)] if op.name == "func.func" else _functions(op, f"{path}::")


def file_position(raw: Any) -> Any:
    """The first `file:line:column` inside a location, if it has one."""
    if raw.is_a_file():
        return raw
    parts = raw.locations if raw.is_a_fused() else [raw.child_loc] if raw.is_a_name() else []
    return next(filter(None, map(file_position, [raw.callee] if raw.is_a_callsite() else parts)), None)


def locate(raw: Any, source: Source) -> Location:
    position = file_position(raw)
    if position is None:
        return Location(source.name)
    name = source.name if position.filename in ("-", STDIN) else position.filename
    return Location(name, position.start_line, position.start_col)


class Handle:
    def __init__(self, raw: Any, module: Module) -> None:
        self.raw = raw
        self.module = module


def once_if_frozen(read: Callable[[H], T]) -> Callable[[H], T]:
    @wraps(read)
    def recall(handle: H) -> T:
        if (answers := handle.module.answers) is None:
            return read(handle)
        answer: T = answers.get((read, handle), _UNREAD)
        if answer is _UNREAD:
            answer = answers[read, handle] = read(handle)
        return answer.copy() if type(answer) in (list, dict) else answer  # type: ignore[attr-defined]

    return recall


class Value(Handle):
    """An op's result or a block's argument."""

    @cached_property
    def type(self) -> Type:
        type = wrap_type(self.raw.type)
        is_opaque_memref = isinstance(type, ScalarType) and type.name.startswith("memref<")
        return (without_layout_map(self.raw) if is_opaque_memref else None) or type

    @property
    def type_text(self) -> str:
        """As MLIR prints it. `type` takes two ways to write one layout as the same."""
        return str(self.raw.type)

    @property
    def shaped_type(self) -> ShapedType:
        """The type of a tensor, memref or vector. A memref whose layout is not strided may have none."""
        if not isinstance(self.type, ShapedType):
            place = (self.op or self.block.parent).location
            raise Unsupported(place, f"{self.name} has the type {self.type}, which is not supported")
        return self.type

    @cached_property
    def op(self) -> "Op | None":
        """The op that defines it; `None` for a block argument."""
        owner = self.raw.owner
        return None if isinstance(owner, ir.Block) else self.module.handle(Op, owner.operation)

    @property
    def block(self) -> "Block":
        return self.op.block if self.op else self.module.handle(Block, self.raw.owner)

    @property
    def number(self) -> int:
        """Its position among the op's results or the block's arguments."""
        return int(ir.OpResult(self.raw).result_number if self.op else ir.BlockArgument(self.raw).arg_number)

    @property
    @once_if_frozen
    def uses(self) -> list["Use"]:
        """In MLIR's order, which is not program order."""
        return [Use(self.module.handle(Op, use.owner.operation), use.operand_number) for use in self.raw.uses]

    @property
    def name(self) -> str:
        """The user's name for it where their text still shows one, else the printer's."""
        return self.written_name or str(self.raw.get_name())

    @property
    def written_name(self) -> str | None:
        source = self.module.source
        place = locate(self.raw.location, source)
        name = None
        if self.op is None and self.raw.location.is_a_name():  # an argument of a rule's instance, which is in no file
            name = f"%{self.raw.location.name_str}"
        elif place.file == source.name and self.op is None:
            name = source.argument_name(place.line, place.column)
        elif place.file == source.name and self.op:
            names = source.result_names(place.line, place.column)
            name = names[self.number] if len(names) == len(self.op.results) else None
        return name

    def __repr__(self) -> str:
        return self.name


@dataclass(frozen=True)
class Use:
    """One operand slot of an op."""

    op: "Op"
    number: int

    @property
    def value(self) -> Value:
        return self.op.module.handle(Value, self.op.raw.operands[self.number])


class Block(Handle):
    @property
    @once_if_frozen
    def arguments(self) -> list[Value]:
        return [self.module.handle(Value, argument) for argument in self.raw.arguments]

    @property
    @once_if_frozen
    def ops(self) -> list["Op"]:
        return [self.module.handle(Op, op.operation) for op in self.raw]

    @property
    @once_if_frozen
    def terminator(self) -> "Op":
        return self.module.handle(Op, self.raw.operations[-1].operation)

    @property
    @once_if_frozen
    def parent(self) -> "Op":
        return self.module.handle(Op, self.raw.owner.operation)


class Op(Handle):
    def __init__(self, raw: Any, module: Module) -> None:
        super().__init__(raw, module)
        self.name = plain_name(raw)
        """For another dialect's function, return or call, that of the `func` dialect."""

    @property
    def full_name(self) -> str:
        """Its own, whatever dialect it is of."""
        return str(self.raw.name)

    @property
    @once_if_frozen
    def successors(self) -> list[Block]:
        return [self.module.handle(Block, raw) for raw in self.raw.successors]

    @cached_property
    def _raw_regions(self) -> list[Any]:
        """An op keeps its regions for life, and most have none."""
        return list(self.raw.regions)

    @property
    @once_if_frozen
    def operands(self) -> list[Value]:
        return [self.module.handle(Value, operand) for operand in self.raw.operands]

    @property
    def operand_uses(self) -> list[Use]:
        return [Use(self, number) for number in range(len(self.raw.operands))]

    @property
    def operand_groups(self) -> list[list[Value]]:
        """The operands of an op that has `operandSegmentSizes`, group by group."""
        operands = iter(self.operands)
        return [[next(operands) for _ in range(size)] for size in self.attribute("operandSegmentSizes")]

    @cached_property
    def results(self) -> list[Value]:
        return [self.module.handle(Value, result) for result in self.raw.results]

    @property
    def result(self) -> Value:
        (result,) = self.results
        return result

    @property
    def regions(self) -> list[list[Block]]:
        return [[self.module.handle(Block, block) for block in region] for region in self._raw_regions]

    @property
    @once_if_frozen
    def blocks(self) -> list[Block]:
        return [self.module.handle(Block, block) for region in self._raw_regions for block in region]

    @property
    @once_if_frozen
    def body(self) -> Block:
        """The entry block of the first region."""
        return self.regions[0][0]

    @property
    @once_if_frozen
    def block(self) -> Block:
        return self.module.handle(Block, self.raw.block)

    @property
    def parent(self) -> "Op | None":
        return None if self is self.module.op else self.block.parent

    @property
    @once_if_frozen
    def location(self) -> Location:
        return locate(self.raw.location, self.module.source)

    @property
    @once_if_frozen
    def is_registered(self) -> bool:
        return bool(self.raw.context.is_registered_operation(self.name))

    def attribute(self, name: str, default: Any = None) -> Any:
        """The attribute as a Python value; see `attributes.decode`."""
        answers = {} if self.module.answers is None else self.module.answers
        if (key := (self, name)) not in answers:
            answers[key] = self._decoded(name)
        return default if answers[key] is None else answers[key]

    def _decoded(self, name: str) -> Any:
        if (raw := self.raw.attributes.get(name)) is None:
            return None
        if isinstance(value := decode(raw), str) and (resource := self.module.resources.of(raw)):
            return decode_resource(raw, resource)
        return value

    @property
    @once_if_frozen
    def attribute_names(self) -> list[str]:
        return [*self.raw.attributes.keys(), *(self.foreign_properties if self.name != self.full_name else ())]

    @property
    @once_if_frozen
    def attribute_texts(self) -> dict[str, str]:
        texts = {name: self.module.resources.identified(str(raw)) for name, raw in self.raw.attributes.items()}
        if not self.is_registered and (properties := self.properties_text):
            texts["<properties>"] = properties
        return texts | self.foreign_properties if self.name != self.full_name else texts

    @property
    def foreign_properties(self) -> dict[str, str]:
        """The texts of an unregistered op's properties, which the bindings give by name but do not list."""
        if self.raw.context.is_registered_operation(self.full_name) or not (printed := self.properties_text):
            return {}
        texts = {name: self.raw.attributes.get(name) for name in sorted(property_names(f'""() {printed}'))}
        if not printed.startswith("<{") or any(raw is None for raw in texts.values()):
            return {"<properties>": printed}
        return {name: self.module.resources.identified(str(raw)) for name, raw in texts.items()}

    @property
    @once_if_frozen
    def properties_text(self) -> str:
        """Its properties, then its other attributes. Only the printer shows a property that is no attribute."""
        printed = self.raw.get_asm(print_generic_op_form=True, use_local_scope=True, skip_regions=True)
        rest = printed[printed.index(")", printed.index('"(')) + 1 :].lstrip()
        rest = rest.partition("]")[2].lstrip() if rest.startswith("[") else rest  # its successors
        return self.module.resources.identified(rest.rpartition(" : (")[0]) if rest.startswith("<") else ""

    def walk(self) -> Iterator["Op"]:
        """The ops nested in this one, in program order, each after those it contains; then this one."""
        for block in self.blocks:
            for op in block.ops:
                if op._raw_regions:
                    yield from op.walk()
                else:
                    yield op
        yield self

    @property
    def text(self) -> str:
        """Custom syntax without aliases, so that it stands by itself."""
        return with_booleans_spelled_out(str(self.raw.get_asm(use_local_scope=True))).rstrip("\n")

    @property
    def named_text(self) -> str:
        """The same, with the names that its arguments have in their locations."""
        return with_booleans_spelled_out(str(self.raw.get_asm(use_local_scope=True, use_name_loc_as_prefix=True)))

    @property
    @once_if_frozen
    def generic_text(self) -> str:
        """Generic syntax without locations or aliases. Equal for functions that differ only in SSA names."""
        return self.module.resources.identified(self.raw.get_asm(print_generic_op_form=True, use_local_scope=True))

    def __repr__(self) -> str:
        names = ", ".join(result.name for result in self.results)
        return f"{names} = {self.raw.name}" if names else str(self.raw.name)
