"""Each fact about products is true, and together they spare the solver all reasoning that is not linear."""

import itertools

import pytest
import z3

from sliceproof_spec.smt.products import facts_of_products

A, B, N, M = NUMBERS = z3.Ints("a b n m")
CLAIMS = [
    z3.Implies(z3.And(N >= 0, A < B), A * N + N <= B * N),
    z3.Implies(A == B, A * N == B * N),
    z3.Implies(z3.And(N >= 0, A > 0), A * N >= N),
    z3.Implies(z3.And(N >= 0, A < 0), A * N + N <= 0),
    z3.Implies(A == 1, A * N == N),
    z3.Implies(A == 0, A * N == 0),
    z3.Implies(A == B, A * N * M == B * N * M),
    z3.Implies(N > 0, z3.And(A / N * N + A % N == A, A % N >= 0, A % N < N)),
    z3.Implies(z3.And(B >= 0, B < N), z3.And((A * N + B) / N == A, (A * N + B) % N == B)),
    z3.Implies(z3.And(B >= 0, B < N), (A * N + M * N + B) / N == A + M),
    z3.Implies(M > 0, A / N / M * M * N + A / N % M * N == A / N * N),
    z3.Implies(z3.And(N > 0, B >= 0, B < M), (A * M * N + B * N) / N / M == A),
]
OTHERS = [(A * N * N + B) / N > 0, A / (N * M) > A / 2, (2 * A * N - B) % N > 0, A / 2 / N > A / N / 2]


@pytest.mark.parametrize("formula", [*CLAIMS, *OTHERS], ids=lambda each: " ".join(str(each).split()))
def test_the_facts_hold_of_all_small_integers(formula):
    """Where a divisor is 0, the solver is asked whether they hold for any quotient."""
    facts = z3.And(facts_of_products(formula))
    for values in itertools.product((-1, 0, 3), (-1, 0, 1, 2), (-1, 0, 1, 2), (-1, 0, 2)):
        instance = z3.simplify(z3.substitute(facts, *zip(NUMBERS, map(z3.IntVal, values))))
        assert z3.is_true(instance) or is_valid(instance), values


@pytest.mark.parametrize("claim", CLAIMS, ids=lambda each: " ".join(str(each).split()))
def test_a_claim_follows_from_the_facts_by_linear_arithmetic(claim):
    formula = z3.Implies(z3.And(facts_of_products(claim)), claim)
    assert is_valid(uninterpreted(z3.simplify(formula, som=True)))


def is_valid(formula):
    solver = z3.SimpleSolver()
    solver.add(z3.Not(formula))
    return solver.check() == z3.unsat


def uninterpreted(term):
    """With a free function for each product of unknowns, quotient and remainder."""
    operands = [uninterpreted(each) for each in term.children()]
    if z3.is_mul(term):
        unknowns = sorted(each.sexpr() for each in term.children() if not z3.is_int_value(each))
        if unknowns[1:]:
            return z3.Product(*filter(z3.is_int_value, operands), z3.Int(" times ".join(unknowns)))
    if z3.is_idiv(term) or z3.is_mod(term):
        return z3.Function(f"free {term.decl()}", *[z3.IntSort()] * 3)(*operands)
    return term.decl()(*operands) if operands else term
