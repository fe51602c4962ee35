"""`dense_resource` weights.

MLIR keeps blobs for the life of its context, and renames one whose name an earlier parse took. So we keep the bytes,
and give MLIR a number in their place, by which we find the name that it chose.
"""

import hashlib
import re
from collections import ChainMap
from collections.abc import Mapping
from dataclasses import dataclass
from itertools import count
from typing import Any

from .errors import InputError
from .scanning import STRING, code_of, place_of
from .source import Source

_ELIDED = "__elided__"
_UNKNOWN = "unknown."
_KEY = rf"[A-Za-z_][\w$.]*|{STRING}"
_USE = re.compile(rf"dense_resource\s*<\s*({_KEY})\s*>")
_SECTION = re.compile(r"\bbuiltin\s*:\s*\{([^{}]*)\}")
_ENTRY = re.compile(rf'({_KEY})\s*:\s*"([^"]*)"')
_ALIGNMENT_BYTES = 4
_reading = count()


@dataclass(frozen=True, eq=False)
class Resource:
    name: str
    """As the user wrote it."""
    identity: str
    """Equal only where the weights are certainly equal."""
    blob: bytes | None = None

    @property
    def data(self) -> memoryview | None:
        return None if self.blob is None else memoryview(self.blob)[_ALIGNMENT_BYTES:]


def with_elided_apart(text: str) -> str:
    """Names each `__elided__` by its position, so that a pass neither merges two nor loses track of one."""
    if _ELIDED not in text:
        return text
    taken = set(_USE.findall(text))
    # As long as `__elided__`, to keep the columns.
    names = (name for number in count() if (name := f"_el{number:07}") not in taken)
    return _USE.sub(lambda use: use[0].replace(_ELIDED, next(names)) if use[1] == _ELIDED else use[0], text)


def has_elided(text: str) -> bool:
    return _ELIDED in text and _ELIDED in _USE.findall(text)


def unknown_weights(identified: str) -> set[str]:
    """The identities of the resources without a blob, in an op's `generic_text`."""
    return {key for key in _USE.findall(identified) if key.startswith(_UNKNOWN)}


class Resources:
    """Those of one module."""

    def __init__(self) -> None:
        self._by_written_name: dict[str, Resource] = {}
        self._by_key: dict[str, Resource] = {}

    def take_from(self, source: Source, origin: "Resources | None") -> str:
        """The text for MLIR to parse. In a pass's output, a name without a blob means what it did in the `origin`."""
        if "dense_resource" not in source.text:
            return source.text
        written = set(_USE.findall(source.text))
        text, blobs = _split_off_blobs(Source(with_elided_apart(source.text), source.name))
        reading = next(_reading)
        for number, name in enumerate(dict.fromkeys(_USE.findall(text))):
            earlier = origin._by_written_name.get(name) if origin and name in written else None
            if name in blobs:
                found = Resource(name, hashlib.sha256(blobs[name][_ALIGNMENT_BYTES:]).hexdigest(), blobs[name])
            elif earlier and earlier.blob is None:
                found = earlier
            else:
                found = Resource(name if name in written else _ELIDED, f"{_UNKNOWN}{reading}.{number}")
            self._by_written_name[name] = found
        numbers = {name: bytes([1, 0, 0, 0]) + n.to_bytes(4) for n, name in enumerate(self._by_written_name)}
        return f"{text}\n{_section(numbers)}"

    def learn_keys(self, parsed: Any) -> None:
        if self._by_written_name:
            printed = parsed.operation.get_asm(print_generic_op_form=True, assume_verified=True)
            resources, blobs = list(self._by_written_name.values()), _split_off_blobs(Source(printed))[1]
            self._by_key = {key: resources[int.from_bytes(blob[_ALIGNMENT_BYTES:])] for key, blob in blobs.items()}

    def of(self, attribute: Any) -> Resource | None:
        use = _USE.match(str(attribute)) if self._by_key else None
        return self._by_key.get(use[1]) if use else None

    def identified(self, text: str) -> str:
        """Printed IR with each resource's identity for its key, to compare with that of another module."""
        # One inside an unregistered attribute is only text to MLIR, and keeps its written name.
        resources = ChainMap(self._by_key, self._by_written_name)
        return _renamed(text, resources, "identity") if self._by_written_name else text

    def restored(self, text: str) -> str:
        """Printed IR with the user's names, and their blobs."""
        if not self._by_key:
            return text
        used = filter(None, map(self._by_key.get, _USE.findall(text)))
        blobs = {resource.name: resource.blob for resource in used if resource.blob is not None}
        text = re.sub(r"\{-#\s*dialect_resources: \{\s*\}\s*#-\}\s*", "", _split_off_blobs(Source(text))[0])
        return _renamed(text, self._by_key, "name").rstrip("\n") + (f"\n\n{_section(blobs)}" if blobs else "")


def _renamed(text: str, resources: Mapping[str, Resource], field: str) -> str:
    def rename(use: re.Match[str]) -> str:
        return f"dense_resource<{getattr(resources[use[1]], field)}>" if use[1] in resources else use[0]

    return _USE.sub(rename, text)


def _split_off_blobs(source: Source) -> tuple[str, dict[str, bytes]]:
    """The text without the blobs of the builtin dialect, but with all its lines; and those blobs by name."""
    text, blobs = source.text, {}
    if "{-#" not in text:
        return text, {}
    code, parts, done = code_of(text), [], 0
    for section in _SECTION.finditer(code, start) if (start := code.find("{-#")) >= 0 else ():
        for entry in _ENTRY.finditer(code, *section.span(1)):
            name, digits = (text[slice(*entry.span(group))] for group in (1, 2))
            if (blob := _blob(digits)) is None:
                cause = f"the resource {name} must be 0x, then bytes in hex, the first 4 being its alignment"
                raise InputError(place_of(source, entry.start()), cause)
            blobs[name] = blob
        # Another dialect's entry may stand on either side, after a comma.
        alone = not re.match(r"\s*,", code[section.end() : section.end() + 80])
        alone &= not code[start : section.start()].rstrip().endswith(",")
        begin, end = section.span(0 if alone else 1)
        parts += [text[done:begin], "\n" * text.count("\n", begin, end)]
        done = end
    return "".join([*parts, text[done:]]), blobs


def _blob(digits: str) -> bytes | None:
    try:
        blob = bytes.fromhex(digits[2:])
    except ValueError:
        return None
    return blob if digits.startswith("0x") and len(blob) >= _ALIGNMENT_BYTES else None


def _section(blobs: Mapping[str, bytes]) -> str:
    entries = ",\n".join(f'      {name}: "0x{blob.hex().upper()}"' for name, blob in blobs.items())
    return f"{{-#\n  dialect_resources: {{\n    builtin: {{\n{entries}\n    }}\n  }}\n#-}}\n"
