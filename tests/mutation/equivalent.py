"""The mutants of the specification that mean what it means, each with the reason. The reasons are model-labelled."""

_SEVERAL = "`several` is read only where `found` holds"
_ALREADY_A_GAP = "the op that made that inexact embedding has already cut the encoding short"
_SHORTCUT = "a shortcut that only spares building a term"
_PLACEHOLDER = "a placeholder for the value of an `undef`"
_NESTED = "all_of(self.outer.invertible, self.inner.invertible, follows)"

EQUIVALENT = {
    "model.embeddings.Strided.backward: 1 -> 0 in identical(size, 1)": _SHORTCUT,
    "model.embeddings.Strided.backward: all_of(found, negate(self.injective)) -> all_of(negate(self.injective))": _SEVERAL,
    "model.embeddings.Strided.then: 1 -> 0 in self._spread(inner.strides, 1)": "a dropped dimension takes no step",
    "model.embeddings.Nested.backward: all_of(found, any_of(outer.several, inner.several)) -> all_of(any_of(outer.several, inner.several))": _SEVERAL,
    f"model.embeddings.Nested.invertible: {_NESTED} -> all_of(self.inner.invertible, follows)": _ALREADY_A_GAP,
    f"model.embeddings.Nested.invertible: {_NESTED} -> all_of(self.outer.invertible, follows)": _ALREADY_A_GAP,
    "ops.affine._results: 0 -> 1 in 0 if operand is UNDEF else operand.term": _PLACEHOLDER,
    "ops.elementwise.apply_elementwise.evaluate: 0 -> 1 in e.theory.constant(t, 0)": _PLACEHOLDER,
    "ops.shapes.dimension: 0 -> 1 in size: Int = 0": "only a dimension out of range gives it, and that is UB",
    "ops.shapes.placeholder_shape: 0 -> 1 in [0]": "measuring an invalid value is UB",
    "ops.shapes.reshaped: 0 -> 1 in 0 if size is UNDEF else signed(size.term)": _PLACEHOLDER,
}
