"""Reading and writing users' files, with errors that name the file."""

import io
import json
import os
import platform
import shutil
import signal
import sys
import tempfile
import threading
import zlib
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path
from typing import Any, Self

from asymptotix.errors import InputError

if sys.platform != "win32":
    import fcntl

MAX_JSON_BYTES = 200_000_000
MAX_TEXT_BYTES = 4_000_000
_INTERRUPTS = [getattr(signal, name) for name in ("SIGINT", "SIGTERM", "SIGHUP") if hasattr(signal, name)]
# A lock on a shared volume may not show on another machine, so each machine clears only its own scratch folders.
_SCRATCH = f".asymptotix-scratch-{zlib.crc32(os.fsencode(platform.node())):08x}-"


def read_text(path: Path, *, errors: str = "strict") -> str:
    try:
        if not path.is_file():
            raise InputError(f"there is no file {path}")
        if path.stat().st_size > MAX_TEXT_BYTES:
            raise InputError(f"{path} is larger than {MAX_TEXT_BYTES:,} bytes")
        return decode_text(path.read_bytes(), path, errors=errors)
    except OSError as error:
        raise InputError(f"cannot read {path}: {error.strerror}") from None


def decode_text(content: bytes, path: Path, *, errors: str = "strict") -> str:
    try:
        text = io.TextIOWrapper(io.BytesIO(content), encoding="utf-8-sig", errors=errors).read()
    except UnicodeDecodeError as error:
        line = error.object.count(b"\n", 0, error.start) + 1
        raise InputError(f"{path}:{line}: this is not UTF-8 text; save the file as UTF-8") from None
    if "\0" in text:
        raise InputError(f"{path} is not UTF-8 text; save it as UTF-8")
    return text


def read_json(path: Path) -> Any:
    try:
        if path.stat().st_size > MAX_JSON_BYTES:
            raise InputError(f"{path} is larger than {MAX_JSON_BYTES:,} bytes")
        return json.loads(path.read_bytes())
    except OSError as error:
        raise InputError(f"cannot read {path}: {error.strerror}") from None
    except RecursionError:
        raise InputError(f"{path} is nested too deeply") from None
    except ValueError as error:
        raise InputError(f"{path} is not valid JSON: {error}") from None


def to_json(data: Any) -> str:
    return json.dumps(data, indent=1, ensure_ascii=False) + "\n"


class Interrupts:
    """Within its `with` block, a signal that would end the program waits for the end of the block."""

    def __enter__(self) -> Self:
        self._received: list[int] = []
        self._is_allowed = False
        is_main = threading.current_thread() is threading.main_thread()  # no other may set a handler
        usual = [n for n in _INTERRUPTS if signal.getsignal(n) in (signal.SIG_DFL, signal.default_int_handler)]
        self._handlers = {number: signal.signal(number, self._receive) for number in usual if is_main}
        return self

    def __exit__(self, *_: Any) -> None:
        for number, handler in reversed(self._handlers.items()):  # SIGINT last, since its handler raises
            signal.signal(number, handler)
        if self._received:
            signal.raise_signal(self._received[0])

    @contextmanager
    def allowed(self) -> Iterator[None]:
        """A wait that a signal cuts short, by a `KeyboardInterrupt`."""
        self._is_allowed = True
        try:
            self._give_way()
            yield
        finally:
            self._is_allowed = False

    def _receive(self, number: int, _: Any) -> None:
        self._received.append(number)
        self._give_way()

    def _give_way(self) -> None:
        if self._is_allowed and self._received:
            self._is_allowed = False  # a second signal must not cut the cleaning short
            raise KeyboardInterrupt


@contextmanager
def locked(folder: Path, *, wait: bool = True) -> Iterator[bool]:
    """Lock a folder, where the system can, and tell whether it did. A lock ends with its process."""
    is_locked = False
    with ExitStack() as stack:
        if sys.platform != "win32":
            with suppress(OSError):
                stack.callback(os.close, descriptor := os.open(folder, os.O_RDONLY | os.O_DIRECTORY))
                fcntl.flock(descriptor, fcntl.LOCK_EX | (0 if wait else fcntl.LOCK_NB))
                stack.callback(fcntl.flock, descriptor, fcntl.LOCK_UN)  # a forked child would keep it past the close
                is_locked = True
        yield is_locked


@contextmanager
def updating(path: Path) -> Iterator[None]:
    """Keep out others who would read a file and then replace it, where the system can. A missing file is made empty.

    The lock is on the file, since a network drive shares no lock on a folder."""
    if sys.platform == "win32":
        yield
        return
    while True:
        with open(path, "ab") as file:
            with suppress(OSError):
                fcntl.flock(file, fcntl.LOCK_EX)
            # Whoever held the lock may have put another file in this one's place.
            if path.exists() and os.path.samestat(os.fstat(file.fileno()), path.stat()):
                yield
                return


@contextmanager
def scratch_folder(parent: Path) -> Iterator[Path]:
    scratch = Path(tempfile.mkdtemp(dir=parent, prefix=_SCRATCH))
    with locked(scratch):
        try:
            yield scratch
        finally:
            shutil.rmtree(scratch, ignore_errors=True)


def clear_abandoned(parent: Path) -> None:
    """Remove the scratch folders of runs that were killed. An empty one may be new, and about to be locked."""
    for scratch in parent.glob(f"{_SCRATCH}*"):
        with suppress(OSError), locked(scratch, wait=False) as is_abandoned:
            if is_abandoned and os.listdir(scratch):
                shutil.rmtree(scratch)


def write_atomically(path: Path, content: str | bytes, *, make_folder: bool = False) -> None:
    try:
        if make_folder:
            path.parent.mkdir(parents=True, exist_ok=True)
        with Interrupts(), scratch_folder(path.parent) as scratch:
            draft = scratch / "draft"
            draft.write_bytes(content.encode(errors="backslashreplace") if isinstance(content, str) else content)
            os.replace(draft, path)
    except OSError as error:
        raise InputError(f"cannot write {path}: {error.strerror}") from None
