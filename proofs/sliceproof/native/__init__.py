"""Runs a function as machine code under `mlir-runner`, and writes refutations as tests that do."""

from .execution import NativeRun
from .toolchain import Bufferization, Toolchain
