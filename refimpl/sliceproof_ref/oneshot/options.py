"""The options of `--one-shot-bufferize`."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Options:
    bufferize_function_boundaries: bool = False
    allow_return_allocs_from_loops: bool = False
    copy_before_write: bool = False
    test_analysis_only: bool = False
