"""The `opt` command."""

import sys
from pathlib import Path

import click

from sliceproof_spec import ir

from ..api import opt as api
from ..errors import verdict_of
from ..files import write_whole
from ..passes.reading import read
from ..passes.reference import reference_passes
from ..report.escaping import printable_ir
from ..results import worst
from .printing import complain, write
from .shell import plugin_option


class WithSingleDashes(click.Command):
    """Takes `-flag` for `--flag`, as `mlir-opt` does."""

    def parse_args(self, ctx: click.Context, args: list[str]) -> list[str]:
        doubled = ["-" + word if word[:1] == "-" and word[1:2] != "-" and "-" in word[2:] else word for word in args]
        return super().parse_args(ctx, doubled)


@click.command(cls=WithSingleDashes, context_settings={"ignore_unknown_options": True})
@click.argument("words", nargs=-1, metavar="FILE PASS-FLAGS")
@click.option("-o", "output", default="-", metavar="FILE", help="Where to write the result.")
@click.option("--split-input-file", "split", is_flag=True, help="Treat the parts between `// -----` lines apart.")
@click.option("--allow-unregistered-dialect", is_flag=True, expose_value=False, hidden=True)
@plugin_option
def opt(words: tuple[str, ...], output: str, split: bool, plugins: tuple[str, ...]) -> None:
    """Run the reference passes.

    \b
    --eliminate-empty-tensors
    --linalg-eliminate-empty-tensors
    --empty-tensor-to-alloc-tensor
    --one-shot-bufferize[="OPTION ..."]
    """
    passes = [word for word in words if word.startswith("--")]
    files = [word for word in words if not word.startswith("--")] or ["-"]
    if len(files) > 1:
        raise click.UsageError(f"expected one file, but got {', '.join(files)}")
    reference_passes(passes)
    source = read(files[0])
    texts, failures = [], []
    for chunk in source.chunks() if split else [source]:
        try:
            texts.append(api.opt(chunk, passes, plugins=plugins))
        except ir.LocatedError as error:
            failures.append(verdict_of(error))
            complain(error)
            texts.append("")
    if output == "-":
        write(printable_ir("// -----\n".join(texts)))
    elif not failures:
        write_whole(Path(output), "// -----\n".join(texts))
    sys.exit(worst(failures).exit_status)
