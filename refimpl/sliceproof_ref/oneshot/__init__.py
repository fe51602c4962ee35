"""One-Shot Analysis: which tensor operands can use their buffer in place, and why the others cannot."""

from . import models
from .checks import CHECKS, Check, Rules
from .function import FunctionAnalysis
from .harmless import HARMLESS, Harmless
from .interface import (
    MODELS,
    Alias,
    BufferizableOp,
    DestinationStyleOp,
    ForwardingOp,
    Relation,
    UnknownOp,
    bufferizable_op,
    register,
)
from .module import ModuleAnalysis, analyze
from .options import Options
from .reasons import CopyBeforeWrite, Race, ReadAfterWrite, ReadOnly, Reason, RepeatedCells, SimultaneousWrites
from .threads import RACE_FREE, RaceFree

__all__ = [
    "CHECKS",
    "HARMLESS",
    "MODELS",
    "RACE_FREE",
    "Alias",
    "BufferizableOp",
    "Check",
    "CopyBeforeWrite",
    "DestinationStyleOp",
    "ForwardingOp",
    "FunctionAnalysis",
    "Harmless",
    "ModuleAnalysis",
    "Options",
    "Race",
    "RaceFree",
    "ReadAfterWrite",
    "ReadOnly",
    "Reason",
    "Relation",
    "RepeatedCells",
    "Rules",
    "SimultaneousWrites",
    "UnknownOp",
    "analyze",
    "bufferizable_op",
    "models",
    "register",
]
