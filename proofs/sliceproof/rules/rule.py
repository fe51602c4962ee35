"""A rule: MLIR text with the functions `@src` and `@tgt`."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass
from functools import cached_property

from sliceproof_spec import ir
from sliceproof_spec.ops.rules import Producer, is_precondition
from sliceproof_spec.ranks import Groups, Ranks, instance
from sliceproof_spec.refinement.boundary import signature_mismatch
from sliceproof_spec.refinement.statement import Pair


@dataclass(frozen=True, eq=False)
class Rule:
    module: ir.Module

    @classmethod
    def parse(cls, text: ir.Source) -> "Rule":
        module = ir.parse(text)
        for name in ("@src", "@tgt"):
            if name not in module.functions:
                raise ir.InputError(ir.Location(text.name), f"a rule needs a function {name} with a body")
        for op in module.op.body.ops:
            if op.name == "func.func" and not op.blocks:
                Producer.of(op)
        rule = cls(module)
        if mismatch := signature_mismatch(rule.pair.source, rule.pair.target):
            raise ir.InputError(rule.pair.target.location, mismatch)
        return rule

    @cached_property
    def pair(self) -> Pair:
        return Pair(self.module.functions["@src"], self.module.functions["@tgt"], is_rule=True)

    @property
    def is_for_any_rank(self) -> bool:
        return bool(self.pair.source.attribute(ir.ANY_RANK))

    @property
    def rank(self) -> int | None:
        """The highest among its values as they are written; `None` if none has a rank, or one is unranked."""
        functions = self.pair.source, self.pair.target
        values = [value for each in functions for op in each.walk() for value in (*op.operands, *op.results)]
        shapes = [
            value.type.shape
            for value in (*values, *self.pair.source.body.arguments)
            if isinstance(value.type, ir.ShapedType)
        ]
        return None if None in shapes else max((len(shape or ()) for shape in shapes), default=None)

    @cached_property
    def groups(self) -> Groups:
        return Groups(self.pair.source, self.pair.target)

    @property
    def group_count(self) -> int:
        """0 for a rule that has a meaning only as it is written."""
        with suppress(ir.Unsupported):
            return self.groups.count if self.is_for_any_rank else 0
        return 0

    def at(self, ranks: Ranks) -> "Rule":
        return Rule(instance(self.groups, ranks))

    @property
    def preconditions(self) -> list[ir.Op]:
        return [op for op in self.pair.source.walk() if is_precondition(op)]

    def without_precondition(self, number: int) -> "Rule":
        weaker = Rule(self.module.clone())
        ir.erase(weaker.preconditions[number])
        return weaker

    def text_with(self, lines: Sequence[str]) -> ir.Source:
        """The user's text with more ops in front of the `return` of `@src`, and every line number kept."""
        source, place = self.module.source, self.pair.source.body.terminator.location
        rows = source.text.split("\n")
        if place.file != source.name or not 0 < place.line <= len(rows):
            raise ir.InputError(ir.Location(source.name), "cannot add to a rule whose ops have a loc(...)")
        row = rows[place.line - 1].encode()
        rows[place.line - 1] = " ".join([row[: place.column - 1].decode(), *lines, row[place.column - 1 :].decode()])
        return ir.Source("\n".join(rows), source.name)
