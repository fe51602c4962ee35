"""How a native run differs from the interpreter's, on the elements that the interpreter defines."""

import re
from collections.abc import Iterator

import numpy as np

from sliceproof.native import NativeRun
from sliceproof_ref.interpreter import Execution, from_json, to_json
from sliceproof_spec import ir
from tests.conformance.batches import Failure


def differences(function: ir.Op, right: Execution, run: NativeRun | Failure) -> Iterator[str]:
    if isinstance(run, Failure):
        yield run.reason
        return
    returned, arguments = right.end.operands, function.body.arguments
    values = [*zip(returned, right.results, run.results, strict=True)]
    values += [(arguments[n], seen, run.buffers[arguments[n].name]) for n, seen in right.buffers.items()]
    for name, seen, form in values:
        type = (
            name.type.with_shape((None,) * len(name.type.dims)) if isinstance(name.type, ir.ShapedType) else name.type
        )
        old, new = seen.array, from_json(form, type)
        if old.data.shape != new.data.shape or np.any(old.defined & ~old.same(new)):
            yield f"{name.name} is {form}, not {to_json(old, type)}"
    if not _prints_alike(right, run.output):
        yield f"it prints {run.output!r}"


def _prints_alike(right: Execution, output: str) -> bool:
    """A float is printed to six digits."""
    arrays = [argument.array for effect in right.effects for argument in effect.arguments]
    lanes = [lane for array in arrays for lane in zip(array.data.astype(float).flat, array.defined.flat)]
    numbers = [float(word) for word in re.findall(r"[^\s(),]+", output)]
    return len(numbers) == len(lanes) and all(
        np.isclose(number, value, rtol=1e-5, atol=0, equal_nan=True)
        for number, (value, defined) in zip(numbers, lanes)
        if defined
    )
