"""Calls and asserts."""

from .. import ir
from ..model.machine import Machine
from ..model.values import Memref, Scalar, Value
from ..smt.logic import all_of, any_of, negate
from .cf import handed_over, run_region
from .registry import defines
from .unknown import unknown_effect


@defines("func.call")
def call(m: Machine, op: ir.Op) -> list[Value]:
    callee = ir.lookup_symbol(op, op.attribute("callee"))
    assert callee
    if not callee.blocks:
        return unknown_effect(m, op) if m.point is None else _call_in_payload(m, op)
    if op in m.callers:
        raise ir.Unsupported(op.location, f"recursive call to @{op.attribute('callee')}")
    arguments = [m.get(operand) for operand in op.operands]
    for number in (argument.number for argument in callee.body.arguments if ir.is_noalias(argument)):
        _doubt_shared_buffers(m, arguments[number], [*arguments[:number], *arguments[number + 1 :]])
    with m.inside(op):
        results = run_function(m, callee, arguments)
    m.op = op
    return results


def _call_in_payload(m: Machine, op: ir.Op) -> list[Value]:
    """A function of scalars. Any other call is an effect, which a payload may not have."""
    types = [value.type for value in (*op.operands, *op.results)]
    is_used = op.operands and op.results and all(result.uses for result in op.results)
    if not (is_used and all(isinstance(type, ir.ScalarType) and type.kind != "opaque" for type in types)):
        m.forbid_in_payload()
    name, elements = f"@{op.attribute('callee')}", [ir.element_type(operand.type) for operand in op.operands]
    m.world.assume(f"{name}, which a payload calls, only computes its results from its operands")
    functions = (m.world.on_scalars(f"{name}.{r.number}", ir.element_type(r.type), elements) for r in op.results)
    return [function(*map(m.scalar, op.operands)) for function in functions]


def _doubt_shared_buffers(m: Machine, promised: Value, others: list[Value]) -> None:
    for place in promised.places if isinstance(promised, Memref) else ():
        rivals = [each for other in others if not isinstance(other, Scalar) for each in other.places]
        shared = any_of(place.buffer.storage == "global", *(r.when for r in rivals if r.buffer is place.buffer))
        m.gap(all_of(place.when, shared), "doubt", "the callee can reach an llvm.noalias argument in another way")


def run_function(m: Machine, function: ir.Op, arguments: list[Value]) -> list[Value]:
    with m.allocation_scope():
        ends = run_region(m, function, arguments)
    for reached, end in ends:
        m.op = end
        if m.op.name != "func.return":
            raise ir.Unsupported(m.op.location, f"{m.op.name} at the end of a function")
        with m.only_when(reached):
            for operand in m.op.operands:
                m.observe(operand)  # returning counts as reading
    return handed_over(m, ends)


@defines("cf.assert")
def assert_(m: Machine, op: ir.Op) -> None:
    holds = m.condition(op.operands[0])
    with m.only_when(negate(holds)):
        m.emit("cf.assert", [], [])
        m.running = all_of(m.running, negate(m.reached))
