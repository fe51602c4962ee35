"""Processes and their limits. It knows nothing of MLIR or verdicts."""

import os

if not hasattr(os, "fork"):
    raise ImportError("sliceproof needs a system with fork, such as Linux or macOS; on Windows, run it under WSL")
