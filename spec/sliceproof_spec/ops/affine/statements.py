"""The loop, the branch, the load and the store of `affine`: those of `scf` and `memref`, after a map."""

from functools import reduce

from ... import ir
from ...model.embeddings import Strided
from ...model.loops import Range
from ...model.machine import Machine
from ...model.values import Value
from ...smt.logic import all_of, equal, maximum, minimum, simplify
from .. import shapes
from ..mapping import defined_results
from ..memref.cells import loaded, stored
from ..registry import defines
from ..scf.loops import branch, counted
from ..scf.ranges import require_progress


@defines("affine.for")
def for_(m: Machine, op: ir.Op) -> list[Value]:
    lows, highs, inits = op.operand_groups
    lower = reduce(maximum, defined_results(m, op.attribute("lowerBoundMap"), lows))
    upper = reduce(minimum, defined_results(m, op.attribute("upperBoundMap"), highs))
    range = Range(lower, upper, op.attribute("step"))
    require_progress(m, range, ir.INDEX)
    return counted(m, op, range, inits)


@defines("affine.if")
def if_(m: Machine, op: ir.Op) -> list[Value]:
    set: ir.IntegerSet = op.attribute("condition")
    sides = zip(defined_results(m, set.map, op.operands), set.is_equality)
    return branch(
        m, op, simplify(all_of(*(equal(side, 0) if is_equality else side >= 0 for side, is_equality in sides)))
    )


@defines("affine.load")
def load(m: Machine, op: ir.Op) -> Value:
    view = m.memref(op.operands[0])
    index = shapes.inside(m, view.shape, defined_results(m, op.attribute("map"), op.operands[1:]))
    return loaded(m, m.memory.load(view).at(index), op.result)


@defines("affine.store")
def store(m: Machine, op: ir.Op) -> None:
    element, view = stored(m, op.operands[0]), m.memref(op.operands[1])
    index = shapes.inside(m, view.shape, defined_results(m, op.attribute("map"), op.operands[2:]))
    m.write(view.places, lambda _: element, Strided.point(view.shape, index))
