"""The table of what a proof trusts, with the lines of each part as they are now."""

from pathlib import Path

from docutils import nodes
from sphinx.application import Sphinx
from sphinx.util.docutils import SphinxDirective

from .markup import OutOfStep

_ROOT = Path(__file__).parents[3]


def _lines(path: Path) -> int:
    if not path.exists():
        raise OutOfStep(f"there is no {path}")
    return sum(len(file.read_text().splitlines()) for file in (path.rglob("*.py") if path.is_dir() else [path]))


class LineCounts(SphinxDirective):
    """Each line of its content is a folder, some paths in it, and their job, between bars."""

    has_content = True

    def run(self) -> list[nodes.Node]:
        self.env.note_reread()
        rows, total = ["| Code | Job | Lines |", "|---|---|--:|"], 0
        for line in self.content:
            folder, names, job = map(str.strip, line.split("|"))
            total += (count := sum(_lines(_ROOT / folder / name) for name in names.split()))
            shown = ", ".join(f"`{Path(folder).name}/{name}`" for name in names.split())
            rows.append(f"| {shown} | {job} | {count:,} |")
        everything = sum(_lines(_ROOT / package) for package in ("spec", "refimpl", "proofs"))
        return self.parse_text_to_nodes("\n".join([*rows, f"| In all | of {everything:,} | {total:,} |"]))


def setup(app: Sphinx) -> None:
    app.add_directive("line-counts", LineCounts)
