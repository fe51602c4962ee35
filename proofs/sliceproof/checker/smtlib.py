"""Writes queries as SMT-LIB, for another solver to confirm."""

import itertools
import re
from pathlib import Path

import z3

from sliceproof_spec.model.logic import Bool

from ..files import make_folder, write_whole


class QueryLog:
    def __init__(self, folder: Path, name: str) -> None:
        make_folder(folder)
        stem = re.sub(r"[^\w.-]+", "_", name)[:100]
        paths = (folder / f"{stem}.{number:04}.smt2" for number in itertools.count(1))
        self._unused = (path for path in paths if not path.exists())

    def write(self, formula: Bool, status: str) -> None:
        """`status` is Z3's own answer, which the file states."""
        formula = z3.BoolVal(formula) if isinstance(formula, bool) else formula
        text = z3.Z3_benchmark_to_smtlib_string(formula.ctx_ref(), "", "ALL", status, "", 0, None, formula.ast)
        write_whole(next(self._unused), text)
