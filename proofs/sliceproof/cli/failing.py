"""Gives each way in which a command can fail a message and a status. Python's and click's own is 1, or `refuted`."""

import io
import sys
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from typing import Any, NoReturn

import click

from sliceproof_spec import ir

from ..errors import our_fault, verdict_of
from ..report.escaping import printable
from .printing import complain, write
from .stopping import OUTPUT_CLOSED, exiting_on_sigterm

_INTERRUPTED = 130
_NO_PLACE = ir.Location("sliceproof")


class Commands(click.Group):
    def make_context(self, *arguments: Any, **settings: Any) -> click.Context:
        with _exiting_on_failure():  # `--help` and `--version` print here
            return super().make_context(*arguments, **settings)

    def invoke(self, ctx: click.Context) -> Any:
        with _exiting_on_failure(), exiting_on_sigterm():
            return super().invoke(ctx)


@contextmanager
def _exiting_on_failure() -> Iterator[None]:
    try:
        yield
    except click.exceptions.Exit:
        raise
    except click.ClickException as error:
        error.show(usage := io.StringIO())
        with suppress(OSError, ir.InputError):
            write(printable(usage.getvalue()), err=True)
        sys.exit(error.exit_code)
    except KeyboardInterrupt:
        sys.exit(_INTERRUPTED)
    except BrokenPipeError:
        sys.exit(OUTPUT_CLOSED)
    except ir.LocatedError as error:
        _fail(error)
    except OSError as error:
        _fail(
            ir.InputError(
                ir.Location(str(error.filename)) if error.filename else _NO_PLACE, error.strerror or str(error)
            )
        )
    except Exception as error:
        _fail(ir.InputError(_NO_PLACE, our_fault(error)))


def _fail(error: ir.LocatedError) -> NoReturn:
    with suppress(OSError, ir.InputError):  # standard error may be on the same full disk
        complain(error)
    sys.exit(verdict_of(error).exit_status)
