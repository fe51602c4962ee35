"""Elimination at `insert_slice`, for each rank and for several element types."""

from collections.abc import Iterator


def _elimination(rank: int, element: str) -> str:
    type = f"tensor<{'?x' * rank}{element}>"
    offsets, sizes, strides = ([f"%{letter}{dim}" for dim in range(rank)] for letter in "ons")
    slice = " ".join(f"[{', '.join(part)}]" for part in (offsets, sizes, strides))
    arguments = ", ".join([f"%d: {type}", *(f"{name}: index" for name in (*offsets, *sizes, *strides))])

    def function(name: str, init: str) -> str:
        return f"""
        func.func @{name}({arguments}) -> {type} {{
          %e = {init}
          %t = func.call @produce(%e) : ({type}) -> {type}
          %r = tensor.insert_slice %t into %d{slice} : {type} into {type}
          return %r : {type}
        }}"""

    return (
        f"func.func private @produce({type}) -> {type}"
        + function("src", f"tensor.empty({', '.join(sizes)}) : {type}")
        + function("tgt", f"tensor.extract_slice %d{slice} : {type} to {type}")
    )


def rule_eliminate_at_rank() -> Iterator[tuple[str, str]]:
    for rank in range(5):
        yield str(rank), _elimination(rank, "f32")


def rule_eliminate_of_type() -> Iterator[tuple[str, str]]:
    for element in ("i1", "i64", "index", "bf16"):
        yield element, _elimination(1, element)
