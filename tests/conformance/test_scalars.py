"""Machine code gives what the interpreter does for each scalar op.

`tests/properties/test_scalar_agreement.py` holds the encoding to the interpreter on the same table and edge values.
"""

from collections.abc import Iterator

import numpy as np
import pytest
from hypothesis import settings

from sliceproof.native import NativeRun, Toolchain
from sliceproof_ref.interpreter import Array, from_json
from tests.conformance.batches import Failure, run_all
from tests.conformance.exceptions import NO_LOWERING, is_lowered, orders_zeros
from tests.conformance.scalars import Sheet, sheets
from tests.properties.test_scalar_agreement import CASES, function_of

TOLERANCE = 1e-6
"""For loose ops, relative and absolute: MLIR lowers `expm1` to `exp - 1`, which loses a tiny result."""


def _wrong(sheet: Sheet, run: NativeRun) -> Iterator[str]:
    for number, form in enumerate(run.results):
        cells = np.array(form["data"], object).reshape(form["shape"])
        for line, (case, rows) in zip(cells, sheet.cases.items(), strict=True):
            for cell, (operands, right) in zip(line, rows):
                old = right.results[number].array
                if not (_agree(old, from_json(cell, old.element), bool(right.loose)) or orders_zeros(case, operands)):
                    yield f"{case.text} on {operands} gives {cell}, not {old.data}"


def _agree(old: Array, new: Array, is_loose: bool) -> bool:
    if is_loose and old.element.kind == "float":
        return bool(np.isclose(float(new.data), float(old.data), TOLERANCE, TOLERANCE, equal_nan=True))
    return bool(old.same(new))


def test_machine_code_agrees_on_every_scalar_op(toolchain: Toolchain) -> None:
    packed = sheets(filter(is_lowered, CASES), most_rows=settings().max_examples // 10)
    runs = run_all(toolchain, [sheet.call for sheet in packed])
    assert [run for run in runs if not isinstance(run, NativeRun)] == []
    assert [complaint for sheet, run in zip(packed, runs) for complaint in _wrong(sheet, run)] == []
    ran = {case.name for sheet in packed for case in sheet.cases}
    assert ran == {case.name for case in CASES}


@pytest.mark.parametrize("name", NO_LOWERING)
def test_an_op_with_a_stand_in_does_not_compile(toolchain: Toolchain, name: str) -> None:
    case = next(case for case in CASES if case.name == name)
    (run,) = run_all(toolchain, [(function_of(case), [{"shape": [], "data": [1.0]}] * len(case.operands))])
    assert isinstance(run, Failure) and not run.compiled and name in run.reason
