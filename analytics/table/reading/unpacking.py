"""What a file is, going by its first bytes, and what it holds if it is packed."""

import gzip
import zipfile
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from itertools import count
from pathlib import Path
from typing import IO, Literal

from analytics.limits import MB, enforce
from analytics.messages import InputError

type Format = Literal["text", "workbook", "parquet", "spss", "stata"]
CHUNK = 4 * MB
WORKBOOK_PARTS = {"xl/workbook.xml", "xl/workbook.bin", "content.xml"}


def copy_within_limit(source: IO[bytes] | gzip.GzipFile, target: Path) -> int:
    """Returns the number of bytes. Stops as soon as they pass the limit on a file's size."""
    size = 0
    with target.open("wb") as file:
        while chunk := source.read(CHUNK):
            size += len(chunk)
            enforce("file_mb", size / MB)
            file.write(chunk)
    return size


@contextmanager
def as_damage(kind: str, *errors: type[BaseException]) -> Iterator[None]:
    """Words a library's refusal of a file. Our own errors and the system's pass through."""
    try:
        yield
    except errors as error:
        if isinstance(error, InputError) or getattr(error, "errno", None):
            raise
        raise InputError("damaged_file", format=kind) from error


def unpacked(path: Path, scratch: Path) -> tuple[Path, Format]:
    enforce("file_mb", path.stat().st_size / MB)
    for depth in count():
        with path.open("rb") as file:
            start = file.read(16)
        inner = scratch / f"unpacked{depth}"
        if not start.startswith((b"\x1f\x8b", b"PK\x03\x04")):
            return path, _format(start)
        if depth == 2:
            break
        if start.startswith(b"PK"):
            if not _unzip(path, inner):
                return path, "workbook"
        else:
            with as_damage("gzip", OSError, EOFError, zlib.error), gzip.open(path) as stream:
                copy_within_limit(stream, inner)
        path = inner
    raise InputError("binary_file")


def _unzip(path: Path, target: Path) -> bool:
    """Extracts an archive's only file. False for a workbook, which stays packed."""
    refusals = (zipfile.BadZipFile, EOFError, zlib.error, RuntimeError, ValueError, OSError)
    with as_damage("xlsx, ods, zip", *refusals), zipfile.ZipFile(path) as archive:
        members = archive.infolist()
        enforce("file_mb", sum(member.file_size for member in members) / MB)
        if not WORKBOOK_PARTS.isdisjoint(archive.namelist()):
            return False
        files = [m for m in members if not (m.is_dir() or m.filename.startswith("__MACOSX/"))]
        if len(files) != 1:
            raise InputError("several_files", count=len(files), names=[m.filename for m in files])
        with archive.open(files[0]) as stream:
            copy_within_limit(stream, target)
    return True


def _format(start: bytes) -> Format:
    if start.startswith(b"\xd0\xcf\x11\xe0"):
        return "workbook"
    # A column can be named PAR1; a Parquet file goes on with a binary page header.
    if start.startswith(b"PAR1") and start[4:5] < b" " and not start[4:5].isspace():
        return "parquet"
    if start.startswith((b"$FL2@(#)", b"$FL3@(#)")):
        return "spss"
    # Before version 13: a release number, a byte order, and the file type 1.
    old_stata = len(start) > 3 and 104 <= start[0] <= 115 and start[1:3] in (b"\1\1", b"\2\1")
    return "stata" if old_stata or start.startswith(b"<stata_dta>") else "text"
