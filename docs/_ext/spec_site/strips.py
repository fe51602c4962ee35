"""Draws vectors as strips of cells, one below the other, so that what shares a cell shares a column."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from html import escape

from docutils import nodes

from .markup import html


@dataclass(frozen=True)
class Cell:
    column: int
    text: str
    kind: str = ""
    """A class of `pictures.css`: `changed` or `done`."""


@dataclass(frozen=True)
class Strip:
    label: str
    cells: Sequence[Cell]
    is_view: bool = False
    """Whether its cells are those of a strip above it."""


@dataclass(frozen=True)
class Frame:
    caption: str
    strips: Sequence[Strip]


def picture(columns: dict[str, Sequence[Frame]]) -> nodes.Node:
    """The frames of each column go under its title. The columns are side by side where there is room."""
    width = 1 + max(cell.column for frames in columns.values() for f in frames for s in f.strips for cell in s.cells)
    drawn = "".join(_column(title, frames) for title, frames in columns.items())
    return html(f'<div class="picture" style="--cells: {width}">{drawn}</div>')


def _column(title: str, frames: Iterable[Frame]) -> str:
    return f"<figure><figcaption>{escape(title)}</figcaption>{''.join(map(_frame, frames))}</figure>"


def _frame(frame: Frame) -> str:
    return f'<div class="frame"><p>{escape(frame.caption)}</p>{"".join(map(_strip, frame.strips))}</div>'


def _strip(strip: Strip) -> str:
    cells = "".join(map(_cell, strip.cells))
    return f'<div class="strip{" view" * strip.is_view}"><b>{escape(strip.label)}</b>{cells}</div>'


def _cell(cell: Cell) -> str:
    classes = f"{cell.kind}{' undef' * (cell.text == 'undef')}"
    return f'<span class="{classes}" style="grid-column: {cell.column + 2}">{escape(cell.text)}</span>'
