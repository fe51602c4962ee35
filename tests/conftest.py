"""Hypothesis profiles. The default is quick and repeats exactly; `--hypothesis-profile long` explores afresh."""

import os

import pytest
from hypothesis import HealthCheck, settings
from hypothesis.internal import constants_ast
from hypothesis.internal.conjecture import providers

from sliceproof.native import Toolchain, ToolchainMissing

settings.register_profile(
    "quick", max_examples=100, derandomize=True, database=None, deadline=None, suppress_health_check=list(HealthCheck)
)
settings.register_profile("long", settings.get_profile("quick"), max_examples=2000, derandomize=False)
settings.load_profile("quick")
# Hypothesis also draws the constants of whichever modules happen to be imported, so a run would depend on which other
# tests share its process. It has no setting for that.
providers._get_local_constants = constants_ast.Constants


@pytest.fixture(scope="session")
def toolchain() -> Toolchain:
    """For a test that needs `mlir-runner` or its `mlir-opt`."""
    try:
        return Toolchain.find()
    except ToolchainMissing as error:
        if os.environ.get("CI") == "true":
            raise
        pytest.skip(error.cause)
