"""`opt`."""

from collections.abc import Sequence

from ..extensions.loading import Extensions
from ..files import File
from ..passes.reading import read
from ..passes.reference import run_passes


def opt(file: File, passes: Sequence[str], *, split_input_file: bool = False, plugins: Sequence[File] = ()) -> str:
    """The text of the file after the passes. Raises `InputError` for a bad file or flag, or `Unsupported`.

    `plugins` are Python files that implement the subset interfaces.
    """
    source = read(file)
    chunks = source.chunks() if split_input_file else [source]
    extensions = Extensions.read((), plugins)
    return "// -----\n".join(str(run_passes(extensions.parse(chunk), passes)) for chunk in chunks)
