"""Guesses which outputs of an `scf.forall` have tiles that are apart, and which buffers hold them."""

from collections.abc import Sequence

from sliceproof_spec import ir
from sliceproof_spec.model.values import Buffer, Memref

from ..kernel.certificate import Site, Threads
from ..kernel.proof import Encoder
from ..kernel.threads import SourceThreads


class ApartGuess:
    """For the source. Apartness is asked for only if some loop needs it, as it can take the solver long."""

    def __init__(self, op: ir.Op, functions: Sequence[ir.Op]) -> None:
        loops = [each for function in functions for each in ir.reachable_ops(function) if each.name == "scf.forall"]
        is_needed = any(not loop.results or ir.reads_shared_outputs(loop) for loop in loops)
        self.step = Threads(apart=tuple(range(len(op.results))) if is_needed else ())

    def amend(self, failure: object) -> bool:
        if failure == "apart":
            self.step = Threads(apart=self.step.apart[:-1])
        elif isinstance(failure, tuple) and failure[0] == "apart":
            self.step = Threads(apart=tuple(number for number in self.step.apart if number != failure[1]))
        else:
            return False
        return True


class HomeGuess:
    """For the target: for each output, a memref with a buffer of its own that the threads write."""

    def __init__(self, m: Encoder, op: ir.Op, partner: Site, source: SourceThreads) -> None:
        written = _memrefs_written(op)
        self._partner, self._options = partner, []
        for output in (output for output in source.outputs if output.pieces and not op.results):
            views = (
                (n, m.get(name))
                for n, name in enumerate(ir.captures(op))
                if name in written and ir.element_type(name.type) == output.element
            )
            self._options.append(
                [(n, v.places[0].buffer) for n, v in views if isinstance(v, Memref) and len(v.places) == 1]
            )

    @property
    def _chosen(self) -> list[tuple[int, Buffer]]:
        chosen: list[tuple[int, Buffer]] = []
        for options in self._options:
            chosen += [each for each in options if all(each[1] is not buffer for _, buffer in chosen)][:1]
        return chosen

    @property
    def step(self) -> Threads:
        return Threads(self._partner, homes=tuple(number for number, _ in self._chosen))

    def amend(self, failure: object) -> bool:
        if is_home := isinstance(failure, tuple) and failure[0] == "home":
            assert isinstance(failure, tuple)
            self._options[failure[1]].remove(self._chosen[failure[1]])
        return is_home


def _memrefs_written(op: ir.Op) -> set[ir.Value]:
    """A guess at the memrefs that the loop writes, by their views."""
    written = set()
    for inner in op.walk():
        structured = ir.Structured.of(inner)
        is_store = inner.name in ("memref.copy", "memref.store", "vector.transfer_write")
        for value in structured.inits if structured else inner.operands[1:2] if is_store else ():
            while value not in written:
                written.add(value)
                owner = value.op or value.block.parent
                if owner.name == "scf.for":
                    value = owner.operands[value.number - len(owner.results if value.op else value.block.arguments)]
                elif value.op and value.op.operands and op in ir.ancestors(value.op):
                    value = value.op.operands[0]
    return written
