"""Answers for a pair of functions from the cache, or else searches, and records how that ended."""

import json
from collections.abc import Callable
from contextlib import suppress
from dataclasses import asdict, dataclass, replace
from functools import partial
from pathlib import Path

import msgspec

from sliceproof_spec import ir

from ..files import make_folder
from ..options import Options
from ..results import Result, Verdict
from ..workers.jobs import Secure
from ..workers.wills import leave
from ..workers.worker import Died
from .entries import Template, read_entry, write_entry
from .installation import fingerprint
from .keys import Keys
from .plugins import has_loose_definitions, is_self_contained
from .templates import filled, names_anything, template_of

Search = Callable[[Secure[Result]], Result]


@dataclass(frozen=True)
class _Record:
    result: Result | None
    """For a search that was stopped, the last that it secured."""
    is_stopped: bool = False


def remembered(source: ir.Op, target: ir.Op, options: Options, search: Search, secure: Secure[Result]) -> Result:
    """What the search gives. If it was stopped at the timeout, that is played again: this raises `Died`."""
    if options.cache is None or not _may_skip_search(options) or not (installed := fingerprint()):
        return search(secure)
    folder, keys = Path(options.cache), Keys(source, target, options, installed)
    match _recall(folder, keys):
        case _Record(so_far, is_stopped=True):
            if so_far:
                secure(so_far)
            raise Died.at_deadline()
        case _Record(Result() as result):
            return result
    return _search_and_record(folder, keys, search, secure)


def with_folder(options: Options) -> Options:
    """With the cache's folder made, and named so that any worker finds it. Raises `InputError` if it cannot be."""
    if options.cache is None:
        return options
    make_folder(folder := Path(options.cache))
    return replace(options, cache=folder.absolute())


def _may_skip_search(options: Options) -> bool:
    if options.emit_smt:  # only the search writes those files
        return False
    if has_loose_definitions() or not all(isinstance(file, ir.Source) for file in options.ops):
        return False
    return all(isinstance(plugin, ir.Source) and is_self_contained(plugin) for plugin in options.plugins)


def _recall(folder: Path, keys: Keys) -> _Record | None:
    # The second key and the places take a walk over every op, which most proofs can do without.
    with suppress(ValueError, LookupError, TypeError, msgspec.ValidationError):
        if template := read_entry(folder, keys.of_meaning):
            return msgspec.convert(json.loads(filled(template, ())), _Record)
        if template := read_entry(folder, keys.of_wording):
            return msgspec.convert(json.loads(filled(template, keys.places)), _Record)
    return None


def _search_and_record(folder: Path, keys: Keys, search: Search, secure: Secure[Result]) -> Result:
    def prepare_for_stop(so_far: Result | None) -> None:
        entry = _entry(keys, _Record(so_far, is_stopped=True))
        leave(entry and partial(write_entry, folder, *entry))

    def secure_and_prepare(so_far: Result) -> None:
        secure(so_far)
        prepare_for_stop(so_far)

    prepare_for_stop(None)
    try:
        result = search(secure_and_prepare)
    finally:
        leave(None)
    if result.verdict is not Verdict.ERROR and (entry := _entry(keys, _Record(result))):
        write_entry(folder, *entry)
    return result


def _entry(keys: Keys, record: _Record) -> tuple[str, Template] | None:
    text = json.dumps(asdict(record))
    if not names_anything(text, keys):
        return keys.of_meaning, [text]
    template = template_of(text, keys)
    return (keys.of_wording, template) if template else None
