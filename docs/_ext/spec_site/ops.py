"""The directives `op` and `constraint`, which write the entries of the ops and of their undefined behaviour."""

import inspect
import re
from collections.abc import Iterator

from docutils import nodes
from sphinx.application import Sphinx

from sliceproof_spec import ir
from sliceproof_spec.ops import elementwise, semantics_of, unknown
from sliceproof_spec.ops.linalg import structured as linalg
from sliceproof_spec.ops.registry import DEFINITIONS

from . import entries, labels
from .markup import OutOfStep, bullets, code, folded, joined
from .runs import ExampleDirective

FAMILIES = {
    "structured": linalg.structured,
    "elementwise": elementwise.apply_elementwise,
    "unknown": unknown.unknown_effect,
}
"""The entries that are no op's name."""
_SPLICED = ("sliceproof_spec.ops", "sliceproof_spec.model.restrict", "sliceproof_spec.model.nest")
"""Where the helpers that an entry shows are. The others are the notation."""


def definitions() -> dict[str, labels.Function]:
    return DEFINITIONS | FAMILIES


def _names(argument: str) -> Iterator[str]:
    """`arith.{addi,subi}` is two names."""
    for word in re.sub(r",\s+", ",", argument).split():
        prefix, _, rest = word.partition("{")
        yield from (prefix + ending for ending in rest.rstrip("}").split(","))


def _sentence(label: str) -> str:
    text = labels.constraints()[label]
    return f"{text[0].upper()}{text[1:]}."


def _is_instance(op: ir.Op, name: str) -> bool:
    if name == "elementwise":
        return _is_elementwise(op.name)
    return op.name == name or semantics_of(op) is FAMILIES.get(name) or (name == "unknown" and op.name == "func.call")


def _is_elementwise(name: str) -> bool:
    return name in DEFINITIONS and next(iter(inspect.signature(DEFINITIONS[name]).parameters)) == "e"


class OpEntry(ExampleDirective):
    """Its argument names the ops. Its parts are their meaning, their undefined behaviour, and an example."""

    required_arguments = 1
    final_argument_whitespace = True

    def run(self) -> list[nodes.Node]:
        names = list(_names(self.arguments[0]))
        if strangers := [name for name in names if name not in definitions()]:
            raise OutOfStep(f"{self.get_location()}: the specification does not define {', '.join(strangers)}")
        meaning, undefined, example = self.parts("meaning", "undefined behaviour", "example")
        sample = self.example(example)
        shown = self.show(sample)
        if not any(_is_instance(op, name) for op in ir.reachable_ops(sample.function()) for name in names):
            raise OutOfStep(f"{self.get_location()}: the example does not use {' or '.join(names)}")

        listed = [nodes.literal(text=name) for name in names if name not in FAMILIES]
        heading = nodes.paragraph("", "", *joined(listed), classes=["op-names"])
        for name in names:
            entries.define(self.env, name, heading)
        functions = list(dict.fromkeys(definitions()[name] for name in names))
        sections = {
            "Meaning": self.parse_text_to_nodes(meaning),
            "Constraints": self._constraints(functions, is_elementwise=any(map(_is_elementwise, names))),
            "Undefined behaviour": self.parse_text_to_nodes(undefined),
            "Encoding": self._encoding(functions),
            "Example": shown,
        }
        return [heading, *(node for title, body in sections.items() for node in (nodes.rubric(text=title), *body))]

    def _constraints(self, functions: list[labels.Function], is_elementwise: bool) -> list[nodes.Node]:
        found = labels.constraints_of(*functions)
        items = [[entries.link(label), nodes.Text(f" {_sentence(label)}")] for label in found]
        if is_elementwise:
            items.append([nodes.Text("Those of every "), entries.link("elementwise"), nodes.Text(" op.")])
        return [bullets(items, "constraints") if items else nodes.paragraph(text="None.")]

    def _encoding(self, functions: list[labels.Function]) -> list[nodes.Node]:
        def source(spliced: list[labels.Function]) -> nodes.Node:
            for function in spliced:
                self.env.note_dependency(inspect.getfile(function))
            return code("\n".join(map(inspect.getsource, spliced)).rstrip(), "python", "excerpt")

        reached = labels.reached_from(*functions)[len(functions) :]
        helpers = [each for each in reached if each.__module__.startswith(_SPLICED) and "." not in each.__qualname__]
        summary = f"It calls {', '.join(each.__name__ for each in helpers)}"
        return [source(functions), *(folded(summary, [source(helpers)]) if helpers else [])]


class ConstraintEntry(ExampleDirective):
    """Its argument is a label. Its parts are a comment, and an example that breaks this constraint first."""

    required_arguments = 1

    def run(self) -> list[nodes.Node]:
        label = self.arguments[0]
        comment, example = self.parts("comment", "example")
        sample = self.example(example)
        shown, broken = self.show(sample), sample.broken_constraint()
        if sample.expected != ["UB"] or not (broken or "").endswith(f"[{label}]"):
            raise OutOfStep(f"{self.get_location()}: the example must have UB by {label}, but it breaks: {broken}")

        heading = nodes.paragraph("", "", nodes.literal(text=label), nodes.Text(f" {_sentence(label)}"))
        heading["classes"].append("constraint")
        entries.define(self.env, label, heading)
        bound = [name for name, function in definitions().items() if label in labels.constraints_of(function)]
        ops = nodes.paragraph("", "", *joined([entries.link(name) for name in sorted(bound)]))
        listing = folded(f"The ops that it binds ({len(bound)})", [ops]) if bound else []
        return [heading, *self.parse_text_to_nodes(comment), *shown, *listing]


def setup(app: Sphinx) -> None:
    app.add_directive("op", OpEntry)
    app.add_directive("constraint", ConstraintEntry)
