"""The hunt's builder, widened to any element type, empty shapes, `undef`, and inputs that break what the ops require."""

import math
from dataclasses import replace

from sliceproof.hunter.grammar.builder import Builder, commas
from sliceproof.hunter.grammar.scalars import element, index


def any_layout(like):
    return replace(like, layout=f", strided<[{commas('?' * len(like.dims))}], offset: ?>")


class WideBuilder(Builder):
    def __init__(self, choices, elements=("i8",)):
        super().__init__(choices, choices.choose(elements))
        self.strides = {1: 3, 2: 2, -1: 1, -2: 1, 0: 1}
        self.dynamic_share = 1 / 3
        self.is_reckless = self.one_in(4)
        self.is_float = self.element[0] == "f"
        self.argument_numbers = {}

    # Draws

    def _new_bias(self, feature):
        """A mix of steps does the swarming here."""
        return 1

    def one_in(self, count):
        return self.happens(1 / count)

    def slips(self, one_in=8):
        return self.is_reckless and self.one_in(one_in)

    def shape(self, rank=None, least=0):
        rank = self.choose((1, 1, 1, 2, 2, 2, 0, 3)) if rank is None else rank
        sizes = (2, 2, 3, 3, 3, 2, 1, 1, 0) if rank < 3 else (2, 1)
        return tuple(max(least, self.choose(sizes)) for _ in range(rank))

    # Inputs

    def argument(self, stem, type, input):
        """The hunt's productions ask for an input that fits. After a slip they get another."""
        if type in ("index", "tensor<index>") and self.slips():
            input += self.choose((1, -1, 3, -4))
        if type in ("tensor<index>", "tensor<i1>"):
            input = {"shape": [], "data": [None if self.slips(3) else input]}
        name = super().argument(stem, type, input)
        self.argument_numbers[name] = len(self.argument_numbers)
        return name

    def element_data(self):
        return self.between(-3, 60)

    def data(self, like):
        """Mostly distinct elements from few draws."""
        may_slip = like.kind == "tensor"
        shape = [size + (may_slip and dim is None and self.slips()) for size, dim in zip(like.shape, like.dims)]
        start, step, count = self.between(-4, 9), self.choose((1, -1, 3, 0)), math.prod(shape)
        data = [(start + step * position + 50) % 100 - 50 for position in range(count)]
        if count and self.one_in(4):
            data[self.between(0, count - 1)] = None
        if not like.layout:
            return {"shape": shape, "data": data}
        stride, room = self.choose((1, 2, -1)), max((4, *shape))
        return {
            "shape": shape,
            "data": data,
            "offset": 40,
            "strides": [stride * room**dim for dim in range(len(shape))],
        }

    # Operands

    def may_index(self, container):
        return all(container.shape) or self.slips(2)

    def extent(self, number):
        return index(self, number) if self.one_in(3) else number

    def combine(self, *scalars):
        """Arithmetic that reads each scalar, and that tells their order."""
        names = ("subf", "addf", "maximumf") if self.is_float else ("subi", "addi", "xori", "muli")
        total, *others = scalars
        for other in others:
            total = self.define("x", f"arith.{self.choose(names)} {other}, {total} : {self.element}")
        return total

    def from_index(self, name):
        if not self.is_float:
            return self.define("x", f"arith.index_cast {name} : index to {self.element}")
        is_first = self.define("c", f"arith.cmpi eq, {name}, {self.constant(0)} : index")
        return self.define("x", f"arith.select {is_first}, {element(self)}, {element(self)} : {self.element}")

    def _existing(self, values, shape):
        fitting = [value for value in values if shape in (None, value.shape)]
        return self.recent(fitting) if fitting and not self.one_in(5) else None

    def tensor(self, shape=None):
        if found := self._existing(self.scope.tensors, shape):
            return found
        return self.shaped_argument(self.shaped(self.shape() if shape is None else shape))

    def memref(self, shape=None):
        """A new argument may be passed twice."""
        if found := self._existing(self.scope.memrefs, shape):
            return found
        like = self.shaped(self.shape() if shape is None else shape, kind="memref")
        view = self.shaped_argument(any_layout(like) if self.one_in(4) else like)
        if self.one_in(3):
            self.note(self.argument("m", view.type, {"same_as": self.argument_numbers[view.name]}), view)
        return view

    def results(self):
        """What the ops have made. Some stay unused, as an invalid value is harmless until it is returned."""
        values = [(value.name, value.type) for value in (*self.scope.tensors, *self.scope.memrefs)]
        values += [(name, self.element) for name in self.scope.elements]
        return [(name, type) for name, type in values if name not in self.argument_numbers and not self.slips(2)]
