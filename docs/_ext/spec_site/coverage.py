"""Fails the build if an op, a label, a method or a rule has no entry."""

from sphinx.application import Sphinx
from sphinx.builders import Builder

from sliceproof.rules.loading import library_files
from sliceproof.validity.cases import labels_of
from sliceproof.validity.subjects import SUBJECTS
from sliceproof_spec.ops import SEMANTICS

from . import entries, labels, methods, ops
from .markup import OutOfStep


def required() -> dict[str, list[str]]:
    return {
        "op": [*SEMANTICS, *ops.FAMILIES],
        "constraint": list(labels.constraints()),
        "contract": labels.contracts(),
        "method": list(methods.METHODS),
        "validity rule": [label for subject in SUBJECTS.values() for label in labels_of(subject)],
        "library rule": [path.stem for path in library_files()],
    }


def _check(app: Sphinx, builder: Builder) -> None:
    wanted, defined = required(), entries.defined(app.env)
    faults = [f"the {kind} {name} has no entry" for kind in wanted for name in wanted[kind] if name not in defined]
    faults += [f"the code has no {name}" for name in sorted(defined.difference(*wanted.values()))]
    if faults:
        raise OutOfStep("\n".join(faults))


def setup(app: Sphinx) -> None:
    app.connect("write-started", _check)
