"""The greedy choice of which operands are in place."""

from collections.abc import Iterable

from sliceproof_spec import ir

from .accesses import Program
from .alias_sets import AliasSet, AliasSets
from .checks import Proposal, Rules
from .flow import Flow
from .interface import Relation
from .models.tensor import PARALLEL_INSERT
from .options import Options
from .reasons import CopyBeforeWrite, Reason
from .taint import Taint
from .validity import Validity


class Decisions:
    def __init__(
        self, program: Program, read_only: Iterable[ir.Value], validity: Validity, options: Options, rules: Rules
    ) -> None:
        self._program = program
        self._validity = validity
        self._options = options
        self._rules = rules
        self.in_place: set[ir.Use] = set()
        self.out_of_place: dict[ir.Use, Reason] = {}
        self.sets = AliasSets(program)
        self.read_only = Taint(program.flow, self.in_place, values=read_only)
        repeating = filter(self._repeats_cells, program.flow.aliases)
        self.repeated_cells = Taint(program.flow, self.in_place, uses=repeating)

        flow = program.flow
        undecided = [use for use in reversed(flow.aliases) if flow.aliases[use] or use in flow.written]
        for use in sorted(undecided, key=self._priority):
            self._decide(use)

    def _priority(self, use: ir.Use) -> int:
        """The earlier an operand is decided, the likelier it is to be in place."""
        flow = self._program.flow
        if flow.models[use.op].must_be_in_place(use) or use.op.name == PARALLEL_INSERT:
            return 1
        if use in flow.written:
            return 3
        copied = copied_value(flow, use)
        if copied.shaped_type.shape is None or not self._validity.is_readable(copied, use.op):
            return 0  # it cannot be copied; and it cannot conflict, as no write is in place yet
        # A slice is smaller than its container, and a loop's init is copied once for all iterations.
        return 3 if copied is not use.value or use.op.blocks else 2

    def _decide(self, use: ir.Use) -> None:
        program, flow = self._program, self._program.flow
        sets = list(dict.fromkeys(map(self.sets.of, [use.value, *(alias.value for alias in flow.aliases[use])])))
        if use in flow.written:
            sets.append(AliasSet(program, [], program.schedule.spans[use.op].end))
            sets[-1].add(program.write(use))
            if self._options.copy_before_write and self._priority(use) > 1:
                self.out_of_place[use] = CopyBeforeWrite(use)
                return
        proposal = Proposal(use, sets, program, self.read_only, self.repeated_cells, self._rules)
        if reason := next(filter(None, (check(proposal) for check in self._rules.checks)), None):
            self.out_of_place[use] = reason
            return
        self.read_only.spread(use)
        self.repeated_cells.spread(use)
        self.sets.merge(sets)
        self.in_place.add(use)

    def _repeats_cells(self, use: ir.Use) -> bool:
        # Inserting a slice back with a stride of 0 makes it undef, so it does not matter what the slice came to hold.
        return self._program.flow.models[use.op].may_repeat_cells(use) and not self._program.sole_insertion(use)


def copied_value(flow: Flow, use: ir.Use) -> ir.Value:
    """What is copied if the operand is out of place: the operand, or just the subset that its op takes."""
    subsets = (alias.value for alias in flow.aliases[use] if alias.relation is Relation.SUBSET)
    return next(subsets, use.value)
