"""The three Winograd ops, and the matrices that MLIR decomposes them with."""

from dataclasses import dataclass

from .graph import Op
from .types import ShapedType

WINOGRAD_OPS = tuple(f"linalg.winograd_{operand}_transform" for operand in ("filter", "input", "output"))
Matrix = tuple[tuple[float, ...], ...]


def _matrix(denominator: int, rows: str) -> Matrix:
    return tuple(tuple(int(number) / denominator for number in row.split()) for row in rows.split(","))


_MATRICES = (
    (
        _matrix(2, "-2 0 0, 1 -1 1, 1 1 1, 0 0 2"),
        _matrix(1, "-1 0 1 0, 0 -1 1 0, 0 1 1 0, 0 -1 0 1"),
        _matrix(1, "1 1 1 0, 0 -1 1 1"),
    ),
    (
        _matrix(12, "12 0 0, -4 4 -4, -4 -4 -4, 1 -2 4, 1 2 4, 0 0 12"),
        _matrix(16, "4 0 -5 0 1 0, 0 4 -4 -1 1 0, 0 -4 -4 1 1 0, 0 4 -2 -4 2 0, 0 -4 -2 4 2 0, 0 4 0 -5 0 1"),
        _matrix(8, "1 2 2 1 1 0, 0 -2 2 -2 2 0, 0 2 2 4 4 0, 0 -2 2 -8 8 4"),
    ),
    (
        _matrix(60, "60 0 0 0 0, 10 -10 10 -10 10, -10 -10 -10 -10 -10, -16 8 -4 2 -1, 1 2 4 8 16, 0 0 0 0 60"),
        _matrix(16, "2 3 -4 -3 2 0, 0 2 1 -5 2 0, 0 -2 -5 -1 2 0, 0 4 -2 -4 2 0, 0 -2 -4 2 4 0, 0 2 3 -4 -3 2"),
        _matrix(2, "1 2 2 4 2 0, 0 -2 2 -2 4 1"),
    ),
)
"""For F(2, 3), F(4, 3) and F(2, 5), which are the values of `fmr` from 0 up: that of each of the three ops."""
_SCALES = (1, 32, 16)
_ELEMENTS = ("bf16", "f16", "f32")
"""MLIR 22 rounds the matrices to `f32` even for `f64`, which another version need not do."""


@dataclass(frozen=True)
class Winograd:
    matrix: Matrix
    """It takes a tile's columns to the result's, and then its rows."""
    is_transformed: tuple[bool, bool]
    """Of the height and the width. Along the other, a tile is one element."""
    steps: tuple[int, int]
    """From one tile of an image to the next."""
    scale: int
    """What the output transform multiplies by."""

    @classmethod
    def of(cls, op: Op) -> "Winograd | None":
        """`None` unless its tensors have one such type of element, and its tiles are static."""
        source, dest, result = (value.type for value in (*op.operands, op.result))
        if not (isinstance(source, ShapedType) and isinstance(dest, ShapedType) and dest == result):
            return None
        if source.element != dest.element or dest.element.name not in _ELEMENTS:
            return None
        matrices, scale = _MATRICES[op.attribute("fmr")], _SCALES[op.attribute("fmr")]
        height, width = (source if op.name == WINOGRAD_OPS[2] else dest).dims[:2]
        if not {height, width} <= {1, len(matrices[0])} or height == width == 1:
            return None
        down, across, step = height != 1, width != 1, len(matrices[2])
        steps = step if down else 1, step if across else 1
        return cls(matrices[WINOGRAD_OPS.index(op.name)], (down, across), steps, scale ** (down + across))

    @property
    def read(self) -> tuple[int, ...]:
        """The shape of a tile of the operand."""
        return tuple(len(self.matrix[0]) if each else 1 for each in self.is_transformed)

    @property
    def written(self) -> tuple[int, ...]:
        """And of the result."""
        return tuple(len(self.matrix) if each else 1 for each in self.is_transformed)
