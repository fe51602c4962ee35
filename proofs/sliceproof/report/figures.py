"""Draws a value as a grid of its elements, in SVG that needs no style sheet.

Ink is `currentColor` and fills are translucent, so that a figure suits a light page and a dark one.
"""

import math
from collections.abc import Callable, Collection, Iterator, Sequence
from itertools import accumulate, pairwise, product
from typing import Any, TypeAlias

from markupsafe import Markup

from .values import is_excerpt, show_value, window_around

Index: TypeAlias = tuple[int, ...]

_CELL_HEIGHT, _CHARACTER_WIDTH, _LINE, _GAP = 26, 7.3, 16, 12
_MOST_MARKED = 4096
_REACH = 2
"""The neighbours to draw on each side. With more, a phone would show those and not the element itself."""
_MOST_ALIKE = 4
"""A value that an input holds more often than this says little of where a wrong element came from."""

_SVG = Markup(
    '<svg xmlns="http://www.w3.org/2000/svg" class="tensor" role="img" aria-label="{label}" width="{width}" '
    'height="{height}" viewBox="0 0 {width} {height}" font-family="ui-monospace, monospace" font-size="12" '
    'fill="currentColor">{body}</svg>'
)
_LABEL = Markup('<text x="{}" y="{}" text-anchor="{}" font-size="11" opacity=".7">{}</text>')
_CELL = Markup(
    '<g class="{kind}"><title>{index}</title><rect x="{x}" y="{y}" width="{width}" height="{height}" {paint}/>'
    '<text x="{middle}" y="{baseline}" text-anchor="middle" {font}>{text}</text></g>'
)
_PAINTS = {
    "marked": Markup('fill="#f0503c" fill-opacity=".25" stroke="#f0503c" stroke-width="2"'),
    "undef": Markup('fill-opacity=".1" stroke="currentColor" stroke-opacity=".4" stroke-dasharray="3 2"'),
    "plain": Markup('fill="none" stroke="currentColor" stroke-opacity=".4"'),
}


def tensor_svg(form: Any, marked: Collection[Index] = (), wanted: Sequence[Index] = (), beside: Any = None) -> Markup:
    """A scalar or tensor, given in its JSON form.

    A large one is cut to as many as fit of the `wanted` elements, by default the marked ones, and their neighbours.
    Its columns line up with those of the value `beside` it, if that is drawn with the same `wanted`.
    """
    shape, element = shape_of(form), _reader(form)
    size = "x".join(map(str, shape)) or "scalar"
    if 0 in shape:
        return _figure(size, [_LABEL.format(0, 12, "start", f"no elements ({size})")], _width(size) + 110, _LINE)
    window = _window(shape, wanted or sorted(marked))
    texts = {index: show_value(element(index)) for index in product(*window)}
    others = map(show_value, map(_reader(beside), texts)) if shape and shape_of(beside) == shape else ()
    rows, columns = [[0], [0], *window][-2:]
    cell_width = max(map(_width, [*texts.values(), *others, str(columns[-1])])) + 14
    xs, ys = _offsets(columns, cell_width), _offsets(rows, _CELL_HEIGHT)
    left = _width(str(rows[-1])) + 6 if len(shape) > 1 else 0
    top = _LINE * (bool(shape) + (len(shape) > 2))
    outers = list(product(*window[:-2]))
    titles = [f"[{', '.join(map(str, outer))}, :, :]" if outer else "" for outer in outers]
    grid_width = left + max(xs[-1] + cell_width, *map(_width, titles)) + _GAP
    grid_height = top + ys[-1] + _CELL_HEIGHT + _GAP
    across = len(window[-3]) if len(shape) > 2 else 1

    def grid(outer: Index, title: str, x: int, y: int) -> Iterator[Markup]:
        if title:
            yield _LABEL.format(x, y - _LINE - 4, "start", title)
        for right, column in zip(xs, columns if shape else ()):
            yield _LABEL.format(x + right + cell_width // 2, y - 4, "middle", column)
        for down, row in zip(ys, rows):
            if len(shape) > 1:
                yield _LABEL.format(x - 4, y + down + 17, "end", row)
            for right, column in zip(xs, columns):
                index = (*outer, row, column)[len(outer) + 2 - len(shape) :]
                yield _cell(index, texts[index], index in marked, x + right, y + down, cell_width)

    parts = [
        part
        for n, (outer, title) in enumerate(zip(outers, titles))
        for part in grid(outer, title, n % across * grid_width + left, n // across * grid_height + top)
    ]
    width, height = across * grid_width - _GAP, len(outers) // across * grid_height - _GAP
    if len(texts) < math.prod(shape):
        note = f"part of {size} elements{_what_is_left_out(form, marked, texts)}"
        width, height = max(width, _width(note)), height + _LINE
        parts.append(_LABEL.format(left, height - 3, "start", note))
    return _figure(f"{size}, {len(marked)} marked" if marked else size, parts, width + left, height)


def shape_of(form: Any) -> Index:
    return tuple(form["shape"]) if isinstance(form, dict) else ()


def differing(source: Any, target: Any) -> list[Index]:
    """The first elements that the source defines and the target does not keep, changed values before `undef`s."""
    shape = shape_of(source)
    if shape != shape_of(target):
        return []
    old, new = _reader(source), _reader(target)

    def differ(before: Any, after: Any) -> bool:
        return before is not None and repr(before) != repr(after)  # `==` takes -0.0 for 0.0

    candidates: Any = product(*map(range, shape))
    if shape and is_excerpt(source):
        candidates = [tuple(index) for index, _ in source["at"]]
    elif shape and "fill" in source and "fill" in target and not differ(source["fill"], target["fill"]):
        candidates = sorted({tuple(index) for form in (source, target) for index, _ in form["at"]})
    found = []
    for index in candidates:
        if differ(old(index), new(index)):
            found.append(index)
            if len(found) == _MOST_MARKED:
                break
    return sorted(found, key=lambda index: new(index) is None)


def telling(form: Any, index: Index | None, values: Collection[Any]) -> list[Index]:
    """The elements of an input that may explain why the runs give these two values at this index, likeliest first."""
    shape = shape_of(form)
    if not shape:
        return []
    listed = [(tuple(at), item) for at, item in form.get("at", ())]
    elements = listed or zip(product(*map(range, shape)), form.get("data", ()))
    holders: dict[str, list[Index]] = {repr(value): [] for value in values}
    for at, item in elements:
        holders.get(repr(item), []).append(at)
    origins = [at for alike in holders.values() if len(alike) <= _MOST_ALIKE for at in alike]
    is_inside = index is not None and len(index) == len(shape) and all(map(int.__lt__, index, shape))
    return [*origins, *([index] if index and is_inside else []), *(at for at, _ in listed)]


def element_at(form: Any, index: Index) -> Any:
    return _reader(form)(index)


def _window(shape: Index, wanted: Sequence[Index]) -> list[list[int]]:
    """The indices to draw along each dimension."""
    if not wanted:
        return list(map(list, window_around(shape, (0,) * len(shape))))
    around = window_around(shape, wanted[0])
    chosen = [set[int]() for _ in shape]
    for index in wanted:
        if all(at in axis or len(axis) < len(room) for at, axis, room in zip(index, chosen, around)):
            for at, axis in zip(index, chosen):
                axis.add(at)
    for size, centre, axis, room in zip(shape, wanted[0], chosen, around):
        near = [at for at in room if at not in axis and (len(room) == size or abs(at - centre) <= _REACH)]
        axis.update(near[: len(room) - len(axis)])
    return list(map(sorted, chosen))


def _offsets(indices: Sequence[int], step: int) -> list[int]:
    """Where each row or column starts. A gap stands for those that are left out."""
    return [0, *accumulate(step + _GAP * (after > before + 1) for before, after in pairwise(indices))]


def _what_is_left_out(form: dict[str, Any], marked: Collection[Index], drawn: Collection[Index]) -> str:
    if any(index not in drawn for index in marked):
        return "; more elements differ"
    is_plain = "fill" in form and all(tuple(index) in drawn for index, _ in form.get("at", ()))
    return f"; the rest are {show_value(form['fill'])}" if is_plain else ""


def _reader(form: Any) -> Callable[[Index], Any]:
    if not isinstance(form, dict):
        return lambda _: form
    if "at" in form or "fill" in form:
        exceptions = {tuple(index): item for index, item in form.get("at", ())}
        return lambda index: exceptions.get(index, form.get("fill", "…"))
    strides = [math.prod(form["shape"][axis + 1 :]) for axis in range(len(form["shape"]))]
    return lambda index: form["data"][sum(position * stride for position, stride in zip(index, strides))]


def _cell(index: Index, text: str, is_marked: bool, x: int, y: int, width: int) -> Markup:
    kind = "marked" if is_marked else "undef" if text == "undef" else "plain"
    font = Markup('font-style="italic"' if text == "undef" else 'font-weight="bold"' if is_marked else "")
    box = {"x": x + 1, "y": y + 1, "width": width - 2, "height": _CELL_HEIGHT - 2, "paint": _PAINTS[kind]}
    return _CELL.format(
        kind=kind, index=list(index), middle=x + width // 2, baseline=y + 17, font=font, text=text, **box
    )


def _width(text: str) -> int:
    return math.ceil(len(text) * _CHARACTER_WIDTH)


def _figure(label: str, parts: Sequence[Markup], width: int, height: int) -> Markup:
    return _SVG.format(label=label, width=width, height=height, body=Markup().join(parts))
