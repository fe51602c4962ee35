"""Reads the labels out of the specification's source, and finds those that an op's definition can reach."""

import ast
import inspect
import re
import textwrap
from collections.abc import Callable, Iterator
from functools import cache
from pathlib import Path

import sliceproof_spec
from sliceproof_spec.model.machine import Machine
from sliceproof_spec.ops.cf import run_region
from sliceproof_spec.ops.elementwise import Evaluation
from sliceproof_spec.ops.unknown import unsupported

from .markup import OutOfStep

Function = Callable[..., object]

SPEC = Path(sliceproof_spec.__file__).parent
_NAME = r"[a-z_]+\.[a-z_]+"
_LABEL = re.compile(rf"\[({_NAME})\]")
_METHODS = {name: method for kind in (Machine, Evaluation) for name, method in vars(kind).items() if callable(method)}
_OTHER_OPS = (Machine.run_block, Machine.run_to_terminator, run_region, Machine.run_op, unsupported)


@cache
def constraints() -> dict[str, str]:
    """The sentence of each label. Those in `rules.py` are conditions of a rule, and not of an op."""
    paths = (path for path in sorted(SPEC.rglob("*.py")) if path.name != "rules.py")
    return {label: sentence for path in paths for label, sentence in required_in(path)}


def required_in(path: Path) -> Iterator[tuple[str, str]]:
    """A sentence may give the details of one run in parentheses, which the site leaves out."""
    tree = ast.parse(path.read_text())
    constants = {ast.unparse(each.targets[0]): each.value for each in tree.body if isinstance(each, ast.Assign)}
    for call in ast.walk(tree):
        if isinstance(call, ast.Call) and isinstance(call.func, ast.Attribute) and call.func.attr == "require":
            argument = constants.get(ast.unparse(call.args[1]), call.args[1])
            parts = argument.values if isinstance(argument, ast.JoinedStr) else [argument]
            text = "".join(str(part.value) if isinstance(part, ast.Constant) else "…" for part in parts)
            if not (found := re.fullmatch(rf"(.+) {_LABEL.pattern}", text)):
                raise OutOfStep(f'{path}:{call.lineno}: "{text}" does not end with a label, such as [loop.step]')
            if "…" in (sentence := re.sub(r" \([^()]*…[^()]*\)", "", found[1])):
                raise OutOfStep(f'{path}:{call.lineno}: "{text}" has a placeholder outside parentheses')
            yield found[2], sentence


def contracts() -> list[str]:
    """A paragraph of a contract's docstring begins with its label."""
    texts = (path.read_text() for path in sorted((SPEC / "interfaces").glob("*.py")))
    return [label for text in texts for label in re.findall(rf'^ +(?:""")?({_NAME}): [a-z`]', text, re.MULTILINE)]


def constraints_of(*definitions: Function) -> list[str]:
    """The labels in the code that these can run. Some may not apply at every type."""
    found = (label for function in reached_from(*definitions) for label in _read(function)[0])
    return [label for label in dict.fromkeys(found) if label in constraints()]


def reached_from(*definitions: Function) -> list[Function]:
    """These, then the specification's functions that they can call, short of running another op."""
    reached = list(dict.fromkeys(definitions))
    for function in reached:
        reached += [each for each in _read(function)[1] if each not in reached and each not in _OTHER_OPS]
    return reached


@cache
def _read(function: Function) -> tuple[list[str], list[Function]]:
    """The labels that it mentions, and the functions."""
    tree = ast.parse(textwrap.dedent(inspect.getsource(function)))
    tree.body[0].decorator_list = []
    called = {node.func for node in ast.walk(tree) if isinstance(node, ast.Call)}
    machines = ("m", "machine", "self") if function.__qualname__.startswith("Machine.") else ("m", "machine")

    def meaning(node: ast.AST) -> object:
        match node:
            case ast.Constant(value):
                return value
            case ast.Name(name):
                return None if name in function.__code__.co_varnames else function.__globals__.get(name)
            case ast.Attribute(owner, name) if inspect.ismodule(meaning(owner)):
                return getattr(meaning(owner), name, None)
            case ast.Attribute(owner, name) if node in called or ast.unparse(owner) in machines:
                return _METHODS.get(name)
        return None

    meanings = list(map(meaning, ast.walk(tree)))
    functions = (inspect.unwrap(each) for each in meanings if inspect.isfunction(each))
    return (
        [label for each in meanings if isinstance(each, str) for label in _LABEL.findall(each)],
        [each for each in dict.fromkeys(functions) if _is_semantics(each)],
    )


def _is_semantics(function: Function) -> bool:
    return function.__module__.startswith("sliceproof_spec.") and not function.__module__.startswith(
        "sliceproof_spec.ir"
    )
