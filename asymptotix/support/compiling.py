"""Compilation with numba, on first use."""

import os
import pickle
from collections.abc import Callable
from contextlib import suppress
from functools import cache
from hashlib import sha256
from pathlib import Path
from typing import Any

from numba import njit
from numba.core.caching import CompileResultCacheImpl, FunctionCache
from numba.core.serialize import dumps
from numba.misc.appdirs import user_cache_dir


class _CheckedCode(CompileResultCacheImpl):
    """Machine code with a checksum, since a damaged copy could crash or give wrong numbers."""

    def __init__(self, function: Callable[..., Any]) -> None:
        if not os.path.isabs(user_cache_dir()):  # with no home folder, numba would make one named "~"
            self._locator_classes: list[type[object]] = [
                c for c in self._locator_classes if "UserWide" not in c.__name__
            ]
        super().__init__(function)

    def reduce(self, result: Any) -> tuple[bytes, bytes]:
        code = dumps(super().reduce(result))
        return sha256(code).digest(), code

    def rebuild(self, context: Any, payload: tuple[bytes, bytes]) -> Any:
        checksum, code = payload
        return super().rebuild(context, pickle.loads(code)) if sha256(code).digest() == checksum else None


class _Cache(FunctionCache):
    """A failure to read or write costs only time. Damaged pickles raise errors of every type."""

    _impl_class = _CheckedCode

    def load_overload(self, signature: Any, context: Any) -> Any:
        try:
            return super().load_overload(signature, context)
        except Exception:
            with suppress(OSError):
                self.flush()
            return None

    def save_overload(self, signature: Any, result: Any) -> None:
        with suppress(Exception):
            super().save_overload(signature, result)


@cache
def _fingerprint(folder: Path) -> str:
    sources = [Path(__file__), *sorted(folder.glob("[!.]*.py"))]
    return sha256(b"".join(source.read_bytes() for source in sources)).hexdigest()[:12]


def compiled(function: Callable[..., Any], **options: Any) -> Any:
    """Machine code is kept beside the package, or else in the user's cache folder, or else not at all.

    It holds the callees and constants of other files, but numba watches only the function's own file. So the name under
    which it is kept depends on the whole folder, outside of which compiled code must use nothing of ours.
    """
    function.__qualname__ += "_" + _fingerprint(Path(function.__code__.co_filename).parent)
    dispatcher: Any = njit(function, nogil=True, error_model="numpy", **options)
    with suppress(RuntimeError):  # neither folder can be written
        dispatcher._cache = _Cache(function)  # what `cache=True` does, with numba's own class
    return dispatcher


def compiled_loop(function: Callable[..., Any], **options: Any) -> Any:
    """For a function that makes no array, and so can skip counting references to those that it is given."""
    return compiled(function, _nrt=False, **options)


def compiled_inline(function: Callable[..., Any], *, reorder: bool = True) -> Any:
    """A loop that is inlined into its callers. `reorder` lets sums be vectorised, which needs finite numbers."""
    return compiled_loop(function, fastmath=reorder or {"contract"}, forceinline=True)
