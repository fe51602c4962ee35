"""The ways in which a run ends early."""

from collections.abc import Iterator
from contextlib import contextmanager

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


@contextmanager
def running(op: ir.Op) -> Iterator[None]:
    """Charge what goes wrong to this op, unless an op nested in it has been charged."""
    try:
        yield
    except UndefinedBehaviour as fault:
        fault.op = fault.op or op
        raise
    except Refusal as refusal:
        raise refusal.error(op.location, f"{op.name}: {refusal}") from None
