"""The tensors of one function, and the operands through which each may get another's buffer."""

from collections import defaultdict
from collections.abc import Callable, Iterable

from sliceproof_spec import ir

from .interface import Alias, BufferizableOp, Relation


class Flow:
    def __init__(self, function: ir.Op, model_of: Callable[[ir.Op], BufferizableOp]) -> None:
        self.function = function
        self.models: dict[ir.Op, BufferizableOp] = {}
        """Of the ops that have tensors or regions, each before those that it contains."""
        self.values: list[ir.Value] = []
        """In order of definition."""
        self.aliases: dict[ir.Use, list[Alias]] = {}
        """For every tensor operand, in program order."""
        self._visit_blocks(function, model_of)

        self.uses: defaultdict[ir.Value, list[ir.Use]] = defaultdict(list)
        self.incoming: defaultdict[ir.Value, list[tuple[ir.Use, Relation]]] = defaultdict(list)
        for use, aliases in self.aliases.items():
            self.uses[use.value].append(use)
            for alias in aliases:
                self.incoming[alias.value].append((use, alias.relation))
        self.written = {use for use in self.aliases if self.models[use.op].writes(use)}
        self.read = {use for use in self.aliases if self.models[use.op].reads(use)}

        self.defined = set(ir.closure(filter(self._is_definition, self.values), self._handed_to))
        """The values that may hold something other than `undef`."""
        self.needed = set(ir.closure((use.value for use in self.read), self._handed_from))
        """The values whose elements may be read, be it through an alias."""

    def needs_contents(self, use: ir.Use) -> bool:
        """Whether it matters what the operand's buffer holds when its op starts."""
        is_handed_on = use not in self.written and any(alias.value in self.needed for alias in self.aliases[use])
        return use.value in self.defined and (use in self.read or is_handed_on)

    def owner_model(self, value: ir.Value) -> BufferizableOp | None:
        """The model of the op whose result or block argument it is; `None` if that is the function."""
        return self.models.get(value.op or value.block.parent)

    def _visit_blocks(self, owner: ir.Op, model_of: Callable[[ir.Op], BufferizableOp]) -> None:
        for block in owner.blocks:
            self.values += _tensors(block.arguments)
            for op in block.ops:
                uses = [use for use in op.operand_uses if ir.is_tensor(use.value.type)]
                results, has_blocks = _tensors(op.results), bool(op.blocks)
                if uses or results or has_blocks:
                    model = self.models[op] = model_of(op)
                    self.aliases |= {use: model.aliases(use) for use in uses}
                if has_blocks and not op.attribute("function_type"):
                    self._visit_blocks(op, model_of)
                self.values += results

    def _is_definition(self, value: ir.Value) -> bool:
        model = self.owner_model(value)
        is_opaque = any(relation is Relation.UNKNOWN for _, relation in self.incoming[value])
        return model is None or is_opaque or model.defines(value)

    def _handed_to(self, value: ir.Value) -> list[ir.Value]:
        return [alias.value for use in self.uses[value] for alias in self.aliases[use]]

    def _handed_from(self, value: ir.Value) -> list[ir.Value]:
        return [use.value for use, _ in self.incoming[value] if use not in self.written]


def _tensors(values: Iterable[ir.Value]) -> list[ir.Value]:
    return [value for value in values if ir.is_tensor(value.type)]
