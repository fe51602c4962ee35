"""What is imported, and when."""

import subprocess
import sys

import pytest

import sliceproof


@pytest.mark.parametrize("command", ["explain", "opt", "run"])
def test_a_command_that_proves_nothing_loads_no_solver(command):
    script = f"import sys, sliceproof.cli.{command}; sys.exit('z3' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", script]).returncode == 0


def test_the_slow_library_of_rare_floats_waits_until_one_is_met():
    script = "import sys, sliceproof.cli.check; sys.exit('ml_dtypes' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", script]).returncode == 0


def test_each_public_name_loads():
    assert {"Source", "check"} < set(sliceproof.__all__)
    assert [getattr(sliceproof, name).__name__ for name in sliceproof.__all__] == sliceproof.__all__
