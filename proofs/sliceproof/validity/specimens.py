"""A function that runs one op on its arguments and returns the results, whether or not MLIR's verifier accepts it."""

from functools import cached_property, lru_cache

from sliceproof_ref.verifier import diagnose
from sliceproof_spec import ir
from sliceproof_spec.model.theory import Theory
from sliceproof_spec.model.world import World
from sliceproof_spec.refinement.boundary import make_inputs, run
from sliceproof_spec.smt.logic import negate

from ..kernel.unrolling import Unrolling
from .failures import Constraint, Failures, is_possible
from .isolation import PARALLEL_INSERT, Meanings
from .templates import Sketch

_NO_MEANING = (ir.LocatedError, LookupError, RuntimeError, ValueError, AssertionError)
"""The semantics take MLIR's typing rules for granted, and a plugin may refuse what it was not written for."""
_TRIPS = 2


class Specimen:
    """It is built, and not parsed, since the parser verifies. Raises `InvalidIR` if MLIR cannot even hold it."""

    def __init__(self, sketch: Sketch, meanings: Meanings) -> None:
        self._meanings, seed = meanings, sketch.seed
        operands, attributes = sketch.completed()
        if (seed.name == PARALLEL_INSERT and len(operands) < 2) or not all(map(ir.is_attribute, attributes.values())):
            raise ir.InvalidIR(seed.location, f"{seed.name} cannot be written so")
        captured = ir.captures(seed)
        self._types = [*operands, *(str(value.type) for value in captured)]
        self._results = operands[1:2] if seed.name == PARALLEL_INSERT else list(sketch.results)
        self._module = _frame(self._header, operands[1] if seed.name == PARALLEL_INSERT else None).clone()
        (self._function,) = self._module.op.body.ops
        arguments, (*loops, end) = self._function.body.arguments, self._function.body.ops
        used = arguments[: len(operands)]
        place: ir.Op | ir.Block = end
        for loop in loops:
            used[1], place = loop.body.arguments[1], loop.body.terminator.body
        self._op = ir.build(seed.name, used, sketch.results, attributes, before=place, regions=len(seed.regions))
        ir.copy_regions(seed, self._op, dict(zip(captured, arguments[len(operands) :])))
        ir.build("func.return", (loops[0] if loops else self._op).results, [], before=end)
        ir.erase(end)
        self.is_accepted = ir.is_verified(self._module)
        """By the verifier of the MLIR that comes with sliceproof."""

    @property
    def _header(self) -> str:
        arguments = ", ".join(f"%arg{number}: {type}" for number, type in enumerate(self._types))
        results = ", ".join(self._results)
        return f"func.func @f({arguments})" + (
            f" -> ({results})" if len(self._results) > 1 else results and f" -> {results}"
        )

    @cached_property
    def failures(self) -> Failures | None:
        try:
            return Failures(self._op, self._meanings)
        except _NO_MEANING:
            return None

    @cached_property
    def broken(self) -> Constraint | None:
        """The one constraint that it breaks on every input."""
        return self.failures.sole if self.failures else None

    @cached_property
    def is_valid(self) -> bool:
        """Whether it deserves not even a warning, and returns without UB on some input, its regions included."""
        if not self.is_accepted or not self.failures or self.failures.certain or diagnose(self._module):
            return False
        world = World(Theory())
        try:
            inputs = make_inputs(world, self._function, self._function)
            outcome = run(Unrolling(world, self._meanings, trips=_TRIPS), self._function, inputs)
        except _NO_MEANING:
            return False
        return is_possible(world, outcome.returns, negate(outcome.trace.has_ub)) is True and self.reads_back

    @property
    def reads_back(self) -> bool:
        """Whether its text gets the same answer. The parser mends old syntax, and only it counts the operands."""
        try:
            ir.parse(self.text)
        except ir.InvalidIR:
            return not self.is_accepted
        return self.is_accepted

    @property
    def text(self) -> str:
        """MLIR prints all of a function that it rejects in generic form. Only the op needs to be."""
        if self.is_accepted:
            return self._function.text + "\n"
        *body, end, _ = self._function.generic_text.rstrip().split("\n")[2 if self._types else 1 :]
        returned = end[end.index("(") + 1 : end.index(")")]
        end = f"  return {returned} : {', '.join(self._results)}" if returned else "  return"
        return "\n".join([f"{self._header} {{", *body, end, "}\n"])


@lru_cache(maxsize=256)
def _frame(header: str, shared: str | None) -> ir.Module:
    """The function, with a placeholder for its end; and a loop of one thread, if the op writes a shared output."""
    loop = f"scf.forall (%i) in (1) shared_outs(%out = %arg1) -> {shared} {{ scf.forall.in_parallel {{}} }}"
    return ir.parse(f'{header} {{ {loop if shared else ""} "placeholder.end"() : () -> () }}')
