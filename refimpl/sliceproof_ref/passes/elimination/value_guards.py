"""Guards under which the replacement is a valid tensor of the empty one's shape, and making it has no UB.

Its contents need no guard, since anything refines `undef`.
"""

from collections.abc import Iterator

from sliceproof_spec import ir

from ...analysis import IndexForms, Linear
from ...analysis.definedness import are_defined, is_valid
from ...analysis.linear import ONE
from ...subsets import Range, ranges_of
from .candidate import Candidate, unless_any
from .chains import COLLAPSE
from .layouts import groups
from .placement import statement_of
from .reshaping import Product, Step


def sizes_agree(candidate: Candidate) -> bool:
    """The subset has the empty tensor's sizes, once reshaped, or else the anchor would have had UB."""
    forms, steps = candidate.facts.forms, candidate.steps
    sizes = [_form(size, forms) for size in steps[-1].after] if steps else forms.shape(candidate.use.value)
    return _subset_shape(candidate) == sizes or candidate.anchor_checks_sizes


def element_counts_agree(candidate: Candidate) -> bool:
    """Each reshape fits the sizes that reach it, so that its inverse does too, or else the chain would have had UB."""
    if not candidate.steps or candidate.anchor_checks_sizes:
        return True
    # Any other size may be negative or `undef` in a run that never gets to its reshape.
    checked = set(candidate.steps[0].needed_values)
    return all(
        checked.issuperset(step.needed_values) and _keeps_count(step, candidate.facts.forms) for step in candidate.steps
    )


def destination_is_valid(candidate: Candidate) -> bool:
    """The destination is no invalid value, nor in a buffer that may be freed, or else the anchor would have had UB."""
    facts, destination = candidate.facts, candidate.destination
    return candidate.anchor_is_reached or (is_valid(destination, facts.calls) and not facts.loans.of(destination))


def slice_is_in_bounds(candidate: Candidate) -> bool:
    """The subset lies within the destination, or else the anchor would have had UB."""
    if candidate.anchor_is_reached or candidate.covers_destination:
        return True
    slice, forms = candidate.anchor.accessed_hyperrectangular_slice(), candidate.facts.forms
    if slice is None:
        return False
    limits = forms.shape(candidate.destination)
    return all(_fits(range, limit, forms) for range, limit in zip(ranges_of(slice, forms), limits))


def slice_operands_are_defined(candidate: Candidate) -> bool:
    """No offset, size or stride is `undef`, or else the anchor would have had UB."""
    needed = candidate.anchor.values_needed_to_build_subset_extraction()
    scalars = (value for value in needed if value is not candidate.destination)
    return candidate.anchor_is_reached or are_defined(scalars, candidate.facts.calls)


@unless_any
def moved_ops_cannot_trap(candidate: Candidate) -> Iterator[ir.Op]:
    """Each op that moves up has no UB, or would have run anyway."""
    placement, control = candidate.placement, candidate.facts.control
    for op in placement.moved:
        is_harmless = ir.is_pure(op) or (op.name == "tensor.empty" and not op.operands)
        if not (is_harmless or control.always_reaches(placement.point, op)):
            yield op


def ops_that_may_skip_anchor(candidate: Candidate) -> Iterator[ir.Op]:
    """The stops between the user and the anchor, and the ops that are around the anchor alone."""
    yield from candidate.facts.control.stops.between(candidate.user, candidate.anchor.op)
    if not candidate.anchor_is_reached:
        around_user = set(ir.ancestors(candidate.user))
        yield from (op for op in ir.ancestors(statement_of(candidate.anchor.op).block.parent) if op not in around_user)


def _subset_shape(candidate: Candidate) -> list[Linear] | None:
    anchor, forms = candidate.anchor, candidate.facts.forms
    if slice := anchor.accessed_hyperrectangular_slice():
        return [forms.of(slice.sizes[dim]) for dim in slice.kept_dims(anchor.source_operand.value.shaped_type)]
    return forms.shape(candidate.destination) if candidate.covers_destination else None


def _keeps_count(step: Step, forms: IndexForms) -> bool:
    before = [_form(size, forms) for size in step.before]
    declared = step.reshape.operands[0].shaped_type.dims
    if any(form is None or size not in (None, form.number) for size, form in zip(declared, before)):
        return False
    if step.reshape.name == COLLAPSE:
        return True
    merged = (tuple(factor for dim in group for factor in step.after[dim]) for group in groups(step.reshape))
    return before == [_form(size, forms) for size in merged]


def _form(size: Product, forms: IndexForms) -> Linear | None:
    """`None` if the product is not linear."""
    product: Linear | None = ONE
    for factor in size:
        product = product and product.times(forms.of(factor))
    return product


def _fits(range: Range, limit: Linear, forms: IndexForms) -> bool:
    if range.last is None:
        return False
    if range.stride == ONE:  # exact even where the size is 0
        margins = [range.size, range.offset, limit - range.offset - range.size]
    else:
        margins = [range.size, range.offset, range.last, limit - ONE - range.offset, limit - ONE - range.last]
    return all(map(forms.is_nonnegative, margins))
