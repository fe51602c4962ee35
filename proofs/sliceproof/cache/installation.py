"""Tells one installation of sliceproof from another."""

import hashlib
import platform
import sys
import time
from functools import cache
from pathlib import Path

import z3

import sliceproof_ref
import sliceproof_spec

_PACKAGES = [Path(__file__).parents[1], *(Path(each.__path__[0]) for each in (sliceproof_ref, sliceproof_spec))]
_LIBRARIES = ("cvc5", "iree-base-compiler", "islpy", "ml_dtypes", "msgspec", "numpy", "z3-solver")
_LOADED_AT = time.time()


@cache
def fingerprint() -> str | None:
    """A digest of our code and of the libraries' versions. `None` if the files may not be the code that is running."""
    digest = hashlib.sha256(repr((sys.version, platform.machine(), z3.get_full_version())).encode())
    digest.update(repr(list(map(_version, _LIBRARIES))).encode())
    try:
        for package in _PACKAGES:
            files = sorted(package.rglob("*.py"))
            # A process may outlive an upgrade, as a Dask worker does.
            if not files or any(file.stat().st_ctime > _LOADED_AT for file in files):
                return None
            for file in files:
                digest.update(bytes(file.relative_to(package.parent)) + hashlib.sha256(file.read_bytes()).digest())
    except OSError:
        return None
    return digest.hexdigest()


def _version(library: str) -> str | None:
    from importlib import metadata  # slow to import

    try:
        return metadata.version(library)
    except metadata.PackageNotFoundError:
        return None
