"""The way back from an inserted value to the tensors it is computed in, through equivalent values and reshapes."""

from collections.abc import Container, Iterator
from dataclasses import dataclass

from sliceproof_spec import ir

from ...analysis import Facts
from ...subsets import SubsetExtractionOp, SubsetInsertionOp, subset_op

COLLAPSE = "tensor.collapse_shape"
EXPAND = "tensor.expand_shape"


@dataclass(frozen=True)
class Origin:
    """An operand at which a chain begins, and the reshapes on the chain in the order that they run."""

    use: ir.Use
    reshapes: tuple[ir.Op, ...] = ()


def is_empty(value: ir.Value) -> bool:
    return value.op is not None and value.op.name == "tensor.empty"


def origins(end: ir.Use, facts: Facts, visited: set[ir.Value], skipped: Container[ir.Value] = ()) -> Iterator[Origin]:
    """`Equivalences.beginnings`, continued through reshapes. Of several ways to one operand, it gives one."""
    pending = [Origin(end)]
    while pending:
        last = pending.pop()
        for use in facts.equivalences.beginnings(last.use, visited, skipped):
            op = use.value.op
            if op is None or op.name not in (COLLAPSE, EXPAND):
                yield Origin(use, last.reshapes)
            elif use.value not in visited:
                visited.add(use.value)
                pending.append(Origin(ir.Use(op, 0), (op, *last.reshapes)))


def is_only_way(origin: Origin, end: ir.Use, facts: Facts, given: ir.Op | None = None) -> bool:
    """Whether the operand comes from this origin, by these very reshapes, in every run that runs `given`."""
    for reshape in reversed(origin.reshapes):
        if any(use.value.op is not reshape for use in facts.equivalences.beginnings(end, set(), given=given)):
            return False
        end = ir.Use(reshape, 0)
    return all(use == origin.use for use in facts.equivalences.beginnings(end, set(), given=given))


def nested_uses(use: ir.Use, facts: Facts) -> list[ir.Use]:
    """If `use` is an insertion's destination, the other uses of that tensor in which the inserted value is computed."""
    found, pending = {use: None}, [use]
    while pending:
        destination = pending.pop()
        inner = subset_op(destination.op)
        if not isinstance(inner, SubsetInsertionOp) or inner.destination_operand != destination:
            continue
        for start in _starts_in_place(inner, facts, set()):
            extraction = subset_op(start.value.op) if start.value.op else None
            nested = extraction.source_operand if isinstance(extraction, SubsetExtractionOp) else start
            if nested not in found:
                found[nested] = None
                pending.append(nested)
    return list(found)[1:]


def values_leading_to(end: ir.Use, facts: Facts) -> set[ir.Value]:
    """The values of the chains that end here, and of those that are computed in place and inserted into them."""
    chain: set[ir.Value] = set()
    list(origins(end, facts, chain))
    pending = list(chain)
    while pending:
        op = pending.pop().op
        inner = subset_op(op) if op else None
        if isinstance(inner, SubsetInsertionOp):
            visited: set[ir.Value] = set()
            if starts := _starts_in_place(inner, facts, visited):
                visited.update(start.value for start in starts)
                pending += visited - chain
                chain |= visited
    return chain


def _starts_in_place(insertion: SubsetInsertionOp, facts: Facts, visited: set[ir.Value]) -> list[ir.Use]:
    """The operands at which the inserted value begins as the very subset that it overwrites."""
    if not ir.is_tensor(insertion.source_operand.value.type):
        return []
    starts, ends = [], [insertion.source_operand]
    while ends:
        for origin in origins(ends.pop(), facts, visited):
            value = origin.use.value
            if insertion.is_same_subset(value):
                starts.append(origin.use)
            elif origin.reshapes and value.op and value.op.name == "tensor.extract_slice":  # may undo an expansion
                visited.add(value)
                ends.append(ir.Use(value.op, 0))
    return starts
