"""The attributes by which a file speaks to sliceproof. One that is misspelt or misplaced is an error."""

from .errors import InputError
from .graph import Module, Op

PREFIX = "sliceproof."
DEFINES = f"{PREFIX}defines"
ATTRIBUTES = f"{PREFIX}attributes"
PROMISES = tuple(f"{PREFIX}{name}" for name in ("returns_init_shape", "ignores_init", "elementwise"))
"""What a rule's producer can promise."""

ANY_RANK = f"{PREFIX}any_rank"
SINGLE = f"{PREFIX}single"
IN_SOME_DIMENSION = f"{PREFIX}in_some_dimension"

_PLACES = {
    **dict.fromkeys((DEFINES, ATTRIBUTES), "a function"),
    **dict.fromkeys(PROMISES, "a function without a body"),
    ANY_RANK: "the function @src of a rule",
    SINGLE: f"an argument of a function that is marked {ANY_RANK}",
    IN_SOME_DIMENSION: f"a cf.assert of a rule that is marked {ANY_RANK}",
}
_FLAGS = (ANY_RANK, IN_SOME_DIMENSION)


def check_our_attributes(module: Module) -> None:
    is_for_any_rank = any(op.attribute(ANY_RANK) for op in module.op.body.ops)
    for op in module.op.walk():
        _check(op, op.attribute_names, _allowed_on(op, is_for_any_rank))
        for name in (name for name in _FLAGS if op.attribute(name, True) is not True):
            raise InputError(op.location, f"{name} takes no value")
        for key in ("arg_attrs", "res_attrs") if op.name.startswith("func.") else ():
            names = [name for each in op.attribute(key, ()) if isinstance(each, dict) for name in each]
            _check(op, names, (SINGLE,) if key == "arg_attrs" and op.attribute(ANY_RANK) else ())


def _allowed_on(op: Op, is_for_any_rank: bool) -> tuple[str, ...]:
    if op.name != "func.func":
        return (IN_SOME_DIMENSION,) if op.name == "cf.assert" and is_for_any_rank else ()
    if not op.blocks:
        return (DEFINES, ATTRIBUTES, *PROMISES)
    return (DEFINES, ATTRIBUTES, *([ANY_RANK] if op.attribute("sym_name") == "src" else []))


def _check(op: Op, names: list[str], allowed: tuple[str, ...]) -> None:
    for name in (name for name in names if name.lower().startswith(PREFIX) and name not in allowed):
        if name not in _PLACES:
            raise InputError(op.location, f"{name} is not one of {', '.join(_PLACES)}")
        raise InputError(op.location, f"{name} belongs on {_PLACES[name]}")
