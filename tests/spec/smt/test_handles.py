"""A handle builds and takes apart terms as Z3's own classes do."""

import operator

import pytest
import z3

from sliceproof_spec.smt import terms
from sliceproof_spec.smt.symbols import INT, uninterpreted

X, Y = (uninterpreted(name, INT) for name in "xy")
OPERATORS = [getattr(operator, name) for name in ("add", "sub", "mul", "mod", "lt", "le", "gt", "ge")]


def plain(term):
    return z3.ArithRef(term.ast) if isinstance(term, z3.ArithRef) else term


@pytest.mark.parametrize("operate", OPERATORS)
@pytest.mark.parametrize("operands", [(X, Y), (X, -3), (2**70, X), (X, True), (X, z3.Int("z"))], ids=str)
def test_an_operator_builds_the_same_term(operate, operands) -> None:
    ours, theirs = operate(*operands), operate(*map(plain, operands))
    assert ours.eq(theirs) and isinstance(ours, type(theirs))


def test_children_have_the_classes_that_z3_gives_them() -> None:
    floats = z3.FP("f", z3.Float32()), z3.FPVal(1, z3.Float32()), z3.RNE()
    operands = X, 3, X < Y, True, z3.Exists([X], X < Y), z3.BitVec("b", 8), z3.BitVecVal(1, 8), *floats
    term = uninterpreted("of", INT, *operands)
    for ours, theirs in zip(term.children(), plain(term).children(), strict=True):
        assert ours.eq(theirs) and isinstance(ours, type(theirs))


def test_a_term_of_the_wrong_sort_is_an_error() -> None:
    with pytest.raises(z3.Z3Exception):
        terms.negation(X)
    with pytest.raises(z3.Z3Exception):
        terms.equality(z3.BitVec("a", 8), z3.BitVec("b", 16))
