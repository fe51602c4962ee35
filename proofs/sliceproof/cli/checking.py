"""The `check` and `compare` commands."""

import click

from .. import checking
from ..options import Options
from .shell import proof_options, report


class WithPassFlags(click.Command):
    """Hands the command whatever follows `--`, as `passes`."""

    def parse_args(self, ctx: click.Context, args: list[str]) -> list[str]:
        end = args.index("--") if "--" in args else len(args)
        rest = super().parse_args(ctx, args[:end])
        ctx.params["passes"] = args[end + 1 :]
        return rest


@click.command(cls=WithPassFlags)
@click.argument("files", nargs=-1, required=True, metavar="FILE... [-- PASS-FLAGS]")
@click.option("--using", default="reference", metavar="reference|upstream|PROGRAM", help="Whose passes to run.")
@proof_options
def check(files: tuple[str, ...], using: str, passes: list[str], options: Options, as_json: bool) -> None:
    """Run passes on each file, and prove the result.

    The default pass is --eliminate-empty-tensors. `upstream` is the MLIR that comes with sliceproof; PROGRAM is any
    mlir-opt-like program.
    """
    report(checking.check(*files, using=using, passes=passes, options=options), as_json)


@click.command()
@click.argument("source", metavar="SOURCE|FOLDER")
@click.argument("target", required=False)
@proof_options
def compare(source: str, target: str | None, options: Options, as_json: bool) -> None:
    """Decide whether TARGET refines SOURCE.

    A FOLDER holds X.src.mlir and X.tgt.mlir pairs.
    """
    report(checking.compare(source, target, options=options), as_json)
