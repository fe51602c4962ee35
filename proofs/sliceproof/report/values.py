"""A value's JSON form, as a person reads it."""

import json
import math
from typing import Any

import numpy as np

_MOST_SHOWN = 64
_MOST_EXCEPTIONS = 8


def show_value(form: Any) -> str:
    if not isinstance(form, dict):
        return "undef" if form is None else form if isinstance(form, str) else json.dumps(form)
    if "same_as" in form:
        return f"the same buffer as argument {form['same_as']}"
    layout = f" at offset {form['offset']} with strides {form['strides']}" if "strides" in form else ""
    return _contents(form) + layout


def _contents(form: dict[str, Any]) -> str:
    shape = "x".join(map(str, form["shape"]))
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
