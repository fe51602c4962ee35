"""The attributes by which a file speaks to sliceproof. One that is misspelt or misplaced is an error."""

from .errors import InputError
from .graph import Module, Op

PREFIX = "sliceproof."
DEFINES = f"{PREFIX}defines"
ATTRIBUTES = f"{PREFIX}attributes"
PROMISES = tuple(f"{PREFIX}{name}" for name in ("returns_init_shape", "ignores_init", "elementwise"))
"""What a rule's producer can promise."""


def check_our_attributes(module: Module) -> None:
    for op in module.op.walk():
        for name in op.attribute_names:
            if name.lower().startswith(PREFIX) and name not in _allowed_on(op):
                raise _misplaced(op, name)
        for key in ("arg_attrs", "res_attrs") if op.name.startswith("func.") else ():
            for name in (name for each in op.attribute(key, ()) if isinstance(each, dict) for name in each):
                if name.lower().startswith(PREFIX):
                    raise _misplaced(op, name)


def _allowed_on(op: Op) -> tuple[str, ...]:
    if op.name != "func.func":
        return ()
    return (DEFINES, ATTRIBUTES, *(() if op.blocks else PROMISES))


def _misplaced(op: Op, name: str) -> InputError:
    known = (DEFINES, ATTRIBUTES, *PROMISES)
    if name not in known:
        return InputError(op.location, f"{name} is not one of {', '.join(known)}")
    return InputError(op.location, f"{name} belongs on a function{' without a body' if name in PROMISES else ''}")
