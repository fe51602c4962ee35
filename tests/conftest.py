"""Hypothesis profiles. The default is quick and repeats exactly; `--hypothesis-profile long` explores afresh.

Hypothesis also draws the constants of whichever modules happen to be imported, though no integer below 100. So a test
that is to repeat draws only small integers and samples of short lists, or uses `tests.properties.sampling`.
"""

import os

import pytest
from hypothesis import HealthCheck, settings

from sliceproof.native import Toolchain
from sliceproof_spec import ir

settings.register_profile(
    "quick", max_examples=100, derandomize=True, database=None, deadline=None, suppress_health_check=list(HealthCheck)
)
settings.register_profile("long", settings.get_profile("quick"), max_examples=2000, derandomize=False)
settings.load_profile("quick")


@pytest.fixture(scope="session")
def toolchain() -> Toolchain:
    """For a test that needs `mlir-runner` or its `mlir-opt`."""
    try:
        return Toolchain.find()
    except ir.InputError as error:
        if os.environ.get("CI") == "true":
            raise
        pytest.skip(error.cause)
