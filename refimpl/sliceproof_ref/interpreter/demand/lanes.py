"""Runs the ops of a loop's body for many iterations at once, each in a lane of its scalars."""

from sliceproof_spec import ir

from ..arrays import Data
from ..ops import affine_statements, memref
from ..registry import meaning_of
from ..signals import running
from .machine import Demand

LOADS = ("memref.load", "affine.load")
STORES = ("memref.store", "affine.store")


def takes_lanes(op: ir.Op) -> bool:
    meaning = meaning_of(op)
    return bool(meaning and meaning.lanewise) and all(isinstance(each.type, ir.ScalarType) for each in op.results)


def step(machine: Demand, op: ir.Op) -> None:
    with running(op):
        machine.step(op, meaning_of(op))


def cells_of(machine: Demand, access: ir.Op) -> Data:
    """Those of a load or a store."""
    view, *index = access.operands[access.name in STORES :]
    with running(access):
        return (affine_statements.accessed if access.attribute("map") else memref.accessed)(
            machine, access, view, index
        )
