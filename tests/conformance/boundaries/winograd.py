"""The Winograd transforms along one dimension. `test_winograd.py` holds every form to MLIR's decomposition."""

from tests.conformance.boundaries.table import Boundary, _


def transform(name: str, fmr: str, source: str, dest: str) -> str:
    return f"%r = linalg.winograd_{name}_transform fmr({fmr}) ins(%t : {source}) outs(%d : {dest}) -> {dest} return %r : {dest}"


def _case(name: str, source: str, dest: str, *rows: tuple[list[float | None], ...]) -> Boundary:
    def form(shape: str, data: list[float | None]) -> dict[str, object]:
        return {"shape": list(map(int, shape.split("x"))), "data": data}

    def nested(shape: list[int], data: list[float | None]) -> object:
        step = len(data) // shape[0] if shape else 0
        return [nested(shape[1:], data[at : at + step]) for at in range(0, len(data), step)] if shape else data[0]

    t, d = (f"tensor<{shape}xf32>" for shape in (source, dest))
    table = [(form(source, a), form(dest, b), [nested(list(map(int, dest.split("x"))), r)]) for a, b, r in rows]
    return Boundary(f"Winograd {name}", f"%t: {t}, %d: {d}", transform(name, "F_2_3", t, d), table)


# fmt: off
CASES = [
    _case("filter", "1x3x1x1", "4x1x1x1", ([2.0, 4.0, 8.0], [9.0] * 4, [-2.0, 3.0, 7.0, 8.0]), ([2.0, _, 8.0], [9.0] * 4, [_] * 4)),
    _case("input", "1x6x1x1", "4x1x2x1x1x1", ([1.0, 2.0, 4.0, 8.0, 16.0, 32.0], [9.0] * 8, [3.0, 12.0, 2.0, 8.0, 6.0, 24.0, 6.0, 24.0])),
    _case("output", "4x1x1x1x1x1", "1x2x1x1", ([1.0, 2.0, 4.0, 8.0], [16.0, 32.0], [23.0, 42.0]), ([1.0, 2.0, 4.0, 8.0], [_, 0.0], [_, 10.0])),
]
# fmt: on
