"""The files of a .zip, a .tar.gz or one gzipped file, as Overleaf and arXiv give them. Nothing is written to disk."""

import gzip
import lzma
import os
import stat
import tarfile
import zipfile
import zlib
from collections.abc import Iterator
from pathlib import Path, PurePosixPath
from typing import IO

from asymptotix.errors import InputError
from asymptotix.reading.paper.manuscript.shelves import MAX_FILES, SOURCES, Archive, is_hidden
from asymptotix.support.files import MAX_TEXT_BYTES

MAX_UNPACKED_BYTES = 500_000_000
MAX_KEPT_BYTES = 100_000_000  # of the files that may be text
_PICTURES = (".pdf", ".png", ".jpg", ".jpeg", ".eps", ".ps", ".gif", ".svg", ".tif", ".tiff", ".mp4")
_ZIP, _GZIP, _TAR, _PDF = b"PK", b"\x1f\x8b", b"ustar", b"%PDF-"
_TAR_SIGN = slice(257, 262)
_DAMAGE = (
    OSError,
    EOFError,
    ValueError,
    RuntimeError,
    zipfile.BadZipFile,
    tarfile.TarError,
    zlib.error,
    lzma.LZMAError,
)

Member = tuple[str, int, IO[bytes] | None]  # its name, its size, and its content if it is a plain file


def archive_at(path: Path) -> Archive | None:
    """None if the file is no archive. Its first bytes decide, since arXiv's have no ending."""
    try:
        with path.open("rb") as file:
            head = file.read(_TAR_SIGN.stop)
        if head.startswith(_ZIP) and (head[2:3] < b" " or path.suffix.lower() == ".zip"):
            members = _of_zip(path)
        elif head.startswith(_GZIP):
            members = _of_gzip(path)
        elif head[_TAR_SIGN] == _TAR and b"\0" in head:
            members = _of_tar(path)
        else:
            _refuse_pdf(head, path)
            if b"\0" in head and path.suffix.lower() not in SOURCES:
                raise InputError(f"{path} is not UTF-8 text, a .zip or a .tar.gz; give the paper's LaTeX source")
            return None
        return Archive(path, _without_top_folder(_contents(members, path)))
    except _DAMAGE as error:
        raise InputError(f"cannot read {path}: {getattr(error, 'strerror', None) or error}") from None


def _refuse_pdf(head: bytes, path: Path) -> None:
    if head.startswith(_PDF):
        raise InputError(f"{path} is a PDF; give the paper's LaTeX source")


def _of_zip(path: Path) -> Iterator[Member]:
    with zipfile.ZipFile(path) as archive:
        for member in archive.infolist():
            if member.flag_bits & 1:
                raise InputError(f"{path} has a password; unpack it, and give its folder")
            if member.is_dir() or stat.S_ISLNK(member.external_attr >> 16):
                yield member.filename, 0, None
            else:
                with archive.open(member) as content:
                    yield member.filename, member.file_size, content


def _of_tar(path: Path) -> Iterator[Member]:
    with tarfile.open(path) as archive:
        for member in archive:
            yield member.name, member.size, archive.extractfile(member) if member.isfile() else None


def _of_gzip(path: Path) -> Iterator[Member]:
    with gzip.open(path) as content:
        head = content.read(_TAR_SIGN.stop)
        _refuse_pdf(head, path)
        if b"\0" in head:
            yield from _of_tar(path)
        else:
            content.seek(0)
            yield f"{path.name.removesuffix('.gz').removesuffix('.tex')}.tex", 0, content  # type: ignore[misc]


def _contents(members: Iterator[Member], path: Path) -> dict[Path, bytes]:
    """Links, and names that lead out of the archive, are left out."""
    contents, unpacked, kept = dict[Path, bytes](), 0, 0
    for count, (name, size, content) in enumerate(members, 1):
        unpacked += size
        inside = PurePosixPath(name.replace("\\", "/"))
        is_safe = not inside.is_absolute() and ".." not in inside.parts and not any(map(is_hidden, inside.parts))
        if count > MAX_FILES:
            raise InputError(f"{path} holds more than {MAX_FILES:,} files")
        if unpacked > MAX_UNPACKED_BYTES:
            raise InputError(f"{path} unpacks to more than {MAX_UNPACKED_BYTES:,} bytes")
        if content is not None and is_safe and inside.suffix.lower() not in _PICTURES:
            contents[Path(inside)] = data = content.read(MAX_TEXT_BYTES + 1)
            kept += len(data)
        if kept > MAX_KEPT_BYTES:
            raise InputError(f"{path} holds more than {MAX_KEPT_BYTES:,} bytes besides its pictures")
    return contents


def _without_top_folder(contents: dict[Path, bytes]) -> dict[Path, bytes]:
    top = os.path.commonpath([path.parent for path in contents]) if contents else ""
    return {path.relative_to(top): data for path, data in contents.items()}
