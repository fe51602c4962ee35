"""Whether machine code goes wrong as a counterexample says."""

from collections.abc import Iterator

import numpy as np

from sliceproof_ref.interpreter import JSON, from_json
from sliceproof_spec import ir

from ..report.values import show_value
from .execution import NativeRun
from .harness import Harness

CONFIRMED = "confirmed"


def right_values(source_run: dict[str, JSON], buffers: dict[str, str]) -> dict[str, JSON]:
    """What the interpreter says of the source, by the harness's labels, in the order of printing."""
    left = {label: source_run["buffers"][name] for name, label in buffers.items() if name in source_run["buffers"]}
    return left | {f"result {number}": form for number, form in enumerate(source_run["results"])}


def deviations(run: NativeRun, harness: Harness, right: dict[str, JSON]) -> Iterator[str]:
    """How a native run differs from the right values, where those are defined."""
    if run.signal:
        yield f"the run dies of {run.signal}"
        return
    got = {label: run.buffers[name] for name, label in harness.buffers.items()}
    got |= {f"result {number}": form for number, form in enumerate(run.results)}
    for label, form in right.items():
        old, new = (from_json(each, _of_any_size(harness.printed[label])) for each in (form, got[label]))
        if old.data.shape != new.data.shape or np.any(old.defined & ~old.same(new)):
            yield f"{label} is {show_value(got[label])}, not {show_value(form)}"


def _of_any_size(type: ir.Type) -> ir.Type:
    return type.with_shape((None,) * len(type.dims)) if isinstance(type, ir.ShapedType) else type


def conclusion(control: NativeRun | None, run: NativeRun, differences: list[str]) -> str | None:
    """A sentence, if the target misbehaves. `control` is a run of the source that gave the right values."""
    if control and not differences and control.output != run.output:
        differences = [f"it prints {run.output.split()}, not {control.output.split()}"]
    if not differences:
        return None
    if control is None:
        return f"not {CONFIRMED}: {differences[0]}, but the source goes wrong too, however upstream bufferizes it"
    return f"{CONFIRMED}: {differences[0]}"
