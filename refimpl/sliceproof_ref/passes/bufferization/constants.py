"""The globals that hold constant tensors."""

from itertools import count

from sliceproof_spec import ir

from .builder import ALIGNMENT


class Constants:
    def __init__(self) -> None:
        self._names: dict[tuple[ir.Op, object], str] = {}
        self._taken: dict[ir.Op, set[str]] = {}

    def global_for(self, constant: ir.Op, type: ir.ShapedType) -> str:
        """The name of a constant global with this value, in the nearest module."""
        scope = next(outer for outer in ir.ancestors(constant) if outer.name.endswith(".module"))
        key = scope, constant.attribute_texts["value"]
        if key not in self._names:
            name = self._names[key] = self._new_name(scope, type)
            attributes = {"sym_name": f'"{name}"', "sym_visibility": '"private"', "type": str(type), "constant": "unit"}
            function = ir.ancestor_in(scope.body, constant)
            assert function
            created = ir.build("memref.global", [], [], attributes | ALIGNMENT, before=function, located_at=constant)
            ir.copy_attribute(constant, "value", created, "initial_value")
        return self._names[key]

    def _new_name(self, scope: ir.Op, type: ir.ShapedType) -> str:
        if scope not in self._taken:
            self._taken[scope] = {op.attribute("sym_name") for op in scope.body.ops}
        element = "".join(filter(str.isalnum, type.element.name))
        stem = "__constant_" + "x".join([*map(str, type.dims), element])
        names = (f"{stem}_{number}" if number else stem for number in count())
        name = next(name for name in names if name not in self._taken[scope])
        self._taken[scope].add(name)
        return name
