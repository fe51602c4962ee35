"""What a function reaches through symbols: callees and globals."""

import re
from collections.abc import Callable, Hashable, Iterable
from dataclasses import dataclass
from typing import Any, TypeVar

from .graph import Op, Value, once_if_frozen
from .queries import lookup_outward, lookup_symbol
from .scanning import STRING, unescaped
from .types import ShapedType, is_memref
from .views import argument_attributes

H = TypeVar("H", bound=Hashable)

_SYMBOL_OR_STRING = re.compile(rf"@({STRING}|[\w$.]+)|{STRING}")


def callee(op: Op) -> Op | None:
    """The function that a `func.call` calls; `None` for any other op."""
    return lookup_symbol(op, op.attribute("callee")) if op.name == "func.call" else None


def closure(starts: Iterable[H], successors: Callable[[H], Iterable[H]]) -> list[H]:
    """The starts and all that they lead to, each once, the nearest first."""
    seen = set(found := list(dict.fromkeys(starts)))
    for current in found:
        new = [each for each in dict.fromkeys(successors(current)) if each not in seen]
        seen.update(new)
        found += new
    return found


@once_if_frozen
def reachable_ops(function: Op) -> list[Op]:
    """The ops of the function, and of each function that it calls, directly or not."""
    ops: list[Op] = []

    def callees(current: Op) -> Iterable[Op]:
        ops.extend(inside := list(current.walk()))
        return filter(None, map(callee, inside))

    closure([function], callees)
    return ops


def is_unknown(op: Op) -> bool:
    """Whether it is an unregistered op, or a call to a function without a body."""
    return not op.is_registered or bool((function := callee(op)) and not function.blocks)


def is_private(symbol: Op) -> bool:
    return bool(symbol.attribute("sym_visibility") == "private")


def referenced(start: Op) -> dict[Op, str]:
    """The op and every symbol that it leads to, each with its text."""
    texts: dict[Op, str] = {}

    def named_by(op: Op) -> Iterable[Op]:
        texts[op] = op.generic_text
        return filter(None, (lookup_outward(op, name) for name in symbol_names(texts[op])))

    closure([start], named_by)
    return texts


def symbol_names(printed: str) -> list[str]:
    """The symbols that printed IR refers to."""
    names = dict.fromkeys(_SYMBOL_OR_STRING.findall(printed)) if "@" in printed else {}
    return [
        unescaped(name[1:-1]).decode(errors="surrogateescape") if name[0] == '"' else name for name in names if name
    ]


@dataclass(frozen=True)
class Access:
    """What an unknown op may do to one operand."""

    reads: bool = True
    writes: bool = True


def accesses(op: Op) -> list[Access]:
    """For each operand, what the callee's `bufferization.access` and `bufferization.writable` allow."""
    function = callee(op)

    def declared(number: int) -> Access:
        attributes = argument_attributes(function, number) if function else {}
        access = str(attributes.get("bufferization.access", "read-write"))
        return Access("read" in access, "write" in access and bool(attributes.get("bufferization.writable", True)))

    return [declared(number) for number in range(len(op.operands))]


def written_buffers(op: Op) -> dict[int, Value]:
    """The memref operands that an unknown op may write, by number."""
    operands = enumerate(zip(op.operands, accesses(op)))
    return {number: value for number, (value, access) in operands if is_memref(value.type) and access.writes}


@dataclass(frozen=True)
class Global:
    """A `memref.global`."""

    op: Op

    @classmethod
    def named(cls, user: Op, name: str) -> "Global | None":
        found = lookup_symbol(user, name)
        return cls(found) if found and found.name == "memref.global" else None

    @classmethod
    def of(cls, get_global: Op) -> "Global":
        found = cls.named(get_global, get_global.attribute("name"))
        assert found
        return found

    @classmethod
    def used_by(cls, function: Op) -> list["Global"]:
        return list(dict.fromkeys(cls.of(op) for op in reachable_ops(function) if op.name == "memref.get_global"))

    @property
    def name(self) -> str:
        return str(self.op.attribute("sym_name"))

    @property
    def type(self) -> ShapedType | None:
        """`None` if its layout is not strided."""
        type = self.op.attribute("type")
        return type if isinstance(type, ShapedType) else None

    @property
    def is_constant(self) -> bool:
        return bool(self.op.attribute("constant"))

    def is_exposed_to(self, unknown: Op) -> bool:
        """Whether an unknown op of its module may read and write it. An external one is defined elsewhere."""
        is_hidden = is_private(self.op) and self.initial_value is not None
        return not self.is_constant and (not is_hidden or self.op in referenced(unknown))

    @property
    def initial_value(self) -> Any:
        """An array; `True` if it is `uninitialized`; `None` if it is external; or the text of another attribute."""
        return self.op.attribute("initial_value")

    @property
    def is_input(self) -> bool:
        """Whether the module alone does not say what it holds when a function is called."""
        return not self.is_constant or self.initial_value is None
