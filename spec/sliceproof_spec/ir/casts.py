"""The uses of `builtin.unrealized_conversion_cast` that mean the same under every type conversion."""

from .graph import Op, Value

UNREALIZED_CAST = "builtin.unrealized_conversion_cast"


def restored_by(cast: Op) -> list[Value] | None:
    """The values that it gives back, if it ends a chain of casts in its block that started from its own types."""
    types, values = [result.type_text for result in cast.results], cast.operands
    while [value.type_text for value in values] != types:
        maker = values[0].op if values else None
        if not (maker and maker.name == UNREALIZED_CAST and maker.block is cast.block and maker.results == values):
            return None
        values = maker.operands
    return values


def is_only_undone(cast: Op) -> bool:
    """Whether all that comes of its results is casts that restore earlier values, so that nothing looks at them."""
    made = set(pending := [*cast.results])
    for value in pending:
        for user in (use.op for use in value.uses):
            if user.name != UNREALIZED_CAST:
                return False
            if (restored := restored_by(user)) is None or made.intersection(restored):
                pending += [result for result in user.results if result not in made]
                made.update(user.results)
    return True
