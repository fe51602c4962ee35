"""Text to a verified module, by MLIR's own parser."""

from contextlib import suppress
from functools import cache
from typing import Any

from iree.compiler import ir
from iree.compiler._mlir_libs import _mlir

from .aliases import with_aliases_written_out
from .booleans import check_sparse_booleans, with_booleans_spelled_out
from .errors import InputError, Location
from .graph import Module, locate
from .our_attributes import PREFIX, check_our_attributes
from .output_shapes import with_output_shapes_as_typed
from .properties import with_properties_kept
from .resources import Resources, with_elided_apart
from .scanning import check_names, check_nesting, without_locations
from .source import Source
from .top_level import gather_top_level
from .versions import REMEDY, is_old_syntax, upgraded


class InvalidIR(InputError):
    """MLIR's parser or verifier rejects the program."""


class OldSyntax(InvalidIR):
    """It does so where an older MLIR would not."""


@cache
def context() -> Any:
    shared = ir.Context()
    shared.allow_unregistered_dialects = True
    shared.enable_multithreading(False)
    # The bindings raise on a dense attribute of any other elements, such as complex numbers, wherever they meet one.
    _mlir.register_type_caster(ir.Attribute.parse("dense<0> : tensor<i1>", shared).typeid, replace=True)(_as_dense)
    return shared


@cache
def _is_registered(dialect: str) -> bool:
    try:
        context().get_dialect_descriptor(dialect)
    except ValueError:
        return False
    return True


def _as_dense(raw: Any) -> Any:
    for kind in (ir.DenseFPElementsAttr, ir.DenseIntElementsAttr):
        with suppress(ValueError):
            return kind(raw)
    return ir.DenseElementsAttr(raw)


def parse(source: Source | str) -> Module:
    """Parse and verify. Locations point into this text, whatever its `loc(...)`s say."""
    source = Source(source) if isinstance(source, str) else source
    check_nesting(source)
    check_names(source)
    try:
        return _parse(without_locations(source.text), source, None)
    except InvalidIR as error:
        if is_old_syntax(error, source):
            raise OldSyntax(error.location, f"{error.cause}: {REMEDY}") from None
        if "\x1b[" in source.text and error.cause == "unexpected character":
            raise InvalidIR(error.location, f"{error.cause}: remove the file's terminal colour codes") from None
        raise


def text_for_passes(source: Source) -> Source:
    """What to give an external program, so that `parse_output` can relate its output to the source."""
    check_nesting(source)
    text = with_aliases_written_out(without_locations(source.text), _is_registered, is_for_passes=True)
    return Source(with_booleans_spelled_out(with_elided_apart(text)), source.name)


def parse_output(text: str, origin: Module | Source) -> Module:
    """What a program printed, with debug info, for the `text_for_passes` of the origin."""
    if isinstance(origin, Source):
        return _parse(text, origin, None)
    return _parse(text, origin.source, origin.resources)


def _parse(text: str, source: Source, inherited: Resources | None) -> Module:
    check_sparse_booleans(Source(text, source.name))
    resources, text = Resources(), with_aliases_written_out(text, _is_registered)
    text = resources.take_from(Source(with_booleans_spelled_out(text), source.name), inherited)
    try:
        parsed = _with_top_level_gathered(text, source)
    except InvalidIR:
        if (newer := with_output_shapes_as_typed(upgraded(text))) == text:
            raise
        parsed = _with_top_level_gathered(newer, source)
    resources.learn_keys(parsed)
    module = Module(parsed, source, resources, owner=parsed)
    if PREFIX in text.lower():
        check_our_attributes(module)
    return module


def _with_top_level_gathered(text: str, source: Source) -> Any:
    try:
        parsed = ir.Module.parse(text, context())
        if (whole := with_properties_kept(text, parsed)) != text:
            parsed = ir.Module.parse(text := whole, context())
    except ir.MLIRError as error:
        raise _invalid(error, source) from None
    try:
        if gather_top_level(parsed.operation):
            parsed.operation.verify()
    except ir.MLIRError:  # a module's ops, unlike a function's, may use values that come later
        return ir.Module.parse(text, context())
    return parsed


def verify(module: Module) -> None:
    """Run MLIR's verifier on an edited module."""
    try:
        module.op.raw.verify()
    except ir.MLIRError as error:
        raise _invalid(error, module.source) from None


def is_verified(module: Module) -> bool:
    try:
        return bool(module.op.raw.verify())
    except ir.MLIRError:
        return False


def _invalid(error: Any, source: Source) -> InvalidIR:
    for diagnostic in error.error_diagnostics:
        return InvalidIR(locate(diagnostic.location, source), diagnostic.message)
    return InvalidIR(Location(source.name), error.message)
