"""The plain verifier against the constraints, on programs near those that the solver finds."""

import re
from pathlib import Path

import pytest
from hypothesis import assume, given
from hypothesis import strategies as st

import sliceproof
from sliceproof.validity.cases import labels_of
from sliceproof.validity.subjects import SUBJECTS
from sliceproof_ref.verifier import diagnose_source

ROOT = Path(__file__).parents[3]
LABELS = """
materialize.source_is_tensor materialize.dest_is_tensor_or_memref materialize.same_element_type
materialize.tensor_has_result materialize.memref_has_no_result materialize.result_has_dest_type
materialize.restrict_needs_memref materialize.writable_iff_memref materialize.same_rank materialize.compatible_shapes
to_tensor.memref_to_tensor to_tensor.same_element_type to_tensor.same_dimensions to_tensor.ranked_alike
slice.one_entry_per_dimension slice.nonnegative_offsets slice.nonnegative_sizes slice.same_element_type
slice.piece_has_sizes slice.starts_inside slice.ends_inside slice.ends_at_or_above_zero
subview.same_memory_space subview.piece_has_layout restrict.unique
"""
# Choices that a valid program makes alike. Drawn apart, they would seldom agree.
TWINS = {"dest.": "source.", "result.": "source.", "buffer.": "source.", "piece.": "", "container.rank": "rank", "container.element": "element"}  # fmt: skip


def choices(random):
    drawn = {}

    def choose(name, options):
        twin = next((name.replace(old, new) for old, new in TWINS.items() if name.startswith(old)), name)
        if drawn.get(twin) in options and not name.endswith("kind") and random.random() < 0.9:
            return drawn[twin]
        drawn[twin] = options[0] if random.random() < 0.5 else random.choice(options)
        return drawn[twin]

    return choose


@pytest.mark.parametrize("subject", SUBJECTS.values(), ids=SUBJECTS)
@given(random=st.randoms(use_true_random=True))
def test_the_verifier_finds_what_the_constraints_do(subject, random):
    description = subject.describe(choices(random))
    assume(subject.is_well_formed(description))
    broken = {label for label, holds in subject.rules(description).items() if not holds}
    text = subject.write(description)
    found = diagnose_source(sliceproof.Source(text))
    errors = {diagnostic.label for diagnostic in found if diagnostic.severity == "error"}
    # MLIR stops at its first objection.
    assert errors <= broken and bool(errors) == bool(broken), text
    assert bool(found) == bool(broken or subject.is_doubtful(description)), text


@pytest.mark.parametrize("place", ["spec/sliceproof_spec/validity/*.py", "refimpl/sliceproof_ref/verifier/*.py", "docs/spec/validity.md"])  # fmt: skip
def test_one_grep_finds_each_label(place):
    text = "".join(path.read_text() for path in ROOT.glob(place))
    found = re.findall(r"[\"`]((?:materialize|to_tensor|slice|subview|restrict)\.\w+)[\"`]", text)
    assert set(found) == set(LABELS.split())


def test_every_rule_is_searched():
    assert [label for subject in SUBJECTS.values() for label in labels_of(subject)] == LABELS.split()
