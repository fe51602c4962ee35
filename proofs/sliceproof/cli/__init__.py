"""The `sliceproof` command: a thin shell over the functions of the package."""

import click

from .checking import check, compare
from .optimizing import opt
from .running import run
from .shell import Commands


@click.group(cls=Commands, context_settings={"help_option_names": ["-h", "--help"], "show_default": True})
@click.version_option(package_name="sliceproof")
def main() -> None:
    """Prove or refute rewrites of MLIR tensor programs."""


for command in (check, compare, opt, run):
    main.add_command(command)
