"""The `index` dialect, whose ops mean what their `arith` twins do."""

from sliceproof_spec import ir

from ..elements import Elements
from ..machine import Machine
from ..registry import MEANINGS, implements

_ARITH_TWINS = {
    "add": "addi",
    "and": "andi",
    "bool.constant": "constant",
    "casts": "index_cast",
    "castu": "index_castui",
    "ceildivs": "ceildivsi",
    "ceildivu": "ceildivui",
    "cmp": "cmpi",
    "constant": "constant",
    "divs": "divsi",
    "divu": "divui",
    "floordivs": "floordivsi",
    "maxs": "maxsi",
    "maxu": "maxui",
    "mins": "minsi",
    "minu": "minui",
    "mul": "muli",
    "or": "ori",
    "rems": "remsi",
    "remu": "remui",
    "shl": "shli",
    "shrs": "shrsi",
    "shru": "shrui",
    "sub": "subi",
    "xor": "xori",
}

MEANINGS.update({f"index.{name}": MEANINGS[f"arith.{twin}"] for name, twin in _ARITH_TWINS.items()})


@implements("index.sizeof", lanewise=True)
def sizeof(machine: Machine, op: ir.Op) -> Elements:
    return Elements.index(ir.INDEX.width)
