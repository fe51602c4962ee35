"""The `sliceproof` command: a thin shell over the functions of the package."""

import click

from .checking import check, compare
from .optimizing import opt
from .proving import prove
from .running import run
from .shell import Commands
from .verifying import counterexamples, verify


@click.group(cls=Commands, context_settings={"help_option_names": ["-h", "--help"], "show_default": True})
@click.version_option(package_name="sliceproof")
def main() -> None:
    """Prove or refute rewrites of MLIR tensor programs."""


for command in (check, compare, counterexamples, opt, prove, run, verify):
    main.add_command(command)
