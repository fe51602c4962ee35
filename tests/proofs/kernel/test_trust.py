"""Only the kernel makes a theorem, and only a theorem gives `proved`."""

import ast
from pathlib import Path

import sliceproof

ROOT = Path(sliceproof.__file__).parent
TREES = {str(path.relative_to(ROOT)): ast.parse(path.read_text()) for path in ROOT.rglob("*.py")}


def files_with(is_wanted):
    return {name for name, tree in TREES.items() if any(map(is_wanted, ast.walk(tree)))}


def test_one_file_makes_theorems():
    assert files_with(lambda node: isinstance(node, ast.Call) and ast.unparse(node.func) == "Theorem") == {
        "kernel/theorem.py"
    }


def test_one_file_says_proved():
    def gives_proved(node):
        is_given = isinstance(node, ast.keyword) and node.arg == "verdict"
        return is_given and "PROVED" in ast.unparse(node.value)

    assert files_with(gives_proved) == {"prover/verdicts.py"}


def test_the_kernel_stays_short():
    assert sum(len(path.read_text().splitlines()) for path in (ROOT / "kernel").glob("*.py")) < 3000
