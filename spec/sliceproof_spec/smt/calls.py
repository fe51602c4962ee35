"""Z3's C functions, without the wrappers that spend several Python calls on each argument.

They take and give bare ASTs, and report no error. A handle does that, for the call that made its term.
"""

import ctypes
from collections.abc import Callable, Sequence
from functools import partial
from typing import Any

import z3

CONTEXT = z3.main_ctx()


def _direct(wrapper: Any) -> Callable[..., Any]:
    function = wrapper.__defaults__[0].f
    bare: Any = ctypes.cast(function, ctypes.CFUNCTYPE(function.restype))
    bare.argtypes = None
    return partial(bare, CONTEXT.ref())


error_code, inc_ref, dec_ref = map(_direct, (z3.Z3_get_error_code, z3.Z3_inc_ref, z3.Z3_dec_ref))
ast_kind, sort_of, sort_kind = map(_direct, (z3.Z3_get_ast_kind, z3.Z3_get_sort, z3.Z3_get_sort_kind))
is_app, is_numeral, bool_value = map(_direct, (z3.Z3_is_app, z3.Z3_is_numeral_ast, z3.Z3_get_bool_value))
digits = _direct(z3.Z3_get_numeral_string)
_function_of, _function_kind = map(_direct, (z3.Z3_get_app_decl, z3.Z3_get_decl_kind))
_operand_count, _operand = map(_direct, (z3.Z3_get_app_num_args, z3.Z3_get_app_arg))
_function_name, _spelling = map(_direct, (z3.Z3_get_decl_name, z3.Z3_get_symbol_string))
symbol, function, apply = map(_direct, (z3.Z3_mk_string_symbol, z3.Z3_mk_func_decl, z3.Z3_mk_app))
and_, or_, not_, ite, equal = map(_direct, (z3.Z3_mk_and, z3.Z3_mk_or, z3.Z3_mk_not, z3.Z3_mk_ite, z3.Z3_mk_eq))
add, subtract, multiply = map(_direct, (z3.Z3_mk_add, z3.Z3_mk_sub, z3.Z3_mk_mul))
divide, modulo = map(_direct, (z3.Z3_mk_div, z3.Z3_mk_mod))
less, at_most, greater, at_least = map(_direct, (z3.Z3_mk_lt, z3.Z3_mk_le, z3.Z3_mk_gt, z3.Z3_mk_ge))
simplify, substitute = map(_direct, (z3.Z3_simplify_ex, z3.Z3_substitute))


def array(terms: Sequence[Any]) -> Any:
    """Of their ASTs."""
    return (z3.Ast * len(terms))(*[term.ast for term in terms])


def text_of(ast: Any) -> str:
    text: str = z3.Z3_ast_to_string(CONTEXT.ref(), ast)
    return text


def kind_of(ast: Any) -> int | None:
    """Which function it applies, if any."""
    return _function_kind(_function_of(ast)) if is_app(ast) else None


def name_of(application: Any) -> str:
    spelling: bytes = _spelling(_function_name(_function_of(application)))
    return spelling.decode()


def operands_of(ast: Any) -> list[Any]:
    return [_operand(ast, number) for number in range(_operand_count(ast))] if is_app(ast) else []
