"""Reads an input, which may be bytecode that only a program can print."""

from sliceproof_spec import ir

from ..files import File
from ..options import Options
from .programs import Program

_BYTECODE = b"ML\xefR"


def read(file: File, using: str = "upstream", timeout: float = Options.timeout) -> ir.Source:
    """The text of a file. If it is bytecode, the program prints it."""
    if isinstance(file, ir.Source):
        return file
    data, name = ir.read_bytes(file)
    if not data.startswith(_BYTECODE):
        return ir.decode_text(data, name)
    return Program.named("upstream" if using == "reference" else using, timeout).disassemble(data, name)
