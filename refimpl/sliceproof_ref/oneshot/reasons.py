"""Why an operand is not in place. `str` of a reason is a sentence with the user's names and lines."""

from dataclasses import dataclass

from sliceproof_spec import ir


def describe_value(value: ir.Value) -> str:
    return f"{value.name} (line {(value.op or value.block.parent).location.line})"


def describe_op(op: ir.Op) -> str:
    return f"{op!r} (line {op.location.line})"


@dataclass(frozen=True)
class ReadAfterWrite:
    definition: ir.Value
    write: ir.Use
    read: ir.Use

    def __str__(self) -> str:
        write, read = describe_op(self.write.op), describe_op(self.read.op)
        return f"{write} would overwrite {describe_value(self.definition)}, which {read} still reads"


@dataclass(frozen=True)
class Race:
    loop: ir.Op
    definition: ir.Value
    write: ir.Use
    read: ir.Use

    def __str__(self) -> str:
        write, read = describe_op(self.write.op), describe_op(self.read.op)
        threads = f"another thread of {describe_op(self.loop)}"
        return f"{write} would overwrite {describe_value(self.definition)}, which {read} reads in {threads}"


@dataclass(frozen=True)
class SimultaneousWrites:
    write: ir.Use
    other: ir.Use

    def __str__(self) -> str:
        first, second = (f"operand {use.number} of {describe_op(use.op)}" for use in (self.write, self.other))
        return f"{first} and {second} would be written in one buffer at once"


@dataclass(frozen=True)
class ReadOnly:
    value: ir.Value
    write: ir.Use

    def __str__(self) -> str:
        return f"{describe_op(self.write.op)} would write {describe_value(self.value)}, which is read-only"


@dataclass(frozen=True)
class RepeatedCells:
    value: ir.Value
    write: ir.Use

    def __str__(self) -> str:
        return f"{describe_op(self.write.op)} would write {describe_value(self.value)}, whose stride may be 0"


@dataclass(frozen=True)
class CopyBeforeWrite:
    write: ir.Use

    def __str__(self) -> str:
        return f"{describe_op(self.write.op)} writes it, and copy-before-write is set"


Reason = ReadAfterWrite | Race | SimultaneousWrites | ReadOnly | RepeatedCells | CopyBeforeWrite
