"""The file of certificates that `compare` writes and reads."""

from collections.abc import Iterable, Sequence
from pathlib import Path, PurePath
from typing import Any

import msgspec

from sliceproof_spec import ir

from ..files import File, write_whole
from ..kernel.certificate import Certificate
from ..results import Result


class Entry(msgspec.Struct, frozen=True):
    function: str
    certificate: Any
    """Read only when its function is checked, so that a garbled one costs no other proof."""
    file: str = ""
    line: int = 0


class _Contents(msgspec.Struct):
    sliceproof_certificates: int
    entries: list[Entry]


class NoCertificate(Exception):
    pass


_VERSION = 1


def write_certificates(path: Path, results: Iterable[Result]) -> None:
    entries = [Entry(r.function, r.certificate, r.file, r.line) for r in results if r.certificate is not None]
    write_whole(path, msgspec.json.format(msgspec.json.encode(_Contents(_VERSION, entries))).decode() + "\n")


def read_certificates(file: File) -> list[Entry]:
    source = file if isinstance(file, ir.Source) else ir.Source.read(file)
    try:
        contents = msgspec.json.decode(source.text, type=_Contents)
    except (msgspec.DecodeError, RecursionError) as error:
        raise ir.InputError(ir.Location(source.name), f"not a file of certificates: {error}") from None
    if (version := contents.sliceproof_certificates) != _VERSION:
        raise ir.InputError(ir.Location(source.name), f"it has version {version}, and only {_VERSION} is known")
    return contents.entries


def certificate_for(entries: Sequence[Entry], path: str, function: ir.Op) -> Certificate:
    """Files may have moved, so the place only tells apart the entries for one name."""
    file, line = function.module.source.name, function.location.line

    def nearness(entry: Entry) -> tuple[bool, bool, int]:
        return entry.file == file, PurePath(entry.file).name == PurePath(file).name, -abs(entry.line - line)

    if not (named := [entry for entry in entries if entry.function == path]):
        raise NoCertificate(f"there is no certificate for {path}")
    try:
        return msgspec.convert(max(named, key=nearness).certificate, Certificate, str_keys=True)
    except msgspec.ValidationError as error:
        raise NoCertificate(f"the certificate is garbled: {error}") from None
