"""A folder of files, each named by a hash of the question that it answers.

No verdict in it is trusted: see `questions`. So it needs no locks, and any failure to read or write costs only time.
"""

import hashlib
import json
import os
import re
from contextlib import suppress
from functools import cache
from pathlib import Path
from typing import Any

from platformdirs import user_cache_dir

from asymptotix.errors import InputError
from asymptotix.support.files import clear_abandoned, write_atomically

VARIABLE = "ASYMPTOTIX_CACHE_DIR"
MAX_BYTES, MAX_ENTRIES = 200_000_000, 100_000
_ENTRY = re.compile(r"[0-9a-f]{64}\.json")
_SEARCH_AND_RULES = ("search", "trusted")


@cache
def hash_of_code(layers: tuple[str, ...]) -> bytes:
    package, digest = Path(__file__).parent.parent, hashlib.sha256()
    for path in sorted(path for layer in layers for path in (package / layer).rglob("[!.]*.py")):
        digest.update(path.read_bytes())
    return digest.digest()


def _release() -> bytes:
    """A hash of the code that finds proofs. Other code may find another, and a report must not depend on the cache."""
    return hash_of_code(_SEARCH_AND_RULES)


def user_cache(folder: str = "certificates") -> "Cache | None":
    """None if its place is in the home folder, and the user has none."""
    try:
        home = Path(os.environ.get(VARIABLE) or user_cache_dir("asymptotix", appauthor=False)).expanduser()
    except RuntimeError:
        return None
    return Cache(Path(os.path.abspath(home), folder))


class Cache:
    def __init__(self, folder: Path) -> None:
        self.folder = folder
        self._has_grown = False

    def entry(self, task: str, arguments: tuple[Any, ...]) -> Path:
        return self.entry_for(_release() + repr((task, arguments)).encode(errors="backslashreplace"))

    def entry_for(self, key: bytes) -> Path:
        return self.folder / f"{hashlib.sha256(key).hexdigest()}.json"

    def holds(self, entry: Path) -> bool:
        """Asking counts as a use, which keeps the entry from being trimmed."""
        with suppress(OSError):
            os.utime(entry)
        return os.path.isfile(entry)

    def store(self, entry: Path, content: Any) -> None:
        with suppress(OSError, InputError):
            self.folder.mkdir(mode=0o700, parents=True, exist_ok=True)
            write_atomically(entry, json.dumps(content))
            self._has_grown = True

    def trim(self) -> None:
        """Keep the entries that were used last, up to `MAX_BYTES` and `MAX_ENTRIES`."""
        if not self._has_grown:
            return
        entries, size = [], 0
        with suppress(OSError):
            clear_abandoned(self.folder)
            for path in self.folder.iterdir():
                with suppress(OSError):  # another run may be trimming too
                    if _ENTRY.fullmatch(path.name):
                        facts = path.stat()
                        entries.append((facts.st_mtime_ns, facts.st_size, path))
        for rank, (_, length, path) in enumerate(sorted(entries, reverse=True), 1):
            if (size := size + length) > MAX_BYTES or rank > MAX_ENTRIES:
                with suppress(OSError):
                    path.unlink()
