"""The `complex` dialect. Its exact ops are those of `arith` on the two parts."""

import math
from collections.abc import Callable
from functools import partial, wraps

from ... import ir
from ...model.machine import Machine, Results
from ...model.values import UNDEF, Scalar
from ...smt import bits, floats
from ...smt.logic import Bits, Float, all_of, identical, ite, simplify
from ..elementwise import Evaluation, scalar_op
from ..registry import defines
from ..unknown import unsupported
from .floats import LOOSE_OPS

Parts = tuple[Scalar, Scalar]
Arithmetic = Callable[..., Scalar]
"""Applies the op of `arith` that it is given the name of to parts."""


def _parts(m: Machine, number: Scalar, part: ir.ScalarType) -> Parts:
    if number is UNDEF:
        return UNDEF, UNDEF
    assert isinstance(number.term, Bits)
    theory, halves = m.world.theory, []
    for low in (0, part.width):
        half = simplify(bits.extract(low + part.width - 1, low, number.term))
        halves.append(floats.from_bits(half, theory.sort(part)) if theory.is_ieee(part) else half)
    return Scalar(halves[0], number.defined), Scalar(halves[1], number.defined)


def _joined(m: Machine, real: Scalar, imaginary: Scalar, part: ir.ScalarType) -> Scalar:
    def pattern(term: object) -> Bits:
        if isinstance(term, Float):  # to which all NaNs are one
            nan = ir.float_array(math.nan, part).view(f"u{part.byte_count}")
            return ite(floats.is_nan(term), bits.bits_of(int(nan), part.width), floats.to_bits(term))
        assert isinstance(term, Bits)
        return term

    if real is UNDEF or imaginary is UNDEF:
        if not m.is_target and real is not imaginary:
            m.world.notes.masks_undef = m.op
        return UNDEF
    if not (m.is_target or identical(real.defined, imaginary.defined)):
        m.world.assume("a complex number that the source makes with one undef part is undef in both")
    term = simplify(bits.concatenate(pattern(imaginary.term), pattern(real.term)))
    return Scalar(term).only_if(all_of(real.defined, imaginary.defined))


def _part_type(op: ir.Op) -> ir.ScalarType | None:
    """`None` unless each of its types is a number, or a pair of numbers, that has a meaning here."""
    types = [value.type for value in (*op.operands, *op.results)]
    scalars = [type for type in types if isinstance(type, ir.ScalarType) and (type.part or type.kind != "opaque")]
    return next((type.part for type in scalars if type.part), None) if scalars == types else None


def complex_op(*names: str) -> Callable[[Callable[..., Scalar | Parts]], Callable[..., Scalar | Parts]]:
    """Its formula takes an `Arithmetic`, then the operands, each complex one as its `Parts`."""

    def register(formula: Callable[..., Scalar | Parts]) -> Callable[..., Scalar | Parts]:
        @defines(*names)
        @wraps(formula)
        def on_parts(m: Machine, op: ir.Op) -> Results:
            if not (part := _part_type(op)):
                return unsupported(m, op)
            if ir.flags(op, "fastmath"):
                return loose(m, op)
            operands = (
                _parts(m, m.scalar(each), part) if ir.element_type(each.type).part else m.scalar(each)
                for each in op.operands
            )
            result = formula(lambda name, *terms: scalar_op(m, f"arith.{name}", part, *terms), *operands)
            return result if isinstance(result, Scalar) else _joined(m, *result, part)

        return formula

    return register


@defines("complex.constant")
def constant(m: Machine, op: ir.Op) -> Results:
    if not _part_type(op):
        return unsupported(m, op)
    return Scalar(m.world.theory.constant(ir.element_type(op.result.type), op.attribute("value")))


@complex_op("complex.create")
def create(_: Arithmetic, real: Scalar, imaginary: Scalar) -> Parts:
    return real, imaginary


@complex_op("complex.re")
def real_part(_: Arithmetic, a: Parts) -> Scalar:
    return a[0]


@complex_op("complex.im")
def imaginary_part(_: Arithmetic, a: Parts) -> Scalar:
    return a[1]


@complex_op("complex.add")
def add(arith: Arithmetic, a: Parts, b: Parts) -> Parts:
    return arith("addf", a[0], b[0]), arith("addf", a[1], b[1])


@complex_op("complex.sub")
def subtract(arith: Arithmetic, a: Parts, b: Parts) -> Parts:
    return arith("subf", a[0], b[0]), arith("subf", a[1], b[1])


@complex_op("complex.mul")
def multiply(arith: Arithmetic, a: Parts, b: Parts) -> Parts:
    times = partial(arith, "mulf")
    return arith("subf", times(a[0], b[0]), times(a[1], b[1])), arith("addf", times(a[1], b[0]), times(a[0], b[1]))


@complex_op("complex.neg")
def negative(arith: Arithmetic, a: Parts) -> Parts:
    return arith("negf", a[0]), arith("negf", a[1])


@complex_op("complex.conj")
def conjugate(arith: Arithmetic, a: Parts) -> Parts:
    return a[0], arith("negf", a[1])


@defines("complex.eq", "complex.neq")
def compare(m: Machine, op: ir.Op) -> Results:
    if not (part := _part_type(op)):
        return unsupported(m, op)
    predicate, joining = ("oeq", "arith.andi") if op.name == "complex.eq" else ("une", "arith.ori")
    a, b = (_parts(m, m.scalar(operand), part) for operand in op.operands)
    answers = (scalar_op(m, "arith.cmpf", part, *both, result=ir.I1, predicate=predicate) for both in zip(a, b))
    return scalar_op(m, joining, ir.I1, *answers)


@defines("complex.bitcast")
def bitcast(m: Machine, op: ir.Op) -> Results:
    if not (part := _part_type(op)):
        return unsupported(m, op)
    number, (old, new) = m.scalar(op.operands[0]), (ir.element_type(each.type) for each in (*op.operands, op.result))
    if old == new or number is UNDEF:
        return number
    m.world.assume("in a complex.bitcast, the real part is the low half")
    half, whole = (ir.ScalarType("integer", f"i{width}", width) for width in (part.width, 2 * part.width))

    def recast(number: Scalar, old: ir.ScalarType, new: ir.ScalarType) -> Scalar:
        return number if old.kind == new.kind == "integer" else scalar_op(m, "arith.bitcast", old, number, result=new)

    if old.part:
        real, imaginary = (recast(each, part, half) for each in _parts(m, number, part))
        return recast(_joined(m, real, imaginary, half), whole, new)
    real, imaginary = (recast(each, half, part) for each in _parts(m, recast(number, old, whole), half))
    return _joined(m, real, imaginary, part)


@defines(*(f"complex.{name}" for name in ("abs", "angle", "cos", "div", "exp", "log", "sin", "sqrt", "tanh")))
def loose(m: Machine, op: ir.Op) -> Results:
    if not _part_type(op):
        return unsupported(m, op)
    m.world.assume(LOOSE_OPS)
    operands = [m.scalar(operand) for operand in op.operands]
    if any(operand is UNDEF for operand in operands):
        return UNDEF
    types, result_types = ([ir.element_type(value.type) for value in side] for side in (op.operands, op.results))
    e = Evaluation(m, op.name, operands, types, result_types, op)
    (term,) = e.unknown_results(*(operand.term for operand in operands), partial=bool(e.flags("fastmath")))
    return Scalar(term).only_if(all_of(e.defined, *(operand.defined for operand in operands)))
