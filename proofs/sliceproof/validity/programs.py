"""What `counterexamples` answers."""

from dataclasses import dataclass


@dataclass(frozen=True, kw_only=True)
class InvalidProgram:
    """A smallest program that breaks one validity rule, or one constraint of an op, and no other."""

    label: str
    variant: str
    """Among which programs it is smallest, such as `through a call`."""
    text: str
    neighbours: tuple[str, ...]
    """The nearest valid programs."""
    caught: bool | None = None
    """Whether the verifier under test rejects it. `None` if there is none."""
    neighbours_accepted: tuple[bool, ...] | None = None
    op: str = ""
    """The name of the op at fault."""
