"""What differs in a rule: an assert in `@src` is a precondition, and a function without a body is any pure producer."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from .. import ir
from ..model.machine import Machine, Semantics
from ..model.trace import Effect
from ..model.values import UNDEF, Scalar, Tensor, Value
from ..model.world import Arbitrary
from ..smt.logic import Index, all_equal, all_of
from . import semantics_of

PRECONDITION = "its precondition holds"


@dataclass(frozen=True)
class Producer:
    """What a declaration promises. As in linalg, its last operands are the inits, one for each result."""

    returns_init_shape: bool = False
    ignores_init: bool = False
    elementwise: bool = False

    @classmethod
    def of(cls, declaration: ir.Op) -> "Producer":
        promised = [name.removeprefix(ir.PREFIX) for name in declaration.attribute_names if name in ir.PROMISES]
        arguments, results = ir.function_type(declaration)
        if promised and not (results and all(map(ir.is_tensor, results)) and arguments[-len(results) :] == results):
            raise ir.InputError(declaration.location, "its last arguments must be tensors of its result types")
        producer = cls(**dict.fromkeys(promised, True))
        return replace(producer, returns_init_shape=True) if producer.elementwise else producer


def is_precondition(op: ir.Op) -> bool:
    return op.name == "cf.assert" and any(outer.attribute("sym_name") == "src" for outer in ir.ancestors(op))


def producer_of(op: ir.Op) -> Producer | None:
    callee = ir.lookup_symbol(op, op.attribute("callee")) if op.name == "func.call" else None
    return Producer.of(callee) if callee and not callee.blocks else None


def semantics_in_rule(op: ir.Op) -> Semantics:
    return precondition if is_precondition(op) else produce if producer_of(op) else semantics_of(op)


def precondition(m: Machine, op: ir.Op) -> None:
    """An input that breaks it is excused, just like one on which the source has UB."""
    m.require(m.condition(op.operands[0]), PRECONDITION)


def produce(m: Machine, op: ir.Op) -> list[Value]:
    m.forbid_in_payload()
    producer, name = producer_of(op), f"@{op.attribute('callee')}"
    assert producer
    types = [value.type for value in (*op.operands, *op.results)]
    if any(isinstance(type, ir.ShapedType) and (type.kind == "memref" or type.shape is None) for type in types):
        raise ir.Unsupported(op.location, f"the producer {name} has a memref or an unranked type")
    observed = [m.observe(operand) for operand in op.operands]
    arguments = [each.tensor for each in observed]
    inits = arguments[len(arguments) - len(op.results) :]
    if producer.ignores_init:
        arguments[-len(inits) :] = (Tensor.of(init.shape, lambda _: UNDEF) for init in inits)

    free = []
    for number, result in enumerate(op.results):
        shape = inits[number].shape if producer.returns_init_shape else m.world.shape(result.type, "size")
        is_sure = not any(isinstance(type, ir.ShapedType) for type in (result.type, *types[: len(arguments)]))
        defined = is_sure and all_of(*(argument.at(()).defined for argument in arguments))
        free.append(m.world.given("produced", ir.element_type(result.type), shape, defined))
    answers = (
        _elementwise(m, op, arguments, free) if producer.elementwise else list(m.world.apply(name, arguments, free))
    )
    outputs = [answer.tensor for answer in answers]
    m.trace.effects.append(Effect(m.reached, op, name, 0, observed, answers, unordered=False, is_pure=True))

    if producer.returns_init_shape:
        return [m.update(init, output.at) for init, output in zip(inits, outputs)]
    for each in observed:
        m.write(each.tensor.writable_places, lambda _: UNDEF)
        for place in each.places if any(ir.is_tensor(result.type) for result in op.results) else ():
            m.gap(place.when, "doubt", f"it takes a lent tensor, and is not declared {ir.PREFIX}returns_init_shape")
    return [t if isinstance(result.type, ir.ShapedType) else t.at(()) for result, t in zip(op.results, outputs)]


def _elementwise(m: Machine, op: ir.Op, arguments: Sequence[Tensor], free: Sequence[Arbitrary]) -> list[Arbitrary]:
    shaped = [isinstance(operand.type, ir.ShapedType) for operand in op.operands]
    shape = arguments[-1].shape
    for argument, is_shaped in zip(arguments, shaped):
        if is_shaped and len(argument.shape) != len(shape):
            raise ir.InputError(op.location, "the tensors of an elementwise producer must have one rank")
        m.require(not is_shaped or all_equal(argument.shape, shape), "its operands have one shape")

    def output(number: int, answer: Arbitrary) -> Arbitrary:
        types = [ir.element_type(operand.type) for operand in op.operands]
        function = m.world.on_scalars(f"@{op.attribute('callee')}.{number}", answer.element, types)

        def element(index: Index) -> Scalar:
            return function(
                *(argument.at(index if is_shaped else ()) for argument, is_shaped in zip(arguments, shaped))
            )

        return replace(answer, tensor=Tensor.of(shape, element))

    return [output(number, answer) for number, answer in enumerate(free)]
