"""Takes the locations out of a result's JSON, and puts in those that the same ops have now."""

import json
import re
from collections.abc import Sequence

from .entries import Template
from .keys import Keys


def names_anything(text: str, keys: Keys) -> bool:
    """Whether the text may hold the name of a value, or a location."""
    return "%" in text or bool(re.search(r":\d+:\d", text)) or any(_escaped(file) in text for file in keys.files)


def template_of(text: str, keys: Keys) -> Template | None:
    """`None` if a location in the text may be other than that of an op of the pair."""
    if any(f"{file}:" in keys.programs for file in keys.files):  # as in the message of an assert
        return None
    numbers = {_escaped(place): number for number, place in enumerate(keys.places)}
    # A longer name comes first, as it may begin with a shorter one.
    files = sorted({_escaped(place) for place in map(_file_of, keys.places)}, key=len, reverse=True)
    any_file = "|".join(map(re.escape, files))
    pieces = re.split(rf'(?<=[ ("])((?:{any_file})(?::\d+:\d+)?)', text)
    if re.search(rf"(?:{any_file}):\d", "\n".join(pieces[::2])) or not numbers.keys() >= set(pieces[1::2]):
        return None
    return [numbers[piece] if position % 2 else piece for position, piece in enumerate(pieces)]


def filled(template: Template, places: Sequence[str]) -> str:
    return "".join(piece if isinstance(piece, str) else _escaped(places[piece]) for piece in template)


def _file_of(place: str) -> str:
    return re.sub(r":\d+:\d+\Z", "", place)


def _escaped(text: str) -> str:
    return json.dumps(text)[1:-1]
