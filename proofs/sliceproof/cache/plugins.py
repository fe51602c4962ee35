"""Whether the texts of the plugins say all that the user has added to the meaning of ops."""

import ast
import re
from functools import cache

from sliceproof_spec import ir
from sliceproof_spec.ops import SEMANTICS

_KNOWN_MODULE = re.compile(
    r"sliceproof\.(plugin|subsets)|(sliceproof_ref|sliceproof_spec|ml_dtypes|numpy|z3|collections)(\..*)?"
    r"|__future__|dataclasses|enum|functools|itertools|math|operator|re|typing"
)
_REACHES_OUTSIDE = re.compile(
    r"(?i).*(file|path|import|memmap).*|open|eval|exec|getattr|globals|vars|os|sys|random|__builtins__"
    r"|load|loadtxt|genfromtxt|fromregex|read_bytes|(?-i:Source|DataSource)"
)


def has_loose_definitions() -> bool:
    """Whether `define` was called outside a plugin's file, so that no text holds that meaning."""
    return any(getattr(encoding, "__module__", None) == "sliceproof.plugin" for encoding in SEMANTICS.values())


@cache
def is_self_contained(plugin: ir.Source) -> bool:
    """It imports only what a key covers, and names no way to a file or the environment. A false no costs only time."""
    for node in ast.walk(ast.parse(plugin.text)):
        match node:
            case ast.Import(aliases) if any(_is_foreign(alias.name) for alias in aliases):
                return False
            case ast.ImportFrom(module, _, level) if level or _is_foreign(module or ""):
                return False
            case ast.Name(name) | ast.Attribute(_, name) | ast.alias(name) if _REACHES_OUTSIDE.fullmatch(name):
                return False
    return True


def _is_foreign(module: str) -> bool:
    return not _KNOWN_MODULE.fullmatch(module)
