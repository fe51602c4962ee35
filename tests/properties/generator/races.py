"""Threads that meet in two small buffers, directly and through loans, with few distinct values."""

import itertools
from random import Random

from tests.properties.generator.builder import Program

M, T, PIECE = "memref<2xi8>", "tensor<2xi8>", "tensor<1xi8>"


class _Writer:
    def __init__(self, random):
        self.random, self.lines, self._numbers = random, [], itertools.count()
        self._unrestricted = ["%m", "%n"]

    def name(self):
        return f"%v{next(self._numbers)}"

    def define(self, text):
        self.lines.append(f"{(name := self.name())} = {text}")
        return name

    def block(self, tensors, scalars, indices, depth):
        pick = self.random.choice
        for _ in range(self.random.randint(1, 4)):
            buffer, at = pick(["%m", "%n"]), pick(indices)
            match pick(["lend", "lend", "load", "store", "extract", "insert", "stop", *["forall"] * (4 - 2 * depth)]):
                case "lend" if buffer in self._unrestricted and self.random.random() < 0.7:
                    self._unrestricted.remove(buffer)
                    tensors.append(self.define(f"bufferization.to_tensor {buffer} restrict writable : {M} to {T}"))
                case "lend":
                    tensors.append(self.define(f"bufferization.to_tensor {buffer} : {M} to {T}"))
                case "load":
                    scalars.append(self.define(f"memref.load {buffer}[{at}] : {M}"))
                case "store":
                    self.lines.append(f"memref.store {pick(scalars)}, {buffer}[{at}] : {M}")
                case "extract":
                    scalars.append(self.define(f"tensor.extract {pick(tensors)}[{at}] : {T}"))
                case "insert":
                    tensors.append(self.define(f"tensor.insert {pick(scalars)} into {pick(tensors)}[{at}] : {T}"))
                case "stop" if depth and self.random.random() < 0.3:
                    holds = self.define(f"arith.cmpi ne, {indices[-1]}, %k : index")
                    self.lines.append(f'cf.assert {holds}, "stop"')
                case "forall":
                    tensors.append(self.forall(tensors, scalars, indices, depth))

    def forall(self, tensors, scalars, indices, depth):
        thread, shared, pick = self.name(), self.name(), self.random.choice
        result = self.define(f"scf.forall ({thread}) in (2) shared_outs({shared} = {pick(tensors[-2:])}) -> {T} {{")
        tensors, scalars, indices = [*tensors, shared], [*scalars], [*indices, thread, thread]
        self.block(tensors, scalars, indices, depth + 1)
        if self.random.random() < 0.5:
            piece = self.define(f"tensor.from_elements {scalars[-1]} : {PIECE}")
        else:
            piece = self.define(f"tensor.extract_slice {pick(tensors)}[{pick(indices)}] [1] [1] : {T} to {PIECE}")
        insertion = f"{piece} into {shared}[{pick(indices)}] [1] [1] : {PIECE} into {T}"
        self.lines.append(f"scf.forall.in_parallel {{ tensor.parallel_insert_slice {insertion} }} }}")
        return result


def racy_program(seed):
    random = Random(seed)
    writer, tensors, scalars, indices = _Writer(random), ["%t"], ["%x"], ["%c0", "%c1"]
    writer.block(tensors, scalars, indices, 0)
    tensors.append(writer.forall(tensors, scalars, indices, 0))
    types = ", ".join([T] * len(tensors))
    lines = [
        f"func.func @f(%m: {M}, %n: {M}, %t: {T}, %x: i8, %k: index) -> ({types}) {{",
        *(f"%c{number} = arith.constant {number} : index" for number in (0, 1)),
        *writer.lines,
        f"return {', '.join(tensors)} : {types}\n}}\n",
    ]
    m, n, t = ({"shape": [2], "data": random.choices((1, 2), k=2)} for _ in range(3))
    return Program("\n".join(lines), [m, {"same_as": 0} if random.random() < 0.2 else n, t, 1, random.randrange(3)])
