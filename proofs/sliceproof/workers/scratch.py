"""A temporary folder for one run of a program, so that what it writes does not land among the user's files."""

import os
import tempfile
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path


class Scratch:
    def __init__(self, root: Path) -> None:
        self.root = root
        self.stdin, self.stdout, self.stderr = root / "stdin", root / "stdout", root / "stderr"
        self.output = root / "output.mlir"
        self._here = Path.cwd()
        # As deep as the real one, so that a path with `..` stays inside.
        self.working_folder = self._stand_in(self._here)
        self.working_folder.mkdir(parents=True)

    def link(self, paths: Iterable[str]) -> None:
        """Make each of these that is an existing relative path lead to the same file from the working folder."""
        above = {self._here, *self._here.parents}
        for path in (Path(os.path.abspath(each)) for each in paths if not os.path.isabs(each) and os.path.exists(each)):
            # The folders above are in the scratch folder already, so the links start below them.
            below = [step for step in (*reversed(path.parents), path) if step not in above]
            for entry in below[:1] or path.iterdir():
                with suppress(FileExistsError):
                    self._stand_in(entry).symlink_to(entry)

    def _stand_in(self, path: Path) -> Path:
        return self.root.joinpath("files", *path.parts[1:])


@contextmanager
def scratch_folder() -> Iterator[Scratch]:
    with tempfile.TemporaryDirectory(prefix="sliceproof-", ignore_cleanup_errors=True) as root:
        yield Scratch(Path(root).absolute())
