"""Programs whose few small tensors are read and written over and over, so that they compete for buffers."""

from random import Random

from tests.properties.generator.builder import Program

SIZES = (2, 4)
_IDENTITY = "affine_map<(i) -> (i)>"
_REVERSED = "affine_map<(i) -> (1 - i)>"
_CONSTANTS = [f"%c{number} = arith.constant {number} : index" for number in range(4)]


def _type(size: int) -> str:
    return f"tensor<{size}xi32>"


class _Function:
    """`%p` and `%q` are 0 or 1, and `%n` is at most 2. `%far` is an offset that is out of bounds on some inputs."""

    def __init__(self, random: Random, may_call: bool) -> None:
        self.random = random
        self.lines = list(_CONSTANTS)
        self.tensors = {2: ["%s"], 4: ["%t", "%u"]}
        self.scalars = ["%x"]
        self.bits = ["%p", "%q", "%c0", "%c1"]
        self.depth = 0
        self.count = 0
        self.steps = [self.empty, self.constant, self.fill, self.insert, self.insert, self.extract, self.select]
        self.steps += [self.extract_slice, self.insert_slice, self.generic, self.update_tile] * 2
        self.steps += [self.reshape, self.materialize, self.far_slice, *[self.call] * 2 * may_call]
        self.regions = [self.branch, self.loop, self.while_loop, self.forall]

    def fresh(self) -> str:
        self.count += 1
        return f"%v{self.count}"

    def define(self, size: int, text: str) -> str:
        name = self.fresh()
        self.lines.append(f"{name} = {text}")
        self.tensors[size].append(name)
        return name

    def tensor(self, size: int) -> str:
        return self.random.choice(self.tensors[size][-self.random.choice((1, 2, 3, 9)) :])

    def slice(self) -> str:
        offset = self.random.choice(self.bits)
        usual = ["[0] [2] [1]", "[2] [2] [1]", f"[{offset}] [2] [1]", f"[{offset}] [2] [2]"]
        return self.random.choice([*usual * 2, "[1] [2] [-1]", "[1] [2] [0]", "[2] [2] [%q]"])

    def run(self, most: int) -> None:
        for _ in range(self.random.randint(1, most)):
            nests = self.depth < 2 and self.random.random() < 0.2
            self.random.choice(self.regions if nests else self.steps)(self.random.choice(SIZES))

    def empty(self, size: int) -> None:
        self.define(size, f"tensor.empty() : {_type(size)}")
        self.fill(size)

    def constant(self, size: int) -> None:
        self.define(size, f"arith.constant dense<{list(range(50, 50 + size))}> : {_type(size)}")

    def fill(self, size: int) -> None:
        operands = f"ins({self.random.choice(self.scalars)} : i32) outs({self.tensor(size)} : {_type(size)})"
        self.define(size, f"linalg.fill {operands} -> {_type(size)}")

    def insert(self, size: int) -> None:
        scalar, index = self.random.choice(self.scalars), self.random.choice(self.bits)
        self.define(size, f"tensor.insert {scalar} into {self.tensor(size)}[{index}] : {_type(size)}")

    def extract(self, size: int) -> None:
        name = self.fresh()
        self.lines.append(
            f"{name} = tensor.extract {self.tensor(size)}[{self.random.choice(self.bits)}] : {_type(size)}"
        )
        self.scalars.append(name)

    def select(self, size: int) -> None:
        self.define(size, f"arith.select %b, {self.tensor(size)}, {self.tensor(size)} : {_type(size)}")

    def extract_slice(self, size: int, container: str = "", slice: str = "") -> None:
        source = f"{container or self.tensor(4)}{slice or self.slice()}"
        self.define(2, f"tensor.extract_slice {source} : {_type(4)} to {_type(2)}")

    def far_slice(self, size: int) -> None:
        self.extract_slice(size, slice="[%far] [2] [1]")

    def insert_slice(self, size: int, container: str = "", slice: str = "") -> None:
        destination = f"{container or self.tensor(4)}{slice or self.slice()}"
        self.define(4, f"tensor.insert_slice {self.tensor(2)} into {destination} : {_type(2)} into {_type(4)}")

    def update_tile(self, size: int) -> None:
        container, slice = self.tensor(4), self.slice()
        self.extract_slice(size, container, slice)
        self.random.choice((self.fill, self.insert, self.generic, self.empty))(2)
        self.insert_slice(size, container, slice)

    def generic(self, size: int) -> None:
        type, map = _type(size), self.random.choice((_IDENTITY, _IDENTITY, _REVERSED)) if size == 2 else _IDENTITY
        second = self.random.choice(("%out", "%in"))
        self.define(
            size,
            f'linalg.generic {{indexing_maps = [{map}, {_IDENTITY}], iterator_types = ["parallel"]}}'
            f" ins({self.tensor(size)} : {type}) outs({self.tensor(size)} : {type}) {{\n^bb0(%in: i32, %out: i32):\n"
            f"%sum = arith.addi %in, {second} : i32\nlinalg.yield %sum : i32\n}} -> {type}",
        )

    def reshape(self, size: int) -> None:
        square, turned = self.fresh(), self.fresh()
        self.lines += [
            f"{square} = tensor.expand_shape {self.tensor(4)} [[0, 1]] output_shape [2, 2] : {_type(4)} into tensor<2x2xi32>",
            f"{turned} = tensor.insert %x into {square}[%p, %q] : tensor<2x2xi32>",
        ]
        source = self.random.choice((square, turned))
        self.define(4, f"tensor.collapse_shape {source} [[0, 1]] : tensor<2x2xi32> into {_type(4)}")

    def materialize(self, size: int) -> None:
        type, source = _type(size), self.tensor(size)
        self.random.choice((self.fill, self.insert))(size)
        destination = self.tensors[size].pop()
        self.define(
            size, f"bufferization.materialize_in_destination {source} in {destination} : ({type}, {type}) -> {type}"
        )

    def call(self, size: int) -> None:
        name, operands = self.fresh(), f"{self.tensor(4)}, {self.tensor(4)}, {self.tensor(2)}, %x, %b, %p, %q, %n, %far"
        types = ", ".join(parameter.split(": ")[1] for parameter in _PARAMETERS)
        self.lines.append(f"{name}:4 = func.call @g({operands}) : ({types}) -> ({_RESULTS})")
        self.tensors[4] += [f"{name}#0", f"{name}#1"]
        self.tensors[2].append(f"{name}#2")
        self.scalars.append(f"{name}#3")

    def nested(
        self, arguments: list[tuple[int, str]], bit: str = "", tile: tuple[str, str] | None = None
    ) -> dict[int, list[str]]:
        """Generate a block, and return two tensors of each size for it to yield."""
        saved = {size: list(names) for size, names in self.tensors.items()}, list(self.scalars), list(self.bits)
        for size, name in arguments:
            self.tensors[size].append(name)
        self.bits += [bit] * 3 if bit else []
        self.depth += 1
        if tile:
            self.extract_slice(2, *tile)
        self.run(3)
        yielded = {size: [self.tensor(size), self.tensor(size)] for size in SIZES}
        self.depth -= 1
        self.tensors, self.scalars, self.bits = saved
        return yielded

    def branch(self, size: int) -> None:
        name, type = self.fresh(), _type(size)
        self.lines.append(f"{name} = scf.if %b -> {type} {{")
        for end in ("} else {", "}"):
            yielded = self.nested([])[size][0]
            self.lines += [f"scf.yield {yielded} : {type}", end]
        self.tensors[size].append(name)

    def loop(self, size: int) -> None:
        name, i, first, second, type = self.fresh(), self.fresh(), self.fresh(), self.fresh(), _type(size)
        carried = f"iter_args({first} = {self.tensor(size)}, {second} = {self.tensor(size)}) -> ({type}, {type})"
        self.lines.append(f"{name}:2 = scf.for {i} = %c0 to %n step %c1 {carried} {{")
        yielded = self.nested([(size, first), (size, second)], i)[size]
        self.lines += [f"scf.yield {self.random.choice((first, yielded[0]))}, {yielded[1]} : {type}, {type}", "}"]
        self.tensors[size] += [f"{name}#0", f"{name}#1"]

    def while_loop(self, size: int) -> None:
        (name, i, before, after, go, next), type = (self.fresh() for _ in range(6)), _type(size)
        self.lines.append(
            f"{name}:2 = scf.while ({i} = %c0, {before} = {self.tensor(size)}) : (index, {type}) -> (index, {type}) {{"
        )
        passed = self.random.choice((before, self.nested([(size, before)])[size][0]))
        self.lines += [f"{go} = arith.cmpi slt, {i}, %n : index", f"scf.condition({go}) {i}, {passed} : index, {type}"]
        self.lines += ["} do {", f"^bb0({i}: index, {after}: {type}):", f"{next} = arith.addi {i}, %c1 : index"]
        yielded = self.nested([(size, after)], i)[size][0]
        self.lines += [f"scf.yield {next}, {yielded} : index, {type}", "}"]
        self.tensors[size].append(f"{name}#1")

    def forall(self, size: int) -> None:
        name, i, shared, offset = (self.fresh() for _ in range(4))
        self.lines.append(
            f"{name} = scf.forall ({i}) in (%n) shared_outs({shared} = {self.tensor(4)}) -> {_type(4)} {{"
        )
        self.lines.append(f"{offset} = arith.muli {i}, %c2 : index")
        slice = self.random.choice((f"[{offset}] [2] [1]", f"[{offset}] [2] [1]", f"[{i}] [2] [1]", f"[{i}] [2] [2]"))
        piece = self.nested([(4, shared)] * self.random.randint(0, 1), i, (shared, slice))[2][0]
        insertion = f"tensor.parallel_insert_slice {piece} into {shared}{slice} : {_type(2)} into {_type(4)}"
        self.lines += ["scf.forall.in_parallel {", insertion, "}", "}"]
        self.tensors[4].append(name)

    def text(self, name: str, most: int) -> str:
        self.run(most)
        returned = ", ".join([self.tensor(4), self.tensor(4), self.tensor(2), self.scalars[-1]])
        parameters = list(_PARAMETERS)
        parameters[1] += self.random.choice(("", " {bufferization.writable = false}"))
        head = f"func.func {name}({', '.join(parameters)}) -> ({_RESULTS}) {{"
        return "\n".join([head, *self.lines, f"return {returned} : {_RESULTS}", "}\n"])


_PARAMETERS = (
    *(f"%t: {_type(4)}", f"%u: {_type(4)}", f"%s: {_type(2)}", "%x: i32", "%b: i1"),
    *("%p: index", "%q: index", "%n: index", "%far: index"),
)
_RESULTS = f"{_type(4)}, {_type(4)}, {_type(2)}, i32"


def sharing_program(random: Random) -> Program:
    has_callee = random.random() < 0.3
    callee = _Function(random, may_call=False).text("@g", 3) if has_callee else ""
    return Program(_Function(random, has_callee).text("@f", 8) + callee, sharing_inputs(random))


def sharing_inputs(random: Random) -> list[object]:
    tensors = [[1, 2, 3, 4], [10, 20, 30, 40], [100, 200]]
    indices = [random.randint(0, 1), random.randint(0, 1), random.choice((0, 1, 2, 2)), random.choice((1, 9))]
    return [*tensors, 7, random.random() < 0.5, *indices]
