"""The ways in which a run ends early."""

from sliceproof_spec import ir


class UndefinedBehaviour(Exception):
    """Raised with a reason alone; `running` fills in the op."""

    op: ir.Op | None = None


class Refusal(Exception):
    """Something without a meaning here, or too large. `running` turns it into a located `error`."""

    def __init__(self, cause: str, error: type[ir.LocatedError] = ir.Unsupported) -> None:
        super().__init__(cause)
        self.error = error


class Stopped(Exception):
    """At an assert that fails, or an unknown op that does not return."""

    def __init__(self, op: ir.Op) -> None:
        super().__init__(op.name)
        self.op = op


class running:
    """Charge what goes wrong to this op, unless an op nested in it has been charged.

    It is entered for every op, which makes a generator too slow.
    """

    def __init__(self, op: ir.Op) -> None:
        self._op = op

    def __enter__(self) -> None:
        pass

    def __exit__(self, _kind: object, error: BaseException | None, _trace: object) -> None:
        if isinstance(error, UndefinedBehaviour):
            error.op = error.op or self._op
        elif isinstance(error, Refusal):
            raise error.error(self._op.location, f"{self._op.name}: {error}") from None
