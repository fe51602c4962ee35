"""The JSON form of a value or a run, as a person reads it."""

import json
import math
from collections.abc import Iterator, Sequence
from typing import Any

import numpy as np

_MOST_SHOWN = 64
_MOST_EXCEPTIONS = 8
_MOST_CELLS = 8
"""Along each of the last two dimensions. Twice as many in a vector."""
_MOST_GRIDS = (2, 3)
"""Down and across, for the two dimensions before those. Any others show one index."""


def show_value(form: Any) -> str:
    if not isinstance(form, dict):
        return "undef" if form is None else form if isinstance(form, str) else json.dumps(form)
    if "same_as" in form:
        return f"the same buffer as argument {form['same_as']}"
    layout = f" at offset {form['offset']} with strides {form['strides']}" if "strides" in form else ""
    return _contents(form) + layout + (", read-only" if form.get("read_only") else "")


def _contents(form: dict[str, Any]) -> str:
    shape = "x".join(map(str, form["shape"]))
    if is_excerpt(form):
        shown = [
            f"{index} = {show_value(item)}"
            for index, item in form["at"][: _MOST_EXCEPTIONS * (1 + (len(form["shape"]) == 1))]
        ]
        return f"{shape} with {', '.join(shown)}, ..." if shown else f"{shape} not computed"
    if "fill" in form:
        exceptions = [f"{index} = {show_value(item)}" for index, item in form["at"][:_MOST_EXCEPTIONS]]
        exceptions += [f"and {more} more"] if (more := len(form["at"]) - len(exceptions)) else []
        return f"{shape} of {show_value(form['fill'])}" + (f", except {', '.join(exceptions)}" if exceptions else "")
    if len(form["shape"]) > 1 and math.prod(form["shape"]) == 0:
        return f"[] of shape {shape}"
    items = [show_value(item) for item in form["data"][:_MOST_SHOWN]]
    if len(items) < len(form["data"]):
        return f"{shape} starting with {', '.join(items[:_MOST_EXCEPTIONS])}, ..."
    return _nested(np.array(items, object).reshape(form["shape"]).tolist())


def _nested(items: Any) -> str:
    return f"[{', '.join(map(_nested, items))}]" if isinstance(items, list) else str(items)


def window_around(shape: tuple[int, ...], focus: tuple[int, ...]) -> list[range]:
    """The part of a large value that is shown."""
    limits = (2 * _MOST_CELLS,) if len(shape) == 1 else (*[1] * len(shape), *_MOST_GRIDS, _MOST_CELLS, _MOST_CELLS)
    window = []
    for size, centre, most in zip(shape, focus, limits[len(limits) - len(shape) :]):
        start = max(0, min(centre - most // 2, size - most))
        window.append(range(start, min(size, start + most)))
    return window


def is_excerpt(form: Any) -> bool:
    """Whether the form lists some elements of a large value, and says nothing of the others."""
    return isinstance(form, dict) and set(form) == {"shape", "at"}


def _show_all(values: Sequence[Any]) -> str:
    return ", ".join(map(show_value, values))


def show_call(call: dict[str, Any]) -> str:
    parts = [f"returns {_show_all(call['results'])}"] if call["results"] else []
    parts += [f"leaves {_show_all(call['buffers'])}"] if call["buffers"] else []
    parts += [f"leaves {name} = {show_value(form)}" for name, form in call.get("globals", {}).items()]
    parts = parts if call.get("returns", True) else ["does not return"]
    return f"{call['op']}({_show_all(call['arguments'])}) {' and '.join(parts)}"


def show_execution(run: dict[str, Any]) -> Iterator[str]:
    if "ub" in run:
        yield f"has UB at {run['ub']}"
        return
    for effect in run["effects"]:
        if effect["op"] != "cf.assert":
            yield f"runs {effect['op']}({_show_all(effect['arguments'])})"
    yield f"stops at {run['stop']}" if run["stop"] else f"returns {_show_all(run['results']) or 'nothing'}"
    for name, contents in run["buffers"].items():
        yield f"leaves {name} = {show_value(contents)}"
