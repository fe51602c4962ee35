"""The `arith` op that each combining kind stands for."""

from .. import ir

COMBINING_OPS = {
    "add": ("arith.addi", "arith.addf"),
    "mul": ("arith.muli", "arith.mulf"),
    **{kind: (f"arith.{kind}i",) for kind in ("and", "or", "xor")},
    **{kind: (f"arith.{kind}",) for kind in ("minsi", "minui", "maxsi", "maxui")},
    **{kind: (f"arith.{kind}",) for kind in ("minimumf", "maximumf", "minnumf", "maxnumf")},
}
"""Where there are two, the first is for integers and the second for floats."""


def combining_op(kind: str, type: ir.ScalarType) -> str:
    return COMBINING_OPS[kind][-1 if type.kind == "float" else 0]


def neutral_integer(kind: str, type: ir.ScalarType) -> int:
    half = 1 << (type.width - 1)
    return {"mul": 1, "and": -1, "minui": -1, "minsi": half - 1, "maxsi": -half}.get(kind, 0)
