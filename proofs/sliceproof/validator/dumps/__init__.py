"""`compare --dumps`: each pass in a log of `--mlir-print-ir-after-all` is judged against the IR before it."""

from .judging import compare_dumps
