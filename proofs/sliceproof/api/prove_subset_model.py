"""`prove_subset_model`."""

from collections.abc import Iterator
from functools import partial

from sliceproof_ref.subsets import SubsetOp

from ..contracts.claims import judge
from ..contracts.models import Subject, labels_for
from ..files import File
from ..options import Options
from ..passes.reading import read
from ..results import Result


def prove_subset_model(
    op_name: str, model: type[SubsetOp], instances: File, *, options: Options | None = None
) -> Iterator[Result]:
    """Prove the contracts of the implementation `model`, with a result for each, on the `op_name` ops in `instances`.

    Each function's arguments are its variables, and its other subset ops are what the op is compared with. An op that
    the specification does not know needs a function among them with the attribute `sliceproof.defines`.
    The implementation is attached to the op only in these instances.
    """
    subject = Subject(op_name, read(instances), "for all values of their arguments", model=model)
    for label in labels_for(model):
        yield judge(f"{label}: {op_name}", options or Options(), partial(subject.prove, label))
