"""The result of the analysis for one function."""

from collections.abc import Iterator

from sliceproof_spec import ir

from .accesses import Program
from .decisions import Decisions
from .interface import Relation
from .models.func import Summary
from .models.tensor import PARALLEL_INSERT
from .options import Options
from .places import FinalPlaces
from .reasons import Reason, describe_op
from .validity import Validity


class FunctionAnalysis:
    """It describes the function as it was when analysed."""

    def __init__(self, program: Program, decisions: Decisions, validity: Validity, options: Options) -> None:
        self.flow = flow = program.flow
        self._decisions = decisions
        refused = decisions.out_of_place
        self.out_of_place: dict[ir.Use, Reason] = {use: refused[use] for use in flow.aliases if use in refused}
        """The operands that get a new buffer, in program order, each with why."""
        self.detached: dict[ir.Value, Reason] = {
            _result_of_shared(use.value): reason for use, reason in refused.items() if use.op.name == PARALLEL_INSERT
        }
        """The results of an `scf.forall` whose insertions go to a copy of the shared output, made before the loop."""
        self._places = FinalPlaces(flow, program.forms, refused.keys(), self.detached.keys())
        self.self_copies = {use.op for use in flow.aliases if self._is_self_copy(use)}
        """The insertions whose source is already the view that they write."""
        self.errors = [*self._misplaced_operands(), *self._uncopyable_outputs(validity)]
        """What stops the function from being bufferized."""
        if not (options.allow_return_allocs_from_loops or options.copy_before_write):
            self.errors += self._changing_loop_buffers()

    def is_in_place(self, use: ir.Use) -> bool:
        return use not in self.out_of_place

    def needs_copy(self, use: ir.Use) -> bool:
        """Whether the operand's new buffer must be filled from its old one."""
        return use in self.out_of_place and self.flow.needs_contents(use)

    def are_equivalent(self, first: ir.Value, second: ir.Value) -> bool:
        """Whether two tensors are certain to become the same view."""
        return self._places.are_equivalent(first, second)

    def may_alias(self, first: ir.Value, second: ir.Value) -> bool:
        return self._decisions.sets.of(first) is self._decisions.sets.of(second)

    def alias_set(self, value: ir.Value) -> list[ir.Value]:
        return list(self._decisions.sets.of(value).values)

    def summarize(self) -> Summary:
        """What a caller needs to know."""
        flow, sets = self.flow, self._decisions.sets
        arguments = {value.number: value for value in flow.function.body.arguments if ir.is_tensor(value.type)}
        returned: dict[int, list[ir.Value]] = {}
        for use in (use for use in flow.aliases if use.op.name == "func.return"):
            returned.setdefault(use.number, []).append(use.value)
        aliases = {
            position: {
                number: self._relation(argument, values)
                for number, values in returned.items()
                if any(self.may_alias(argument, value) for value in values)
            }
            for position, argument in arguments.items()
        }
        escaped = {sets.of(use.value) for use in flow.aliases if flow.models[use.op].escapes(use)}

        def is_writable(number: int) -> bool:
            shared = {sets.of(value) for other in returned if other != number for value in returned[other]} | escaped
            taints = (self._decisions.read_only, self._decisions.repeated_cells)
            is_tainted = any(value in taint.origins for value in returned[number] for taint in taints)
            return not is_tainted and shared.isdisjoint(map(sets.of, returned[number]))

        return Summary(
            read=frozenset(number for number, value in arguments.items() if value in flow.needed),
            written=frozenset(number for number, value in arguments.items() if self._may_be_written(value)),
            escaping=frozenset(number for number, value in arguments.items() if sets.of(value) in escaped),
            aliases=aliases,
            writable_results=frozenset(filter(is_writable, returned)),
        )

    def _may_be_written(self, argument: ir.Value) -> bool:
        is_writable = argument not in self._decisions.read_only.origins
        return is_writable and bool(self._decisions.sets.of(argument).writes.all)

    def _relation(self, argument: ir.Value, returned: list[ir.Value]) -> Relation:
        is_handed_back = all(self.are_equivalent(argument, value) for value in returned)
        return Relation.EQUIVALENT if is_handed_back else Relation.UNKNOWN

    def _is_self_copy(self, use: ir.Use) -> bool:
        if not self._places.is_inserted_where_it_lies(use):
            return False
        if use.op.name == PARALLEL_INSERT:
            return _result_of_shared(use.op.operands[1]) not in self.detached
        return all(map(self.is_in_place, use.op.operand_uses))

    def _misplaced_operands(self) -> Iterator[ir.LocatedError]:
        for use, reason in self.out_of_place.items():
            if self.flow.models[use.op].must_be_in_place(use):
                yield ir.InputError(use.op.location, f"{use.op.name} cannot be in place in {use.value.name}: {reason}")

    def _uncopyable_outputs(self, validity: Validity) -> Iterator[ir.LocatedError]:
        copied = {use: reason for use, reason in self.out_of_place.items() if use.op.name == "scf.forall"}
        copied |= {self.flow.incoming[result][0][0]: reason for result, reason in self.detached.items()}
        for use, reason in copied.items():
            if not validity.is_readable(use.value, use.op):
                cause = f"scf.forall needs a copy of {use.value.name}, which may be invalid: {reason}"
                yield ir.Unsupported(use.op.location, cause)

    def _changing_loop_buffers(self) -> Iterator[ir.LocatedError]:
        for use, aliases in self.flow.aliases.items():
            loop = use.op.block.parent
            is_carried = use.op.name == "scf.yield" and loop.name in ("scf.for", "scf.while")
            if is_carried and not self.are_equivalent(use.value, aliases[0].value):
                cause = (
                    f"{describe_op(loop)} yields {use.value.name}, which is not the buffer of {aliases[0].value.name}"
                )
                copies = (why for other, why in self.out_of_place.items() if self._feeds(other, use.value))
                because = "".join(f", as {reason}" for reason in list(copies)[:1])
                yield ir.InputError(
                    use.op.location, f"{cause}{because}; set allow-return-allocs-from-loops to allow it"
                )

    def _feeds(self, use: ir.Use, value: ir.Value) -> bool:
        results = (alias.value for alias in self.flow.aliases[use])
        return use in self.flow.written and any(self.are_equivalent(result, value) for result in results)


def _result_of_shared(shared: ir.Value) -> ir.Value:
    return shared.block.parent.results[shared.number - len(shared.block.arguments)]
