"""The part of the cache that reviews use. A record is any JSON, under the fingerprint of all that it depends on.

Its checksum covers its name, so one that is damaged or misplaced is as good as missing. That does not stop a forgery:
whoever reads a record must replay a certificate before it calls anything proved or false.
"""

import hashlib
import json
import sys
from contextlib import suppress
from functools import cache
from importlib import metadata
from pathlib import Path
from typing import Any

from asymptotix.errors import InputError
from asymptotix.runtime.cache import Cache, hash_of_code
from asymptotix.support.files import read_json

_LIBRARIES = ("mpmath", "numpy", "pylatexenc", "python-flint", "scipy", "sympy", "z3-solver")


@cache
def _releases() -> bytes:
    """Another release of Python or of a library may find a proof where this one finds none."""
    found = [sys.version]
    for library in _LIBRARIES:
        with suppress(metadata.PackageNotFoundError):
            found.append(metadata.version(library))
    return repr(found).encode()


def _checksum(entry: Path, record: Any) -> str:
    return hashlib.sha256(f"{entry.name}{json.dumps(record)}".encode()).hexdigest()


class Records:
    """`layers` are the folders of the package whose code makes these records."""

    def __init__(self, cache: Cache, layers: tuple[str, ...]) -> None:
        self._cache, self._version = cache, hash_of_code(layers) + _releases()

    def _entry(self, key: bytes) -> Path:
        return self._cache.entry_for(self._version + key)

    def read(self, key: bytes) -> Any:
        """None if there is no sound record."""
        if self._cache.holds(entry := self._entry(key)):
            with suppress(InputError, RecursionError):
                match read_json(entry):
                    case {"checksum": checksum, "record": record} if checksum == _checksum(entry, record):
                        return record
        return None

    def write(self, key: bytes, record: Any) -> None:
        entry = self._entry(key)
        self._cache.store(entry, {"checksum": _checksum(entry, record), "record": record})
