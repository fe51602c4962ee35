"""Programs whose few small tensors are read and written over and over, so that they compete for buffers."""

from sliceproof.hunter.grammar import Program, regions, tensors
from sliceproof.hunter.grammar.builder import Builder, commas
from sliceproof.hunter.grammar.regions import carrying, yield_as
from sliceproof.hunter.grammar.scalars import element
from sliceproof.hunter.grammar.windows import Window, extract_slice, insert_slice
from tests.properties.generator.control import insert_in_parallel

_SIZES = (4, 4, 2)
"""Of the first arguments, and of the first results."""
_INDICES = ((0, 1), (0, 1), (0, 1, 2, 2), (1, 9))
"""What the next arguments may be: two bits, a trip count, and an offset that is out of bounds on some inputs."""


class _SharingBuilder(Builder):
    def __init__(self, choices):
        super().__init__(choices)
        self.dynamic_share, self.parameters, self.callee = 0, [], None
        for size, attributes in zip(_SIZES, ("", self.choose(("", " {bufferization.writable = false}")), "")):
            self.shaped_argument(self.shaped((size,)), attributes)
        self.indices = [self.argument("n", "index", self.choose(options)) for options in _INDICES]
        *bits, self.trips, self.far = self.indices
        self.scope.counters += [(bit, 2) for bit in bits]

    def _new_bias(self, feature):
        return {"varying offset": 2, "indexing map": 3, "shared empty": 0}.get(feature, 1)

    def argument(self, stem, type, input):
        self.parameters.append((stem, type, input))
        return super().argument(stem, type, input)

    def tensor(self, size):
        fitting = [tensor for tensor in self.scope.tensors if tensor.shape == (size,)]
        return self.choose(fitting[-self.choose((1, 2, 3, 9)) :])

    def pair(self, offset, stride=1):
        return Window([(offset, 2, stride)], self.shaped((2,)))

    def any_pair(self):
        bit = self.recent(self.scope.counters)[0]
        return self.pair(
            *self.choose([*[(0, 1), (2, 1), (bit, 1), (bit, 2)] * 2, (1, -1), (1, 0), (2, self.indices[1])])
        )


def _empty(b, tensor):
    return tensors.fill(b, tensors.empty(b, tensor.shape))


def _constant(b, tensor):
    b.make(tensor, f"arith.constant dense<{list(range(50, 50 + tensor.shape[0]))}> : {tensor.type}")


def _select(b, tensor):
    tensors.select(b, tensor, b.tensor(*tensor.shape))


def _elementwise(b, tensor):
    return tensors.elementwise(b, b.tensor(*tensor.shape), tensor)


def _extract_slice(b, _):
    extract_slice(b, b.tensor(4), b.any_pair())


def _far_slice(b, _):
    extract_slice(b, b.tensor(4), b.pair(b.far))


def _insert_slice(b, _):
    insert_slice(b, b.tensor(2), b.tensor(4), b.any_pair())


def _update_tile(b, _):
    container, part = b.tensor(4), b.any_pair()
    extract_slice(b, container, part)
    b.choose((tensors.fill, tensors.insert, _elementwise, _empty))(b, b.tensor(2))
    insert_slice(b, b.tensor(2), container, part)


def _reshape(b, _):
    source, like = b.tensor(4), b.shaped((2, 2))
    square = b.make(like, f"tensor.expand_shape {source} [[0, 1]] output_shape [2, 2] : {source.type} into {like.type}")
    chosen = b.choose((square, tensors.insert(b, square)))
    b.make(source, f"tensor.collapse_shape {chosen} [[0, 1]] : {like.type} into {source.type}")


def _materialize(b, tensor):
    """Its destination has no other user."""
    b.choose((tensors.fill, tensors.insert))(b, b.tensor(*tensor.shape))
    tensors.materialize(b, tensor, b.scope.tensors.pop())


def _call(b, _):
    passed, rest = [b.tensor(size) for size in _SIZES], b.callee.parameters[len(_SIZES) + len(_INDICES) :]
    operands = commas([*passed, *b.indices, *(b.argument(*parameter) for parameter in rest)])
    types = [tensor.type for tensor in passed]
    signature = (
        f"({commas([*types, *['index'] * len(_INDICES), *(type for _, type, _ in rest)])}) -> ({commas(types)}, i32)"
    )
    b.emit(f"{(name := b.name('r'))}:4 = func.call @g({operands}) : {signature}")
    for number, tensor in enumerate(passed):
        b.note(f"{name}#{number}", tensor)
    b.scope.elements.append(f"{name}#3")


def _block(b, like):
    _steps(b, 3)
    return b.tensor(*like.shape)


def _branch(b, tensor):
    regions.branch(b, tensor, _block, _block)


def _loop(b, tensor):
    counter, starts = b.name("i"), [tensor, b.tensor(*tensor.shape)]
    head = f"scf.for {counter} = {b.constant(0)} to {b.trips} step {b.constant(1)} iter_args"
    with carrying(b, head, starts) as carried:
        b.scope.counters.append((counter, 2))
        b.scope.tensors += carried
        last = _block(b, tensor)
        yield_as(b, [b.choose((carried[0], b.tensor(*tensor.shape))), last], starts)


def _while_loop(b, tensor):
    name, counter, carried, types = b.name("r"), b.name("i"), b.name("t"), f"index, {tensor.type}"
    with b.region(
        f"{name}:2 = scf.while ({counter} = {b.constant(0)}, {carried} = {tensor}) : ({types}) -> ({types}) {{", ""
    ):
        passed = b.choose((carried, _block(b, b.note(carried, tensor))))
        goes_on = b.define("c", f"arith.cmpi slt, {counter}, {b.trips} : index")
        b.emit(f"scf.condition({goes_on}) {counter}, {passed} : {types}")
    with b.region("} do {"):
        b.emit(f"^bb0({counter}: index, {carried}: {tensor.type}):")
        following = b.define("n", f"arith.addi {counter}, {b.constant(1)} : index")
        b.scope.counters.append((counter, 2))
        b.emit(f"scf.yield {following}, {_block(b, b.note(carried, tensor))} : {types}")
    b.note(f"{name}#1", tensor)


def _forall(b, _):
    thread = b.name("i")
    with carrying(b, f"scf.forall ({thread}) in ({b.trips}) shared_outs", [b.tensor(4)]) as (shared,):
        twice = b.define("n", f"arith.muli {thread}, {b.constant(2)} : index")
        part = b.pair(*b.choose(((twice, 1), (twice, 1), (thread, 1), (thread, 2))))
        b.scope.counters.append((thread, 2))
        b.scope.tensors += [shared] * b.between(0, 1)
        insert_in_parallel(b, _block(b, extract_slice(b, shared, part)), shared, part)


_STEPS = (
    *(_empty, _constant, tensors.fill, tensors.insert, tensors.insert, tensors.extract, _select),
    *(_extract_slice, _insert_slice, _elementwise, _update_tile) * 2,
    *(_reshape, _materialize, _far_slice),
)


def _steps(b, most):
    for _ in range(b.between(1, most)):
        nests = b.depth < 2 and b.happens(0.2)
        steps = (_branch, _loop, _while_loop, _forall) if nests else (*_STEPS, *[_call] * 2 * bool(b.callee))
        b.choose(steps)(b, b.tensor(b.choose((2, 4))))


def _function(b, most_steps) -> Program:
    element(b)
    _steps(b, most_steps)
    return b.finish([*((tensor.name, tensor.type) for tensor in map(b.tensor, _SIZES)), (b.scope.elements[-1], "i32")])


def sharing_program(choices) -> Program:
    b = _SharingBuilder(choices)
    if b.happens(0.3):
        b.callee = _SharingBuilder(choices)
        b.declarations.append(_function(b.callee, 3).text.replace("@f", "@g"))
    return _function(b, 8)


def other_inputs(program, choices):
    """With new conditions, and new values for the indices that may vary."""
    inputs = [choices.happens(0.5) if isinstance(form, bool) else form for form in program.inputs]
    inputs[len(_SIZES) : len(_SIZES) + len(_INDICES)] = map(choices.choose, _INDICES)
    return inputs
