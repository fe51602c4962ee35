"""`verify`."""

from collections.abc import Sequence

from sliceproof_ref.verifier import Diagnostic

from ..extensions.loading import Extensions
from ..files import File
from ..passes.reading import read
from ..validity.checking import check_source


def verify(file: File, *, ops: Sequence[File] = (), plugins: Sequence[File] = ()) -> list[Diagnostic]:
    """Check a file against MLIR's verifier, the validity rules, and the constraints that types and attributes decide.

    It is valid if no diagnostic is an error. `ops` and `plugins` are as in `Options`. Raises `InputError` if a file
    cannot be read, or a plugin fails.
    """
    extensions = Extensions.read(ops, plugins)
    return [diagnostic for chunk in read(file).chunks() for diagnostic in check_source(chunk, extensions)]
