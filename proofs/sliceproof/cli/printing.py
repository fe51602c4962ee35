"""Everything that a command prints goes through here."""

import click

from sliceproof_spec import ir

from ..errors import verdict_of
from ..report.escaping import printable_line


def say(*lines: str, err: bool = False) -> None:
    write("".join(f"{printable_line(line)}\n" for line in lines), err)


def complain(error: ir.LocatedError) -> None:
    say(f"{error.location}: {verdict_of(error)}: {error.cause}", err=True)


def write(text: str, err: bool = False) -> None:
    """For text in which the user's own is escaped already."""
    try:
        click.echo(text, nl=False, err=err)
    except BrokenPipeError:
        raise
    except OSError as error:
        raise ir.InputError(ir.Location("<stderr>" if err else "<stdout>"), f"cannot write: {error.strerror}") from None
