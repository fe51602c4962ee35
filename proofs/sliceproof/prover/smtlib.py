"""Obligations as SMT-LIB: in files, and for a second solver."""

import itertools
import re
from collections.abc import Iterable
from pathlib import Path
from typing import Any

import z3

from sliceproof_spec import ir

from ..files import make_folder, write_whole
from ..kernel.proof import Obligation


def script(obligation: Obligation, status: str) -> str:
    """It begins with the obligation's name, and states Z3's answer."""
    formula = z3.BoolVal(obligation.fails) if isinstance(obligation.fails, bool) else _standard(obligation.fails)
    name = obligation.name.encode("unicode_escape").decode()
    return str(z3.Z3_benchmark_to_smtlib_string(z3.main_ctx().ref(), name, "ALL", status, "", 0, None, formula.ast))


def _standard(formula: z3.BoolRef) -> z3.BoolRef:
    """SMT-LIB has no function from a float to its bits, so Z3's becomes one that undoes the conversion back."""
    pending: list[Any] = [formula]
    seen, casts = set(), []
    while pending:
        if (term := pending.pop()).get_id() not in seen and z3.is_app(term):
            seen.add(term.get_id())
            pending += term.children()
            casts += [term] if term.kind() == z3.Z3_OP_FPA_TO_IEEE_BV else []
    inverses = [z3.fpBVToFP(cast, cast.arg(0).sort()) == cast.arg(0) for cast in casts]
    functions = {
        cast.decl(): z3.Function(f"bits!{cast.arg(0).sort().sbits()}", cast.arg(0).sort(), cast.sort())
        for cast in casts
    }
    replacements = ((old, new(z3.Var(0, new.domain(0)))) for old, new in functions.items())
    return z3.substitute_funs(z3.And(formula, *inverses), *replacements) if casts else formula


def write_scripts(folder: Path, name: str, answered: Iterable[tuple[Obligation, str]]) -> None:
    make_folder(folder)
    stem = re.sub(r"[^\w.-]+", "_", name)[:100]
    unused = filter(_claim, (folder / f"{stem}.{number:04}.smt2" for number in itertools.count(1)))
    for obligation, status in answered:
        write_whole(next(unused), script(obligation, status))


def _claim(path: Path) -> bool:
    """Workers that prove functions of one name at the same time must not pick the same file."""
    try:
        path.touch(exist_ok=False)
    except FileExistsError:
        return False
    except OSError as error:
        raise ir.InputError(ir.Location(str(path)), f"cannot write: {error.strerror}") from None
    return True


def ask_cvc5(obligation: Obligation, seconds: float) -> str:
    """`sat`, `unsat`, or why there is no answer."""
    try:
        import cvc5
    except ImportError:
        raise ir.InputError(ir.Location("--confirm"), "cvc5 is not installed; the extra `cvc5` brings it") from None

    solver = cvc5.Solver(cvc5.TermManager())
    solver.setOption("tlimit-per", str(max(1, int(seconds * 1000))))
    solver.setOption("fp-exp", "true")
    solver.setOption("mbqi", "true")  # or it gives up on a quantifier that matches no term
    parser = cvc5.InputParser(solver)
    parser.setStringInput(cvc5.InputLanguage.SMT_LIB_2_6, script(obligation, "unknown"), "obligation")
    said = ""
    try:
        while not (command := parser.nextCommand()).isNull():
            said += command.invoke(solver, parser.getSymbolManager())
    except RuntimeError as error:
        return str(error).strip().partition("\n")[0]
    return said.strip().partition("\n")[0]
