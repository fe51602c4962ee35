"""The part of a module that one function needs."""

from collections.abc import Iterable

from sliceproof_spec import ir

from ..report.lit import lines_of


def excerpt(function: ir.Op, *, as_written: bool = False) -> str:
    """The function and the symbols that it leads to, as top-level ops.

    `as_written` keeps the user's text, but for comment lines, if it holds nothing else. It is for an unedited module.
    """
    needed, module = ir.referenced(function), function.module
    ops = module.op.body.ops
    if as_written and not module.op.location.line and all(op in needed for op in ops):
        lines = [line for line in lines_of(module.source.text) if line.strip() and not line.lstrip().startswith("//")]
        return "\n".join(lines) + "\n"
    outermost = {ir.ancestor_in(module.op.body, op) for op in needed}
    return top_level_text(op for op in ops if op in outermost)


def top_level_text(ops: Iterable[ir.Op]) -> str:
    """With no `module` around them, so that more can be appended."""
    ops = list(ops)
    text = "".join(f"{op.text}\n" for op in ops)
    return ops[0].module.resources.restored(text).rstrip("\n") + "\n" if ops else text
