"""The small changes that make mutants of Python functions."""

import ast
import copy
from collections.abc import Iterator

_COMPARISONS = {
    **{ast.Lt: ast.LtE, ast.LtE: ast.Lt, ast.Gt: ast.GtE, ast.GtE: ast.Gt},
    **{ast.Eq: ast.NotEq, ast.NotEq: ast.Eq, ast.In: ast.NotIn, ast.NotIn: ast.In},
}
_ARITHMETIC = {ast.Add: ast.Sub, ast.Sub: ast.Add, ast.Mult: ast.Add}
_COUNTERPARTS = {
    **{"all_of": "any_of", "any_of": "all_of", "minimum": "maximum", "maximum": "minimum"},
    **{"nonnegative": "nonempty", "nonempty": "nonnegative", "less": "at_most", "at_most": "less"},
    **{"quotient": "remainder", "remainder": "quotient", "ceil_quotient": "quotient"},
}
_ORDERED = {"choose", "ite", "pick", "implies", "quotient", "remainder", "ceil_quotient", "scale_and_shift"}
"""Functions whose last two arguments have one type but different roles."""
_NEUTRAL = {
    **dict.fromkeys(("require", "only_if", "only_when", "insist", "oblige"), True),
    **dict.fromkeys(("gap", "ub_if", "undef_if"), False),
}
"""The condition under which each of these methods does nothing."""


def _changed(node: ast.expr, **fields: object) -> ast.expr:
    changed = copy.copy(node)
    vars(changed).update(fields)
    return changed


def replacements(node: ast.AST) -> Iterator[tuple[ast.expr, ast.expr, str]]:
    """The node or one of its arguments, what to put in its place, and the method that this disarms, if any."""
    match node:
        case ast.Compare(ops=[op]) if type(op) in _COMPARISONS:
            yield node, _changed(node, ops=[_COMPARISONS[type(op)]()]), ""
        case ast.BinOp(left=left, op=op, right=right) if type(op) in _ARITHMETIC:
            yield node, _changed(node, op=_ARITHMETIC[type(op)]()), ""
            if isinstance(op, ast.Sub):
                yield node, _changed(node, left=right, right=left), ""
        case ast.UnaryOp(op=ast.Not() | ast.USub(), operand=operand):
            yield node, operand, ""
        case ast.Constant(value=bool(value)):
            yield node, ast.Constant(not value), ""
        case ast.Constant(value=int(value)):
            yield node, ast.Constant(0 if value == 1 else value + 1), ""
        case ast.Call(func=ast.Attribute(attr=method), args=[condition, *_]) if method in _NEUTRAL:
            yield condition, ast.Constant(_NEUTRAL[method]), method
        case ast.Call(func=ast.Name(id=name), args=args):
            yield from ((node, new, "") for new in _other_calls(node, name, args))


def _other_calls(call: ast.Call, name: str, args: list[ast.expr]) -> Iterator[ast.expr]:
    if name == "negate":
        yield args[0]
    if name in _COUNTERPARTS:
        yield _changed(call, func=ast.Name(_COUNTERPARTS[name], ast.Load()))
    if name in _ORDERED and not any(isinstance(arg, ast.Starred) for arg in args):
        yield _changed(call, args=[*args[:-2], args[-1], args[-2]])
    if name in ("all_of", "any_of") and len(args) > 1:
        yield from (_changed(call, args=[arg for arg in args if arg is not dropped]) for dropped in args)


def helpers() -> set[str]:
    """The functions of `model.logic` that a mutant may call although its module does not import them."""
    return set(_COUNTERPARTS.values())
