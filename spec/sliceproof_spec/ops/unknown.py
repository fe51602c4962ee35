"""Ops whose meaning we do not know: each is an uninterpreted, monotone function of its operands."""

from collections.abc import Hashable, Sequence
from dataclasses import replace
from typing import TypeGuard

from .. import ir
from ..model.machine import Machine
from ..model.trace import Observed
from ..model.values import UNDEF, Buffer, Memref, Scalar, Tensor, Value
from ..model.world import Arbitrary
from ..smt.logic import Bool, Index, Shape, all_of, exists, implies, negate
from ..smt.symbols import uninterpreted
from .registry import SEMANTICS


def op_key(op: ir.Op) -> str:
    """The op's name and attributes, but for the markers that analyses leave."""
    if op.name == "func.call":
        return f"@{op.attribute('callee')}"
    attributes = {name: text for name, text in op.attribute_texts.items() if name not in ir.ANALYSIS_MARKERS}
    hidden = op.properties_text if op.name not in SEMANTICS and op.is_registered else ""
    return f"{op.name}{attributes or ''}{hidden}"


def signature(op: ir.Op, ranks: Sequence[int]) -> Hashable:
    """What must be equal for two ops to be one function. A tensor may have become a memref."""
    is_cast = op.name == ir.UNREALIZED_CAST  # its types are all that says what it does
    elements = tuple(operand.type if is_cast else ir.element_type(operand.type) for operand in op.operands)
    types = [result.type for result in op.results]
    results = [replace(t, kind="tensor", layout=None, annotation="") if _is_memref(t) else t for t in types]
    return op_key(op), elements, tuple(ranks), tuple(results)


def _is_memref(type: ir.Type) -> TypeGuard[ir.ShapedType]:
    return ir.is_memref(type)


def slots_key(op: ir.Op) -> Hashable:
    """Finds an op in `World.tensor_slots`."""
    return op_key(op), len(op.operands), len(op.results)


def unknown_effect(m: Machine, op: ir.Op) -> list[Value]:
    """An unregistered op, or a call to a function without a body."""
    accesses, operands = ir.accesses(op), _arguments(m, op)
    arguments = [
        seen if access.reads else _unread(m, op, n, seen) for n, (seen, access) in enumerate(zip(operands, accesses))
    ]
    m.world.assume("an unknown op touches only its operands and the globals open to it, and keeps no reference to them")
    m.world.assume("nobody looks at memory after an unknown op that does not return")
    key = signature(op, [len(argument.tensor.shape) for argument in arguments])
    answers = _answers(m, op, key, arguments)
    results, contents = answers[: len(op.results)], answers[len(op.results) :]
    exposed = _exposed_globals(m, op)
    globals = {
        name: (m.memory.load(view), m.world.answer(name, m.trace.effect_count, type, view.shape))
        for name, (view, type) in exposed.items()
    }
    m.emit(key, arguments, results + [contents[number] for number in ir.written_buffers(op)], globals)
    for name, (view, _) in exposed.items():
        m.write(view.places, globals[name][1].tensor.at)

    in_buffers = [operand for operand in operands if operand.places]
    for place in (place for operand in in_buffers for place in operand.places) if len(in_buffers) > 1 else ():
        m.forbid_twins(place)  # the op could tell whether they are shared
    for operand, access, after in zip(operands, accesses, contents):
        if access.writes:
            _overwrite(m, operand, after.tensor)
    return _as_values(m, op, [result.tensor for result in results])


def _exposed_globals(m: Machine, op: ir.Op) -> dict[str, tuple[Memref, ir.ShapedType]]:
    """Of those that either program uses."""
    own = (each for each in m.world.globals if ir.Global.named(op, each.name) == each and each.is_exposed_to(op))
    return {f"@{each.name}": (m.world.globals[each], each.type) for each in own if each.type}


def _stands_for_tensor(m: Machine, op: ir.Op, slot: int) -> bool:
    return slot in m.world.tensor_slots.get(slots_key(op), ())


def _unread(m: Machine, op: ir.Op, number: int, operand: Observed) -> Observed:
    """The callee sees only the shape. What it leaves of a buffer would still show, but not that of a tensor."""
    if not isinstance(op.operands[number].type, ir.ShapedType):
        return operand
    if operand.view and number in ir.written_buffers(op) and not _stands_for_tensor(m, op, number):
        raise ir.Unsupported(op.location, f"{op_key(op)} writes a memref that it does not read")
    return replace(operand, tensor=Tensor.of(operand.tensor.shape, lambda _: UNDEF))


def _overwrite(m: Machine, operand: Observed, after: Tensor) -> None:
    if not operand.view:
        m.write(operand.tensor.writable_places, lambda _: UNDEF)
        return

    def changes(index: Index) -> Bool:
        old, new = operand.tensor.at(index), after.at(index)
        return negate(all_of(old.refines(new), new.refines(old)))

    for place in operand.places:
        if place.buffer.writable:
            m.write([place], after.at)
        else:
            unchanged = negate(exists(after.shape, changes))
            m.require(implies(place.when, unchanged), "it leaves read-only buffers alone [unknown.read_only]")


def unsupported(m: Machine, op: ir.Op) -> list[Value]:
    """A registered op that has no entry here. It may have UB of its own, so a target may not apply it anew."""
    if not ir.is_effect_free(op) or op.name == "ub.unreachable":
        raise ir.Unsupported(op.location, f"{op.name} is not supported")
    arguments = [argument.tensor for argument in _arguments(m, op)]
    if masking := ir.Masking.of(op):
        arguments += [m.observe(name).tensor for name in (masking.mask, masking.passthru) if name]
    if m.point is not None:
        return _unsupported_in_payload(m, op)
    for argument in arguments:
        for place in argument.writable_places:
            m.gap(place.when, "unsupported", "it is not supported, and may write a lent buffer")
    key = signature(op, [len(argument.shape) for argument in arguments])
    m.trace.unsupported.append((m.counts, op, key, arguments))
    free = [m.world.given("result", ir.element_type(r.type), m.world.shape(r.type, "size")) for r in op.results]
    return _as_values(m, op, [each.tensor for each in m.world.apply(key, arguments, free)])


def form_of(op: ir.Op) -> Hashable:
    """Equal for two ops that differ only in their operands' values."""
    return op_key(op), tuple(value.type for value in (*op.operands, *op.results)), bool(ir.Masking.of(op))


def is_left_alone(m: Machine, op: ir.Op) -> bool:
    """An op that both programs have alike is best an unknown function: that needs no bound, and no one order."""
    return m.point is None and form_of(op) in m.world.left_alone


def _unsupported_in_payload(m: Machine, op: ir.Op) -> list[Value]:
    """Only scalar arithmetic and casts, which have no UB and spread `undef`."""
    arithmetic = op.name.partition(".")[0] in ("arith", "builtin", "complex", "math")
    if not arithmetic or any(isinstance(value.type, ir.ShapedType) for value in (*op.operands, *op.results)):
        raise ir.Unsupported(op.location, f"{op.name} inside the body of an elementwise op")
    operands = [m.scalar(operand) for operand in op.operands]
    defined = all_of(*(operand.defined for operand in operands))
    name, terms = str(signature(op, [])), [operand.term for operand in operands]
    sorts = [m.world.theory.sort(ir.element_type(result.type)) for result in op.results]
    return [
        UNDEF if defined is False else Scalar(uninterpreted(f"{name}.{number}", sort, *terms), defined)
        for number, sort in enumerate(sorts)
    ]


def _arguments(m: Machine, op: ir.Op) -> list[Observed]:
    if op.blocks:
        raise ir.Unsupported(op.location, f"{op.name} has a region, and is not supported")
    for value in (*op.operands, *op.results):
        if ir.element_type(value.type).name.startswith("memref<"):
            raise ir.Unsupported(op.location, f"{op.name} on {value.type}")
    for slot, result in enumerate(op.results, len(op.operands)):
        if ir.is_unranked(result.type) or (ir.is_memref(result.type) and not _stands_for_tensor(m, op, slot)):
            raise ir.Unsupported(op.location, f"{op.name} returns {result.type}, and is not supported")
    arguments = [m.observe(operand) for operand in op.operands]
    if any(ir.is_tensor(result.type) for result in op.results):
        for place in (place for argument in arguments for place in argument.places):
            m.gap(place.when, "doubt", "its result may live in the buffer of an operand")
    return arguments


def _answers(m: Machine, op: ir.Op, key: Hashable, arguments: Sequence[Observed]) -> list[Arbitrary]:
    """The results, then what the op would leave in each operand."""
    world, tensors = m.world, [argument.tensor for argument in arguments]
    # Like a scalar argument, a scalar that comes from defined scalars alone is defined.
    from_scalars = not any(isinstance(operand.type, ir.ShapedType) for operand in op.operands)
    sure = from_scalars and all_of(*(tensor.at(()).defined for tensor in tensors))
    if sure is not False and any(isinstance(result.type, ir.ScalarType) for result in op.results):
        world.assume("a scalar that an unknown op makes of defined scalars is defined")
    slots: list[tuple[ir.Type, Shape | None, Bool]] = [
        *((result.type, None, not isinstance(result.type, ir.ShapedType) and sure) for result in op.results),
        *((operand.type, tensor.shape, False) for operand, tensor in zip(op.operands, tensors)),
    ]
    if world.stateful:
        return [world.answer((key, number), m.trace.effect_count, *slot) for number, slot in enumerate(slots)]
    free = [
        world.given("answer", ir.element_type(type), world.shape(type, "size") if shape is None else shape, defined)
        for type, shape, defined in slots
    ]
    return list(world.apply(key, tensors, free))


def _as_values(m: Machine, op: ir.Op, tensors: Sequence[Tensor]) -> list[Value]:
    def as_value(type: ir.Type, tensor: Tensor) -> Value:
        if _is_memref(type):
            m.world.assume("a memref that an unknown op returns in place of a tensor is a buffer of its own")
            return m.world.whole_view(Buffer(op.name, tensor.shape, tensor.elements), type)
        return tensor if isinstance(type, ir.ShapedType) else tensor.at(())

    return [as_value(result.type, tensor) for result, tensor in zip(op.results, tensors)]
