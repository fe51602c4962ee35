"""The methods of the interfaces, and the contracts that bind each."""

from sliceproof.contracts.models import CONTRACTS
from sliceproof_ref.oneshot import BufferizableOp
from sliceproof_ref.subsets import SubsetExtractionOp, SubsetInsertionOp, SubsetOp

METHODS = {
    f"{interface.__name__}.{name}": member
    for interface in (SubsetOp, SubsetExtractionOp, SubsetInsertionOp, BufferizableOp)
    for name, member in vars(interface).items()
    if not name.startswith("_") and name != "applies_to" and not hasattr(interface.__base__, name)
}
"""By the names of their entries."""

_BOUND = {label: contract.method for label, contract in CONTRACTS.items()} | {
    "extraction.equivalent": "build_subset_extraction subset_extraction_type",
    "extraction.needed_values": "build_subset_extraction values_needed_to_build_subset_extraction",
    "equivalent.slices": "operates_on_equivalent_subset",
    "disjoint.slices": "operates_on_disjoint_subset",
    "disjoint.finds_tight": "operates_on_disjoint_subset",
    "disjoint.finds_interleaved": "operates_on_disjoint_subset",
    "disjoint.upstream_test_is_unsound": "operates_on_disjoint_subset",
    "restrict.left_on_anchor_is_unsound": "build_subset_extraction",
    "monotone.definedness": "",
    "bufferizable.unread": "reads",
    "bufferizable.unwritten": "writes",
    "bufferizable.writes_all": "writes_all",
    "bufferizable.aliases": "aliases",
    "bufferizable.equivalent": "aliases",
    "bufferizable.reshaped": "aliases",
    "bufferizable.elementwise": "is_elementwise",
    "bufferizable.undefined": "defines",
    "bufferizable.needs_valid": "requires_valid",
}


def short(name: str) -> str:
    return name.partition(".")[2]


def bound_by(label: str) -> list[str]:
    return [name for name in METHODS if short(name) in _BOUND[label].split()]


def contracts_of(name: str) -> list[str]:
    """A refutation of another design says nothing of ours."""
    return [label for label in _BOUND if name in bound_by(label) and not label.endswith("_is_unsound")]
