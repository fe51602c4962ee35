"""Carries terms over to isl, which solves linear constraints on integers, and its answers back to a certificate."""

import operator
from collections.abc import Callable, Iterable, Sequence
from functools import reduce
from typing import Any

import islpy as isl
import z3

from sliceproof_spec.smt.logic import Bool, Int, identity, ite, substitute
from sliceproof_spec.smt.symbols import serials_in

from ...kernel.certificate import Expression
from ...kernel.expressions import Names
from ..algebra import NoGuess, kind, subterms

_MOST_OPERATIONS = 2_000_000
"""For one question. isl has no timeout, and this takes about a second."""
_ARITHMETIC: dict[int | None, Callable[..., Any]] = {
    z3.Z3_OP_ADD: isl.PwAff.add,
    z3.Z3_OP_SUB: isl.PwAff.sub,
    z3.Z3_OP_MUL: isl.PwAff.mul,
}
_RELATIONS: dict[int | None, Callable[..., Any]] = {
    z3.Z3_OP_LE: isl.PwAff.le_set,
    z3.Z3_OP_LT: isl.PwAff.lt_set,
    z3.Z3_OP_GE: isl.PwAff.ge_set,
    z3.Z3_OP_GT: isl.PwAff.gt_set,
    z3.Z3_OP_EQ: isl.PwAff.eq_set,
    z3.Z3_OP_DISTINCT: isl.PwAff.ne_set,
}
_WRITTEN: dict[str, Callable[..., Expression]] = {
    "add": lambda a, b: ["+", a, b],
    "sub": lambda a, b: ["+", a, ["*", -1, b]],
    "minus": lambda a: ["*", -1, a],
    "mul": lambda a, b: ["*", a, b],
    "eq": lambda a, b: ["=", a, b],
    "le": lambda a, b: ["<=", a, b],
    "ge": lambda a, b: ["<=", b, a],
    "lt": lambda a, b: ["not", ["<=", b, a]],
    "gt": lambda a, b: ["not", ["<=", a, b]],
    "min": lambda *all: reduce(lambda a, b: ["if", ["<=", a, b], a, b], all),
    "max": lambda *all: reduce(lambda a, b: ["if", ["<=", a, b], b, a], all),
    **dict.fromkeys(("div", "fdiv_q", "pdiv_q"), lambda a, b: ["div", a, b]),
    **dict.fromkeys(("pdiv_r", "zdiv_r"), lambda a, b: ["mod", a, b]),
    **dict.fromkeys(("and_", "and_then"), lambda a, b: ["and", _truth(a), _truth(b)]),
    **dict.fromkeys(("or_", "or_else"), lambda a, b: ["or", _truth(a), _truth(b)]),
    **dict.fromkeys(("cond", "select"), lambda c, a, b: ["if", _truth(c), a, b]),
}


def _truth(expression: Expression) -> Expression:
    return bool(expression) if isinstance(expression, int) else expression


def parts_of(conjunction: Bool) -> list[Bool]:
    """With itself, and as they stand, so that they can be found again in other terms."""
    return list(subterms(conjunction, lambda term: term.children() if kind(term) == z3.Z3_OP_AND else ()))


def supposing(condition: Bool, number: Int) -> Int:
    return substitute(number, parts := parts_of(condition), [True] * len(parts))


def unnamed_in(names: Names) -> Callable[[Int], bool]:
    known = {identity(term): term for term in names.values()}
    return lambda term: identity(term) not in known


class Polyhedra:
    """Each variable is a parameter of isl's, and so is each term that is not linear but has no variable in it."""

    def __init__(self, names: Names, assumed: Iterable[tuple[Bool, bool]] = ()) -> None:
        self._context = isl.Context()
        self._context.set_max_operations(_MOST_OPERATIONS)
        self.everything = isl.Set("{ : }", self._context)
        self.is_nameless = unnamed_in(names)
        self._terms: dict[str, Int] = {}
        """What each parameter stands for."""
        self._variables: set[int] = set()
        self._known: dict[object, tuple[object, Any]] = {}
        for condition, truth in assumed:
            self._known[identity(condition)] = condition, self.where(truth)

    def restart(self) -> None:
        """Begin another question."""
        self._context.reset_operations()

    def vary(self, variables: Sequence[Int]) -> None:
        self._variables |= serials_in(*variables)

    def where(self, condition: Bool) -> isl.Set:
        if isinstance(condition, bool):
            return self.everything if condition else self.everything.complement()
        return self._converted(condition, self._condition)  # type: ignore[no-any-return]

    def number(self, term: Int) -> isl.PwAff:
        if isinstance(term, int):
            return isl.PwAff(f"{{ [({term})] }}", self._context)
        return self._converted(term, self._number)  # type: ignore[no-any-return]

    def tuples(self, terms: Sequence[Int], where: isl.Set) -> isl.Set:
        """The one point that these terms make, for each value of the parameters."""
        return reduce(isl.Set.flat_product, map(isl.Set.from_pw_aff, map(self.number, terms)), where.from_params())

    def for_some(self, points: isl.Set, is_bound: Callable[[Int], bool]) -> isl.Set:
        """The points that some value of those parameters gives."""
        for position, name in reversed(list(enumerate(points.get_var_names(isl.dim_type.param)))):
            if is_bound(self._terms[str(name)]):
                points = points.project_out(isl.dim_type.param, position, 1)
        return points.coalesce()

    def _converted(self, term: Any, convert: Callable[[Any], Any]) -> Any:
        if (key := identity(term)) not in self._known:
            self._known[key] = term, self._or_parameter(term, convert)
        return self._known[key][1]

    def _or_parameter(self, term: Any, convert: Callable[[Any], Any]) -> Any:
        number = ite(term, 1, 0) if (is_flag := isinstance(term, z3.BoolRef)) else term
        result = None if is_flag and not self.is_nameless(number) else convert(term)
        if result is not None:
            parameters = (self._terms[name] for name in result.get_space().get_var_dict(isl.dim_type.param))
            if self.is_nameless(number) or not any(map(self.is_nameless, parameters)):
                return result.coalesce()
        if term.children() and not self._variables.isdisjoint(serials_in(term)):
            raise NoGuess("an index or a condition in it is not linear in its counters")
        self._terms[name := f"p{len(self._terms)}"] = number
        parameter = isl.PwAff(f"[{name}] -> {{ [({name})] }}", self._context)
        return parameter.pos_set() if is_flag else parameter

    def _number(self, term: Any) -> isl.PwAff | None:
        op, parts = kind(term), term.children()
        if z3.is_int_value(term):
            return self.number(term.as_long())
        if op == z3.Z3_OP_UMINUS:
            return self.number(parts[0]).neg()
        if op == z3.Z3_OP_ITE:
            taken = self.where(parts[0])
            then, otherwise = map(self.number, parts[1:])
            return then.intersect_params(taken).union_add(otherwise.intersect_params(taken.complement()))
        if op in _ARITHMETIC:
            operands = list(map(self.number, parts))
            is_linear = op != z3.Z3_OP_MUL or sum(not each.is_cst() for each in operands) < 2
            return reduce(_ARITHMETIC[op], operands) if is_linear else None
        if op in (z3.Z3_OP_IDIV, z3.Z3_OP_MOD) and z3.is_int_value(parts[1]) and parts[1].as_long() > 0:
            dividend, divisor = self.number(parts[0]), isl.Val(parts[1].as_string(), self._context)
            return dividend.mod_val(divisor) if op == z3.Z3_OP_MOD else dividend.scale_down_val(divisor).floor()
        return None

    def _condition(self, term: Any) -> isl.Set | None:
        op, parts = kind(term), term.children()
        if op in (z3.Z3_OP_TRUE, z3.Z3_OP_FALSE):
            return self.where(op == z3.Z3_OP_TRUE)
        if op == z3.Z3_OP_NOT:
            return self.where(parts[0]).complement()
        if op in (z3.Z3_OP_AND, z3.Z3_OP_OR):
            return reduce(operator.and_ if op == z3.Z3_OP_AND else operator.or_, map(self.where, parts))
        if op == z3.Z3_OP_ITE:
            taken, then, otherwise = map(self.where, parts)
            return (taken & then) | (otherwise - taken)
        if op == z3.Z3_OP_EQ and isinstance(parts[0], z3.BoolRef):
            left, right = map(self.where, parts)
            return (left & right) | (left | right).complement()
        if op in _RELATIONS and len(parts) == 2 and isinstance(parts[0], z3.ArithRef):
            return _RELATIONS[op](*map(self.number, parts))  # type: ignore[no-any-return]
        return None

    def written(self, answer: isl.Set | isl.PwAff, given: isl.Set, names: Names) -> Expression:
        """As short as it can be where `given` holds."""

        def write(node: Any) -> Expression:
            if node.get_type() == isl.ast_expr_type.int:
                return node.get_val().to_python()
            if node.get_type() == isl.ast_expr_type.op:
                return _WRITTEN[node.get_op_type().name](*map(write, map(node.get_op_arg, range(node.get_op_n_arg()))))
            if (name := spelling.get(identity(self._terms[node.get_id().get_name()]))) is None:
                raise NoGuess("an index that does not follow from sizes and counters")
            return name

        spelling = {identity(term): name for name, term in names.items() if not isinstance(term, int)}
        answer = answer.gist_params(given).coalesce()
        build = isl.AstBuild.from_context(self.everything.align_params(answer.get_space()))
        if isinstance(answer, isl.Set):
            return _truth(write(build.expr_from_set(answer)))
        return write(build.expr_from_pw_aff(answer))
