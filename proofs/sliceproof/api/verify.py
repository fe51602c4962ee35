"""`verify`."""

from sliceproof_ref.verifier import Diagnostic, diagnose_source

from ..files import File
from ..passes.reading import read


def verify(file: File) -> list[Diagnostic]:
    """Check a file against MLIR's verifier and the validity rules. It is valid if no diagnostic is an error.

    Raises `InputError` if the file cannot be read.
    """
    return [diagnostic for chunk in read(file).chunks() for diagnostic in diagnose_source(chunk)]
