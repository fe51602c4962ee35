"""Threads that meet in two small buffers, directly and through loans, with few distinct values."""

from sliceproof.hunter.grammar import buffers, tensors
from sliceproof.hunter.grammar.builder import Builder
from sliceproof.hunter.grammar.regions import carrying
from sliceproof.hunter.grammar.scalars import element, offset
from sliceproof.hunter.grammar.windows import Window, extract_slice
from tests.properties.generator.control import insert_in_parallel


class _RacingBuilder(Builder):
    def _new_bias(self, feature):
        """Half of all positions are a thread's number."""
        return 1.7 if feature == "varying offset" else 1

    def element_data(self):
        return self.between(1, 2)


def _block(b):
    for _ in range(b.between(1, 4)):
        view, tensor = b.choose(b.scope.memrefs), b.choose(b.scope.tensors)
        match b.choose(["lend", "lend", "load", "store", "extract", "insert", "stop", *["forall"] * (4 - 2 * b.depth)]):
            case "lend":
                is_writable = b.happens(0.75) and buffers.restrict(b, view)
                buffers.to_tensor(b, view, " restrict writable" if is_writable else "")
            case "load":
                buffers.load(b, view)
            case "store":
                buffers.store(b, view)
            case "extract":
                tensors.extract(b, tensor)
            case "insert":
                tensors.insert(b, tensor)
            case "stop" if b.depth and b.happens(0.3):
                thread, stopping = b.scope.counters[-1][0], b.argument("n", "index", b.between(0, 2))
                holds = b.define("c", f"arith.cmpi ne, {thread}, {stopping} : index")
                b.emit(f'cf.assert {holds}, "stop"')
            case "forall":
                _forall(b)


def _cell(b):
    return Window([(offset(b, 1), 1, 1)], b.shaped((1,), (1,)))


def _forall(b):
    thread = b.name("i")
    with carrying(b, f"scf.forall ({thread}) in (2) shared_outs", [b.choose(b.scope.tensors[-2:])]) as (shared,):
        b.scope.tensors.append(shared)
        b.scope.counters.append((thread, 2))
        _block(b)
        if b.happens(0.5):
            like, newest = b.shaped((1,), (1,)), b.scope.elements[-1]
            piece = b.make(like, f"tensor.from_elements {newest} : {like.type}")
        else:
            piece = extract_slice(b, b.choose(b.scope.tensors), _cell(b))
        insert_in_parallel(b, piece, shared, _cell(b))


def racy_program(choices):
    b = _RacingBuilder(choices, "i8")
    like = b.shaped((2,), (2,), "memref")
    b.shaped_argument(like)
    b.note(b.argument("m", like.type, {"same_as": 0} if b.happens(0.2) else b.data(like)), like)
    b.shaped_argument(b.shaped((2,), (2,)))
    element(b)
    _block(b)
    _forall(b)
    return b.finish([(tensor.name, tensor.type) for tensor in b.scope.tensors])
