"""The mutants that mean what the code means, or change only its speed, each with the reason. The reasons are model-labelled."""

_SEVERAL = "`several` is read only where `found` holds"
_ALREADY_A_GAP = "the op that made that inexact embedding has already cut the encoding short"
_SHORTCUT = "a shortcut that only spares building a term"
_PLACEHOLDER = "a placeholder for the value of an `undef`"
_EMPTY_NESTS = "the strides of a shape with a size below 1 always count as nesting"
_INVALID = "a placeholder in an invalid memref, any use of which is UB"
_EITHER_SIGN = "it moves only the case of 0, which is its own negation"
_NEVER_1 = "an indexing map has no symbols, so a divisor is a constant, and MLIR folds a division by 1 as it parses"
_TAKES_NO_TURN = "only the comparison of effects reads it, and that leaves out pure ones"
_NO_FURTHER = "in a loop that does not run, `last` is at most the lower bound, which fits"
_TOO_LARGE = "last >= 2 ** (type.width - (not range.is_unsigned))"
_NESTED = "all_of(self.outer.invertible, self.inner.invertible, follows)"
_SAME_LENGTH = "MLIR's verifier, or the check of the two signatures, has made the lengths equal"
_ONLY_A_BOUND = "a bound that is still true, and only spares a question about overflow"
_OUTERMOST = "no stride depends on the outermost size"
_ANY_ARITY = "`declare` asks only whether the arity is 0"
_OUTSIDE_IS_UB = "an insertion outside the output is UB, which ends the obligation"
_FOR_THE_TRIAL = "only the trial run reads it, to choose its inputs"

_MODEL_AND_OPS = {
    "ops.affine.bases.delinearize_index: 1 -> 0 in (1, *basis)": _OUTERMOST,
    "ops.affine.bases.linearize_index: 1 -> 0 in (1, *inner)": _OUTERMOST,
    "ops.kinds.neutral_integer: -half -> half": "both have the same bits",
    "ops.cf._bind: True -> False in strict=True": "each caller has one value for each name",
    "ops.linalg.softmax.softmax: 0 -> 1 in op.operands[0]": "it is supported only if both operands have one element type",
    "model.embeddings.Strided.backward: 1 -> 0 in identical(size, 1)": _SHORTCUT,
    "model.embeddings.Strided.backward: all_of(found, negate(self.injective)) -> all_of(negate(self.injective))": _SEVERAL,
    "model.embeddings.Strided.then: 1 -> 0 in self._spread(inner.strides, 1)": "a dropped dimension takes no step",
    "model.embeddings.Nested.backward: all_of(found, any_of(outer.several, inner.several)) -> all_of(any_of(outer.several, inner.several))": _SEVERAL,
    f"model.embeddings.Nested.invertible: {_NESTED} -> all_of(self.inner.invertible, follows)": _ALREADY_A_GAP,
    f"model.embeddings.Nested.invertible: {_NESTED} -> all_of(self.outer.invertible, follows)": _ALREADY_A_GAP,
    "model.memory.Memory.after_free: True -> False in lambda _: True": "any use of a freed cell is UB",
    "ops.elementwise._results: 0 -> 1 in e.theory.constant(t, 0)": _PLACEHOLDER,
    "ops.shapes.dimension: 0 -> 1 in size: Int = 0": "only a dimension out of range gives it, and that is UB",
    "ops.shapes.placeholder_shape: 0 -> 1 in [0]": "measuring an invalid value is UB",
    "ops.shapes.reshaped: 0 -> 1 in 0 if size is UNDEF else signed(size.term)": _PLACEHOLDER,
    "ops.scf.control.while_: -1 -> 1": "the op has exactly two blocks",
    "ops.elementwise.Evaluation.ub_if: any_of(self.has_ub, condition) -> any_of(condition)": "no formula calls it twice",
    "ops.arith.floats.float_op.register.in_any_theory: 0 -> 1 in terms[0]": "both operands have one type",
    "ops.arith.integers._signed_division: 0 -> 1 in e.types[0]": "both operands have one type",
    "ops.arith.integers._signed_division: a >= 0 -> a > 0": _EITHER_SIGN,
    "ops.arith.integers._signed_division: 0 -> 1 in a >= 0": _EITHER_SIGN,
    "ops.arith.integers.absolute: a < 0 -> a <= 0": _EITHER_SIGN,
    "ops.arith.integers.absolute: 0 -> 1 in a < 0": "it moves only the case of 0, or of -1 in `i1`; each is its own negation",
    **{
        f"ops.arith.integers.{name}: {change}": "it is read only where the remainder, and so the divisor, is not 0; never in `i1`"
        for name in ("floor_divide", "ceil_divide_signed")
        for change in ("r < 0 -> r <= 0", "0 -> 1 in r < 0", "b < 0 -> b <= 0", "0 -> 1 in b < 0")
    },
    "ops.arith.integers.absolute: a < 0 -> a <= 0 #2": _EITHER_SIGN,
    "ops.arith.integers.absolute: 0 -> 1 in a < 0 #2": _EITHER_SIGN,
    "ops.arith.integers.shift_left: 63 -> 64 in 0 <= b < 63": "a shift is a product at 63 too",
    "ops.arith.constants.dense_elements: data.size <= _LARGEST_TABLE -> data.size < _LARGEST_TABLE": "both forms mean the table",
    "ops.arith.floats.extreme: ite(_takes_first_zero(e, a, b), a, b) -> ite(_takes_first_zero(e, a, b), b, a)": "the opposite of each choice is a choice too",
    "ops.scf.forall._lose_contested_cells: all_of(within(cell, buffer.shape), is_lost(cell)) -> all_of(is_lost(cell))": "a write outside its buffer is UB",
    "ops.memref.buffers.is_aligned: m.world.address(place.buffer, element) + offset -> m.world.address(place.buffer, element) - offset": "the negation of a possible address is one too",
    "ops.scf.ranges._counter_wraps: lower < upper -> lower <= upper": _NO_FURTHER,
    f"ops.scf.ranges._counter_wraps: all_of(applies, lower < upper, {_TOO_LARGE}) -> all_of(applies, {_TOO_LARGE})": _NO_FURTHER,
    "ops.arith.integers.holds: 0 -> 1 in predicate[0]": "the next line compares the same bit-vectors as natural numbers",
    **{
        f"ops.arith.integers.{name}: a - (a >> b << b) -> (a >> b << b) - a": "the difference is only compared with 0"
        for name in ("shift_right_signed", "shift_right_unsigned")
    },
    "ops.linalg.structured._stays_in_bounds: 0 -> 1 in (0,)": "the expression does not mention that loop",
    "ops.linalg.structured._stays_in_bounds.fits: evaluate_expr(divisor, point) >= 1 -> evaluate_expr(divisor, point) > 1": _NEVER_1,
    "ops.memref.buffers._laid_out: all_of(nonnegative(view.shape), negate(nests)) -> all_of(negate(nests))": _EMPTY_NESTS,
    "ops.memref.buffers._laid_out: nonnegative(view.shape) -> nonempty(view.shape)": _EMPTY_NESTS,
    "ops.rules.produce: 0 -> 1 in Effect(m.reached, op, name, 0, observed, answers)": _TAKES_NO_TURN,
    "ops.rules.produce: False -> True in unordered=False": _TAKES_NO_TURN,
    "ops.memref.views.cast: True -> False in Place(True, Buffer(op.name, shape, Elements(lambda _: UNDEF)), WHOLE)": _INVALID,
    "ops.memref.views.cast: 0 -> 1 in Memref(shape, (nowhere,), 0, row_major_strides(shape))": _INVALID,
    "ops.memref.views.collapse_shape: 1 -> 0 in 1:": "the extra step chooses between the first stride and itself",
    "ops.arith.integers._only_low_bits_matter: False -> True in e.m.world.overflows(number) is False": "a number that cannot overflow is the same wrapped or not",
    "model.machine.Machine.run_to_terminator: True -> False in strict=True": _SAME_LENGTH,
    "model.machine.Machine.run_op: True -> False in strict=True": "each op's semantics gives one value for each result",
    "model.machine.Machine.defined: 0 -> 1 in self.world.theory.constant(ir.element_type(name.type), 0)": _PLACEHOLDER,
}

_REFINEMENT = {
    "refinement.boundary.make_inputs: True -> False in strict=True": _SAME_LENGTH,
    "refinement.boundary._with_aliases: False -> True in same is not False": "it only spares a place that never holds",
    "refinement.checks.checks: True -> False in strict=True": _SAME_LENGTH,
    "refinement.checks.checks: 1 -> 0 in -1": "an argument with several places is in visible buffers alone",
    "refinement.checks._escapes: False -> True in return False": "the shape check, which comes first, fails on the same inputs",
    "refinement.checks._writers_overlap_anew: False -> True in after is not False": _SHORTCUT,
}

_FACTS = {
    "model.folds.Points.has: r - low -> low - r": "the remainder is only compared with 0",
    **{
        f"smt.products._are_monotone: {change}": "it adds only true facts about multiples of 1"
        for change in ("len(factors) > 1 -> len(factors) >= 1", "1 -> 0 in len(factors) > 1")
    },
}

_KERNEL = {
    "kernel.closed.ClosedForm.run: 1 -> 0 in partial(at_least, m, 1)": "an iteration out of range already makes the count of allocations 0",
    "kernel.tracing.Tracing.__init__: 0 -> 1 in Moment(0, (), ())": "each point and statement gets a number of its own",
    "kernel.tracing.Tracing._threads: False -> True in lambda *_: False": "its threads have no shared output",
    "kernel.tracing.Tracing._count: 1 -> 0 in partial(at_least, m, 1)": "an iteration out of range already makes the count of allocations 0",
    "kernel.statements.inlined: 0 -> 1 in world.theory.constant(statement.element, 0)": "the term of an undef means nothing",
    "kernel.abstraction.Abstraction.formula_for: 0 -> 1 in types[0] #2": "both operands have one type",
    "kernel.abstraction._product: not isinstance((world := e.m.world), Context) -> isinstance((world := e.m.world), Context)": "the exact product is right too, and is hidden for speed",
    "kernel.abstraction._product: 2 -> 3 in world.declare(name, 2, lambda x, y: all_of(equal(times(x, y), times(y, x)), implies(x == 0, times(x, y) == 0)))": _ANY_ARITY,
    "kernel.context.Context.is_function_of: serial < since -> serial <= since": "`since` is a serial number that no symbol has",
    **{
        f"kernel.solver.Budget.solve: {change}": "it changes only which attempts get true facts as hints"
        for change in ("number == 1 -> number != 1", "1 -> 0 in number == 1")
    },
    "kernel.threads.summarize: all_of(within(index, shape), *both) -> all_of(*both)": _OUTSIDE_IS_UB,
    "kernel.closed.ClosedForm.__init__: False -> True in self._fault: Bool = False": "`run` sets it before anything reads it",
    "kernel.closed.ClosedForm._thread: all_of(within(index, output.shape), is_inserted(own, index)) -> all_of(is_inserted(own, index))": _OUTSIDE_IS_UB,
    **{
        f"kernel.reductions.define: {change}": _ANY_ARITY
        for change in ("3 * len(point) -> 3 + len(point)", "3 -> 4 in 3 * len(point)")
    },
    "kernel.counting.in_step: 0 -> 1 in Range(0, at_least(m, 'rounds', 0), 1)": "it still has any number of rounds, and none reads the counter",
    "kernel.regrouping.Regrouping.evaluate: 0 -> 1 in e.types[0]": "all operands have one type",
    "kernel.abstraction.Abstraction.formula_for: 0 -> 1 in types[0]": "a bitwise op's second type is its first",
    **{
        f"kernel.abstraction.Abstraction._cast: {change}": _ONLY_A_BOUND
        for change in ("a.size() < 64 -> a.size() <= 64", "64 -> 65 in a.size() < 64", "2 -> 3 in 2 ** a.size() #2")
    },
    "kernel.abstraction.Abstraction._cast: 0 -> 1 in e.m.world.note_between(number, 0, 2 ** a.size())": "only the end that is further from 0 counts",
    "kernel.abstraction.Abstraction._bitwise: 63 -> 64 in 0 <= terms[1] < 63": "the exact formula is right for any shift, so the limit is one of speed",
    "kernel.abstraction.Abstraction._numbers: 0 -> 1 in (0,)": "1 meets each condition that 0 does",
    "kernel.context.Context._most: most < INDEX_RANGE ** 4 -> most <= INDEX_RANGE ** 4": _ONLY_A_BOUND,
    "kernel.context.Context._most: 4 -> 5 in INDEX_RANGE ** 4": _ONLY_A_BOUND,
    "kernel.context.Context._from_operands: 1 -> 0 in max(self._most(operand), 1)": _ONLY_A_BOUND,
    "kernel.context.Context._from_operands: 1 -> 0 in abs(operands[1].as_long()) if z3.is_int_value(operands[1]) else 1": "the next line divides by at least 1",
    "kernel.nests.relate: 0 -> 1 in Range(0, nest.extents[dim], 1)": _FOR_THE_TRIAL,
    "kernel.nests.relate: 1 -> 0 in Range(0, nest.extents[dim], 1)": _FOR_THE_TRIAL,
    "kernel.states.Stepper._allow: no insist(buffer in self._loans)": "a later line looks the buffer up, and `check` rejects on that `KeyError`",
}

EQUIVALENT = _MODEL_AND_OPS | _REFINEMENT | _FACTS | _KERNEL
