"""The ops that apply affine maps."""

from functools import reduce

from ... import ir
from ...model.machine import Machine
from ...model.values import Scalar
from ...smt.logic import maximum, minimum
from ..mapping import map_results
from ..registry import defines


@defines("affine.apply", "affine.min")
def least_result(m: Machine, op: ir.Op) -> Scalar:
    results, defined = map_results(m, op.attribute("map"), op.operands)
    return Scalar(reduce(minimum, results)).only_if(defined)


@defines("affine.max")
def greatest_result(m: Machine, op: ir.Op) -> Scalar:
    results, defined = map_results(m, op.attribute("map"), op.operands)
    return Scalar(reduce(maximum, results)).only_if(defined)
