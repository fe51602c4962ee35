"""A reason not to write a value, which spreads to each alias of it."""

from collections.abc import Iterable, Set

from sliceproof_spec import ir

from .flow import Flow


class Taint:
    """It starts at some values, and at the aliases of some operands if those are in place."""

    def __init__(
        self, flow: Flow, in_place: Set[ir.Use], values: Iterable[ir.Value] = (), uses: Iterable[ir.Use] = ()
    ) -> None:
        self._flow = flow
        self._in_place = in_place
        self._starts = set(uses)
        self.origins = {value: value for value in values}
        """For each tainted value, the one that it has the taint from."""

    def write_reached(self, use: ir.Use) -> tuple[ir.Value, ir.Use] | None:
        """The origin and a write that the taint would reach, were this operand in place."""
        origin = self._origin(use)
        if origin is None:
            return None
        later = (other for value in self._reached(use) for other in self._flow.uses[value] if other in self._in_place)
        write = use if use in self._flow.written else next(filter(self._flow.written.__contains__, later), None)
        return (origin, write) if write else None

    def spread(self, use: ir.Use) -> None:
        if origin := self._origin(use):
            self.origins |= dict.fromkeys(self._reached(use), origin)

    def _origin(self, use: ir.Use) -> ir.Value | None:
        return self._flow.aliases[use][0].value if use in self._starts else self.origins.get(use.value)

    def _reached(self, use: ir.Use) -> Iterable[ir.Value]:
        reached: dict[ir.Value, None] = {}
        pending = [use]
        while pending:
            for alias in self._flow.aliases[pending.pop()]:
                if alias.value not in reached and alias.value not in self.origins:
                    reached[alias.value] = None
                    pending += (other for other in self._flow.uses[alias.value] if other in self._in_place)
        return reached
