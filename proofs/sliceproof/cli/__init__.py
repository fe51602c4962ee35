"""The `sliceproof` command: a thin shell over the functions of the package."""

from importlib import import_module

import click

from sliceproof_spec import ir

from ..workers import runtime
from .failing import Commands

_COMMANDS = ["check", "compare", "counterexamples", "explain", "hunt", "opt", "prove", "run", "verify"]


class LazyCommands(Commands):
    """Imports only the command that is run."""

    def list_commands(self, ctx: click.Context) -> list[str]:
        return _COMMANDS

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        return getattr(import_module(f".{cmd_name}", __name__), cmd_name) if cmd_name in _COMMANDS else None


@click.group(cls=LazyCommands, context_settings={"help_option_names": ["-h", "--help"], "show_default": True})
@click.version_option(package_name="sliceproof")
def main() -> None:
    """Prove or refute rewrites of MLIR tensor programs."""
    ir.skip_dialect_modules()
    runtime.after_imports()
