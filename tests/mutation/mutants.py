"""The mutants of a loaded module, and how to put one into effect in this process."""

import ast
import gc
import inspect
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from types import CodeType, FunctionType, ModuleType

from sliceproof_spec.smt import logic
from tests.mutation import operators

_NOT_SEMANTICS = (ast.Raise, ast.Assert, ast.JoinedStr)


class Subject:
    def __init__(self, module: ModuleType) -> None:
        self.module, self.path = module, inspect.getfile(module)
        self.name = module.__name__.partition(".")[2]
        self.tree = ast.parse(inspect.getsource(module))

    @cached_property
    def functions(self) -> list[FunctionType]:
        """Wherever they are held: a registry or another module keeps its own references."""
        gc.unfreeze()  # a command that a test ran in this process has hidden all older objects from `get_objects`
        return [f for f in gc.get_objects() if type(f) is FunctionType and f.__code__.co_filename == self.path]

    def mutants(self) -> Iterator["Mutant"]:
        seen: Counter[str] = Counter()
        for scope, statement, parent, node in _expressions(self.tree, (), self.tree, runs_later=False):
            for old, new, disarmed in operators.replacements(node):
                change = f"{ast.unparse(old)} -> {ast.unparse(new)}"
                if disarmed:
                    change = f"no {disarmed}({ast.unparse(old)})"
                elif isinstance(old, ast.Constant):
                    change += f" in {_without_strings(parent)}"
                name = f"{'.'.join((self.name, *scope))}: {change}"
                seen[name] += 1
                lines = range(statement.lineno, statement.end_lineno + 1)
                yield Mutant(name + f" #{seen[name]}" * (seen[name] > 1), self, lines, old, new)


@dataclass(frozen=True, eq=False)
class Mutant:
    name: str
    """Free of line numbers and messages, so that it outlasts unrelated edits."""
    subject: Subject
    lines: range
    old: ast.expr
    new: ast.expr

    def install(self) -> None:
        """For good, so call it in a child process. No file changes."""
        subject, old, new = self.subject, self.old, self.new

        class Replace(ast.NodeTransformer):
            def visit(self, node: ast.AST) -> ast.AST:
                return ast.copy_location(new, old) if node is old else self.generic_visit(node)

        tree = ast.fix_missing_locations(Replace().visit(subject.tree))
        codes = {_place(code): code for code in _nested(compile(tree, subject.path, "exec", dont_inherit=True))}
        for function in subject.functions:
            # A closure that an earlier test left behind may no longer fit, and is never called again.
            code = codes.get(_place(function.__code__))
            if code and code.co_freevars == function.__code__.co_freevars:
                function.__code__ = code
        for name in operators.helpers():
            vars(subject.module).setdefault(name, getattr(logic, name))


def _expressions(
    node: ast.AST, scope: tuple[str, ...], statement: ast.AST, runs_later: bool
) -> Iterator[tuple[tuple[str, ...], ast.AST, ast.AST, ast.expr]]:
    """Each expression in the body of a function, after its scope, statement and parent."""
    if isinstance(node, ast.FunctionDef | ast.ClassDef):
        scope, children = (*scope, node.name), node.body
    else:
        children = [child for child in ast.iter_child_nodes(node) if child is not getattr(node, "annotation", None)]
    runs_later |= isinstance(node, ast.FunctionDef | ast.Lambda)
    for child in children:
        if not isinstance(child, _NOT_SEMANTICS):
            if runs_later and isinstance(child, ast.expr):
                yield scope, statement, node, child
            yield from _expressions(child, scope, child if isinstance(child, ast.stmt) else statement, runs_later)


def _without_strings(node: ast.AST) -> str:
    if isinstance(node, ast.Call):
        kept = [arg for arg in node.args if not isinstance(getattr(arg, "value", None), str)]
        node = ast.Call(node.func, [arg for arg in kept if not isinstance(arg, ast.JoinedStr)], [])
    return ast.unparse(node).partition("\n")[0]


def _nested(code: CodeType) -> Iterator[CodeType]:
    yield code
    for constant in code.co_consts:
        if isinstance(constant, CodeType):
            yield from _nested(constant)


def _place(code: CodeType) -> tuple[str, int]:
    return code.co_qualname, code.co_firstlineno
