"""Everything that a command prints goes through here."""

import click

from sliceproof_spec import ir

from ..report.escaping import printable_line
from ..results import Verdict


def say(*lines: str, err: bool = False) -> None:
    write("".join(f"{printable_line(line)}\n" for line in lines), err)


def complain(error: ir.LocatedError, verdict: Verdict = Verdict.ERROR) -> None:
    say(f"{error.location}: {verdict}: {error.cause}", err=True)


def write(text: str, err: bool = False) -> None:
    """For text in which the user's own is escaped already."""
    try:
        click.echo(text, nl=False, err=err)
    except BrokenPipeError:
        raise
    except OSError as error:
        raise ir.InputError(ir.Location("<stderr>" if err else "<stdout>"), f"cannot write: {error.strerror}") from None
