"""Users' Python passes, with faults."""

import os
import re


def harmless(text, flags):
    return text


def drops_stores(text, flags):
    return re.sub(r".*memref\.store.*\n", "", text)


def raises_on_slices(text, flags):
    assert "extract_slice" not in text
    return text


def mistypes_loads(text, flags):
    return re.sub(r"(memref\.load [^\[]*)\[[^\]]*\]", r"\1[]", text)


def dies_on_selects(text, flags):
    if "arith.select" in text:
        os._exit(9)
    return text


def forgets_to_return(text, flags):
    return None if "memref.store" in text else text


def chatters(text, flags):
    print("working")
    return text


def misspells_fills(text, flags):
    return text.replace("linalg.fill", "linalg.fil")
