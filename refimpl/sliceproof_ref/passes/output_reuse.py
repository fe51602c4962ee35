"""`--linalg-eliminate-empty-tensors`: compute an elementwise op's input in its output, and then run the op in place."""

from collections.abc import Collection, Iterator
from functools import partial

from sliceproof_spec import ir

from ..analysis import Facts
from ..subsets import WholeInsertion
from .elimination import GUARDS, Candidate, Guard
from .elimination.chains import is_only_way
from .elimination.costs import keeps_collapses_free, runs_in_place
from .elimination.layouts import is_identity_map
from .elimination.rewriting import Proposer, apply
from .elimination.trials import Veto, without_harm
from .rewrite import Rewrite


class _Pairing(WholeInsertion):
    """An input and an init with one indexing map. As with a copy, the op has UB unless their shapes are equal."""

    def __init__(self, input: ir.Use, init: ir.Use) -> None:
        super().__init__(input.op)
        self._input = input
        self._init = init

    @property
    def source_operand(self) -> ir.Use:
        return self._input

    @property
    def destination_operand(self) -> ir.Use:
        return self._init

    @property
    def updated_destination(self) -> None:
        """No result holds the input's elements, as that of a true insertion would."""


def output_is_unread(candidate: Candidate) -> bool:
    """The payload ignores the init, which the producer is about to overwrite."""
    init = candidate.anchor.destination_operand
    return not init.op.body.arguments[init.number].uses


def output_is_fully_written(candidate: Candidate) -> bool:
    """Each element of the output is written exactly once, so none keeps the init's value."""
    return _map_of(candidate.anchor.destination_operand).is_permutation


def input_has_no_other_source(candidate: Candidate) -> bool:
    """The op is going to write its input, which on another path might live in a loan."""
    return is_only_way(candidate.origin, candidate.anchor.source_operand, candidate.facts)


REUSE_GUARDS: tuple[Guard, ...] = (output_is_unread, output_is_fully_written, input_has_no_other_source)
"""Asked besides the guards of elimination."""


def linalg_eliminate_empty_tensors(
    module: ir.Module, guards: Collection[Guard] = (*REUSE_GUARDS, *GUARDS)
) -> Iterator[Rewrite]:
    """Replace the empty tensor behind an input by an init that the op ignores, and that init by the input."""
    return (step for step in without_harm(module, partial(_search, guards)) if isinstance(step, Rewrite))


def _search(guards: Collection[Guard], facts: Facts, veto: Veto) -> Iterator[Rewrite]:
    proposer = Proposer(facts)
    # Going backwards hands one output up a whole chain of ops, and rewrites each of them once.
    for op in reversed(facts.ops):
        for pairing in _pairings(op):
            for candidate in (found for found in proposer.candidates(pairing) if isinstance(found, Candidate)):
                if all(guard(candidate) for guard in guards) and _saves_a_buffer(candidate) and not veto(candidate):
                    rewrite = apply(candidate)
                    _write_over_input(pairing, facts)
                    yield rewrite
                    break


def _pairings(op: ir.Op) -> Iterator[_Pairing]:
    structured = ir.Structured.of(op)
    if structured is None or structured.reduction_dims or not ir.is_effect_free(op):
        return
    operands = op.operand_uses
    for input in operands[: len(structured.inputs)]:
        for init in operands[len(structured.inputs) :]:
            if input.value.type == init.value.type and structured.maps[input.number] == structured.maps[init.number]:
                yield _Pairing(input, init)


def _saves_a_buffer(candidate: Candidate) -> bool:
    input = candidate.anchor.source_operand
    # The bufferizer lets an op read the buffer that it writes only through the init, or through an identity map.
    reads = [use for use in candidate.aliases if use.op is input.op]
    if input.op.name == "linalg.generic":
        reads = [use for use in reads if use != input]
    if not all(use.value is input.value and is_identity_map(_map_of(use)) for use in reads):
        return False
    if reads and not is_identity_map(_map_of(input)):
        return False
    return runs_in_place(candidate) and (not candidate.steps or keeps_collapses_free(candidate))


def _write_over_input(pairing: _Pairing, facts: Facts) -> None:
    op, input, init = pairing.op, pairing.source_operand, pairing.destination_operand
    ir.set_operand(init, input.value)
    facts.forms.forget_sizes(op)
    if op.name == "linalg.generic":  # a named op's payload is fixed
        ir.replace_all_uses(op.body.arguments[input.number], op.body.arguments[init.number])


def _map_of(operand: ir.Use) -> ir.AffineMap:
    structured = ir.Structured.of(operand.op)
    assert structured
    return structured.maps[operand.number]
