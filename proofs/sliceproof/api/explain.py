"""`explain`."""

from collections.abc import Iterator, Sequence

from sliceproof_spec import ir

from ..explainer.findings import Explanation
from ..explainer.functions import explain_module
from ..extensions.loading import Extensions
from ..files import File
from ..passes.reading import read


def explain(file: File, *, plugins: Sequence[File] = ()) -> list[Explanation]:
    """Say, for each function, why each empty tensor, allocation and copy survives elimination and bufferization.

    Raises `InputError` if the file cannot be read. A bad part of it gets an explanation with an `error`.
    `plugins` are Python files that implement the subset interfaces.
    """
    chunks = read(file).chunks()
    extensions = Extensions.read((), plugins)
    return [explanation for chunk in chunks for explanation in _explain_chunk(chunk, extensions)]


def _explain_chunk(chunk: ir.Source, extensions: Extensions) -> Iterator[Explanation]:
    try:
        yield from explain_module(extensions.parse(chunk))
    except ir.LocatedError as error:
        yield Explanation(error.location, "", error=error)
