"""Writes queries as SMT-LIB, for another solver to confirm."""

import itertools
import re
from pathlib import Path

import z3

from sliceproof_spec import ir
from sliceproof_spec.smt.logic import Bool

from ..files import make_folder, write_whole


class QueryLog:
    def __init__(self, folder: Path, name: str) -> None:
        make_folder(folder)
        stem = re.sub(r"[^\w.-]+", "_", name)[:100]
        paths = (folder / f"{stem}.{number:04}.smt2" for number in itertools.count(1))
        self._unused = (path for path in paths if _claim(path))

    def write(self, formula: Bool, status: str) -> None:
        """`status` is Z3's own answer, which the file states."""
        formula = z3.BoolVal(formula) if isinstance(formula, bool) else formula
        text = z3.Z3_benchmark_to_smtlib_string(formula.ctx_ref(), "", "ALL", status, "", 0, None, formula.ast)
        write_whole(next(self._unused), text)


def _claim(path: Path) -> bool:
    """Workers that prove functions of one name at the same time must not pick the same file."""
    try:
        path.touch(exist_ok=False)
    except FileExistsError:
        return False
    except OSError as error:
        raise ir.InputError(ir.Location(str(path)), f"cannot write: {error.strerror}") from None
    return True
