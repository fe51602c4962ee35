"""Reasons why a write does no harm to a read, although it falls between that read and the definition it expects."""

from collections.abc import Callable

from sliceproof_spec import ir

from ..analysis.buffers import MATERIALIZE
from .accesses import Access, Program
from .models.tensor import PARALLEL_INSERT, may_have_zero_stride

Harmless = Callable[[Program, Access, Access], bool]
"""Asked of a read and a write, in that order."""


def op_reads_its_own_destination(program: Program, read: Access, write: Access) -> bool:
    return read.use == write.use and not _spans_iterations(program, read, write)


def access_is_elementwise(program: Program, read: Access, write: Access) -> bool:
    op = read.use.op
    if op is not write.use.op or _spans_iterations(program, read, write):
        return False
    is_one_view = program.places.are_equivalent(read.value, write.value)
    return is_one_view and program.flow.models[op].is_elementwise(read.use, write.use)


def source_is_already_in_place(program: Program, read: Access, write: Access) -> bool:
    """An insertion's source is the very subset that it writes."""
    is_one_step = read.use.op is write.use.op and not _spans_iterations(program, read, write)
    return is_one_step and program.places.is_inserted_where_it_lies(read.use)


def source_is_read_after_insertion(program: Program, read: Access, write: Access) -> bool:
    """Where a source shares the buffer that it is inserted into, each of its elements is stored onto itself."""
    op = write.use.op
    is_other_read = op.name == "tensor.insert_slice" and read.value is op.operands[0] and read.use.op is not op
    if not is_other_read or _spans_iterations(program, read, write):
        return False
    return program.places.is_inserted_where_it_lies(ir.Use(op, 0)) and not may_have_zero_stride(ir.Slice.of(op))


def value_is_stored_in_itself(program: Program, read: Access, write: Access) -> bool:
    op = write.use.op
    return op.name == MATERIALIZE and op.operands[0] is op.operands[1]


def write_is_in_replaced_subset(program: Program, read: Access, write: Access) -> bool:
    """An insertion does not read the part of its destination that it replaces."""
    if (
        write.use.op.name == PARALLEL_INSERT
        and write.value is not read.value
        and write.value.block.parent is read.use.op
    ):
        return False  # the insertions into a loop's other outputs do not come before those into this one
    skipped = read.skipped
    if loop := _loop_around_both(program, read, write):
        skipped = tuple(place for place in skipped if program.fixed_part(place, loop) is place)
    return any(map(write.place.is_within, skipped))


def branches_are_exclusive(program: Program, read: Access, write: Access) -> bool:
    if _spans_iterations(program, read, write):
        return False
    reading, writing = (
        {op.block.parent: op.block for op in (access.use.op, *program.schedule.around(access.use.op))}
        for access in (read, write)
    )
    models = program.flow.models
    forks = (op for op, block in reading.items() if writing.get(op, block) is not block)
    return any(op in models and not models[op].repeats_regions() for op in forks)


def subsets_are_disjoint(program: Program, read: Access, write: Access) -> bool:
    loop = _loop_around_both(program, read, write)
    place = program.fixed_part(read.place, loop) if loop else read.place
    return place is not None and program.places.are_disjoint(place, write.place)


def buffers_are_distinct(program: Program, read: Access, write: Access) -> bool:
    """Two buffers are in one alias set as soon as some third value may be either."""
    first, second = read.place.root, write.place.root
    return first is not second and first.is_own_buffer and second.is_own_buffer


HARMLESS: tuple[Harmless, ...] = (
    op_reads_its_own_destination,
    access_is_elementwise,
    source_is_already_in_place,
    source_is_read_after_insertion,
    value_is_stored_in_itself,
    write_is_in_replaced_subset,
    branches_are_exclusive,
    subsets_are_disjoint,
    buffers_are_distinct,
)


def _loop_around_both(program: Program, read: Access, write: Access) -> ir.Op | None:
    """A loop in which the write may belong to an earlier iteration than the read."""
    loop = read.span.loop
    return loop if loop and program.schedule.contains(loop, write.use.op) else None


def _spans_iterations(program: Program, read: Access, write: Access) -> bool:
    return _loop_around_both(program, read, write) is not None
