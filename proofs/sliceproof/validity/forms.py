"""Other forms of a seed: another rank, tensors for scalars, an operand less, or an index that is a sum."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, replace

from sliceproof_spec import ir

from .templates import Sketch


@dataclass(frozen=True)
class Form:
    sketch: Sketch
    is_thorough: bool
    """Whether to change two numbers at a time. The wider forms are many or large, and pairs show little new there."""


def forms_of(sketch: Sketch) -> list[Form]:
    """The sketch, then guesses at other forms. Those that are not valid are to be left out."""
    forms = [Form(sketch, True)]
    for form in (*(Form(each, True) for each in _guesses(sketch)), *(Form(each, False) for each in _wider(sketch))):
        if all(form.sketch != other.sketch for other in forms):
            forms.append(form)
    return forms


def _wider(sketch: Sketch) -> Iterator[Sketch]:
    yield _at_rank(sketch, is_higher=True)
    types = [*(type for group in sketch.operands for type in group), *sketch.results]
    if sketch.seed.name.startswith(("arith.", "math.")) and sketch.seed.operands and "<" not in "".join(types):
        lifted = "tensor<1x{}>".format
        operands = tuple(tuple(map(lifted, group)) for group in sketch.operands)
        yield replace(sketch, operands=operands, results=tuple(map(lifted, sketch.results)))


def _guesses(sketch: Sketch) -> Iterator[Sketch]:
    yield _at_rank(sketch, is_higher=False)
    for segment, group in enumerate(sketch.operands):
        # An operand that may be left out comes after the others, but for a list of extents.
        is_last = all(later in sketch.extents.values() for later in range(segment + 1, len(sketch.operands)))
        if segment and is_last and len(group) == 1:
            yield replace(sketch, operands=(*sketch.operands[:segment], (), *sketch.operands[segment + 1 :]))
    if maps := sketch.attributes.get("indexing_maps"):
        shifted = re.sub(r"-> \(d\d+", r"\g<0> + 1", maps, count=1)
        yield replace(sketch, attributes={**sketch.attributes, "indexing_maps": shifted})


def _at_rank(sketch: Sketch, is_higher: bool) -> Sketch:
    """Each tensor and memref gains a last dimension, or else loses them all."""

    def changed(text: str) -> str:
        type = ir.parse_type(text)
        if not isinstance(type, ir.ShapedType) or type.kind == "vector" or type.shape is None or type.layout:
            return text
        return str(type.with_shape((*type.dims, None) if is_higher else ()))

    operands, attributes = [tuple(map(changed, group)) for group in sketch.operands], dict(sketch.attributes)
    if is_higher and (map_text := attributes.get("permutation_map")):
        # A transfer then takes one more index, for a dimension that its vector does not run along.
        attributes["permutation_map"] = map_text.replace(") ->", ", last) ->")
        operands = [(*group, "index") if "index" in group else group for group in operands]
    return replace(sketch, operands=tuple(operands), results=tuple(map(changed, sketch.results)), attributes=attributes)
