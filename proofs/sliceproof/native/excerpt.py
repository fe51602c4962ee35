"""The part of a module that one function needs."""

from collections.abc import Iterable

from sliceproof_spec import ir

from ..report.lit import lines_of


def excerpt(function: ir.Op, *, as_written: bool = False) -> str:
    """The function and the symbols that it leads to, as top-level ops.

    `as_written` is for the passes to run on, so it has the module's transform scripts too. It keeps the user's text,
    but for comment lines, if that holds nothing else. It is for an unedited module.
    """
    needed, module = ir.referenced(function), function.module
    ops = module.op.body.ops
    scripts = [op for op in ops if as_written and is_script(op)]
    if as_written and not module.op.location.line and all(op in needed or op in scripts for op in ops):
        lines = [line for line in lines_of(module.source.text) if line.strip() and not line.lstrip().startswith("//")]
        return "\n".join(lines) + "\n"
    outermost = {ir.ancestor_in(module.op.body, op) for op in needed}
    text = top_level_text(op for op in ops if op in outermost or (op in scripts and op.name == "builtin.module"))
    if loose := top_level_text(op for op in scripts if op.name != "builtin.module"):
        text += f"module attributes {{transform.with_named_sequence}} {{\n{loose}}}\n"
    return text


def is_script(op: ir.Op) -> bool:
    """Whether it is an op of the transform dialect, or a module of nothing else."""
    if op.name == "builtin.module":
        return all(map(is_script, op.body.ops))
    return op.name.startswith("transform.")


def top_level_text(ops: Iterable[ir.Op]) -> str:
    """With no `module` around them, so that more can be appended."""
    ops = list(ops)
    text = "".join(f"{op.text}\n" for op in ops)
    return ops[0].module.resources.restored(text).rstrip("\n") + "\n" if ops else text
