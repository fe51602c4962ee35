"""The `index` dialect, whose ops mean what their `arith` twins do."""

from sliceproof_spec import ir

from ..elements import Elements
from ..machine import Machine
from ..registry import MEANINGS, implements

_PLAIN = "add and ceildivs ceildivu cmp divs divu floordivs maxs maxu mins minu mul or rems remu shl shrs shru sub xor"
_ARITH_TWINS = {
    **{name: f"{name}i" for name in _PLAIN.split()},
    "bool.constant": "constant",
    "casts": "index_cast",
    "castu": "index_castui",
    "constant": "constant",
}

MEANINGS.update({f"index.{name}": MEANINGS[f"arith.{twin}"] for name, twin in _ARITH_TWINS.items()})


@implements("index.sizeof", lanewise=True)
def sizeof(machine: Machine, op: ir.Op) -> Elements:
    return Elements.index(ir.INDEX.width)
