"""The data folder: uploads as they came, and caches that can be rebuilt from them.

    FORMAT                    the layout's version
    uploads/ID/original       the bytes that were sent
    uploads/ID/upload.json    their name, owner, time and reading options
    uploads/ID/cache-*/       the table, once for each way it was read
    unfinished/               work in progress

Everything is made under `unfinished/` and moved into place by one rename, so processes that share
the folder need no lock, and one that is killed leaves nothing that another would serve.
"""

import errno
import hashlib
import json
import os
import re
import secrets
import shutil
import tempfile
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import asdict, dataclass, replace
from functools import cache, lru_cache
from pathlib import Path
from typing import IO, Any

import analytics.table
from analytics.cache import cached
from analytics.limits import MB, enforce
from analytics.messages import InputError, LimitError, NotFoundError
from analytics.settings.reading import Reading
from analytics.table import Table, storage
from analytics.table.reading import read_table
from analytics.table.reading.unpacking import copy_within_limit

FORMAT = "1"
UPLOAD_ID = re.compile(r"[0-9a-f]{32}")
# Anyone with a link can ask for new ways to read a file; their caches must not fill the disk.
CACHES_PER_UPLOAD = 3
ABANDONED_SECONDS = 3600
LONGEST_NAME = 120


class _NoRoomError(LimitError):
    """The disk is full."""


@dataclass(frozen=True)
class Upload:
    id: str
    name: str
    size: int
    # Seconds since 1970.
    time: float
    # A digest: the folder holds no cookie that could be replayed.
    owner: str
    options: dict[str, Any]


@dataclass(frozen=True)
class Store:
    folder: Path

    def __post_init__(self) -> None:
        with suppress(FileNotFoundError):
            found = (self.folder / "FORMAT").read_text(encoding="utf-8").strip()
            if found != FORMAT:
                raise InputError("store_format", found=found[:20], known=FORMAT)
        self._sweep()

    def add(
        self,
        body: IO[bytes],
        name: str,
        owner: str,
        options: Reading | None = None,
        least_rows: int = 2,
    ) -> Upload:
        """Keeps the file if it holds a table; raises `InputError` and keeps nothing otherwise."""
        options = options or Reading()
        self._sweep()
        used = _size(self.folder)
        enforce("store_mb", used / MB)
        with self._workplace() as work:
            made = work / "upload"
            made.mkdir()
            size = copy_within_limit(body, made / "original")
            enforce("store_mb", (used + size) / MB)
            _build_cache(made / "original", options, made / _cache_name(options), least_rows)
            given = options.model_dump(exclude_defaults=True)
            upload = Upload(
                secrets.token_hex(16), _shown(name), size, time.time(), _digest(owner), given
            )
            (made / "upload.json").write_text(json.dumps(asdict(upload)), encoding="utf-8")
            enforce("store_mb", (used + _size(made)) / MB)
            _flush(made / "original")
            _flush(made / "upload.json")
            self._mark_format(work)
            (self.folder / "uploads").mkdir(mode=0o700, exist_ok=True)
            made.rename(self._home(upload.id))
        return upload

    def upload(self, upload_id: str) -> Upload:
        if (home := self._home(upload_id)).is_dir():
            with suppress(FileNotFoundError):
                return _record(str(home))
        raise NotFoundError("unknown_data", data=upload_id)

    def uploads_of(self, owner: str) -> list[Upload]:
        """Newest first."""
        found = []
        with suppress(FileNotFoundError), os.scandir(self.folder / "uploads") as homes:
            for home in homes:
                # One that is being deleted, or is damaged, must not hide the others.
                with suppress(OSError, ValueError):
                    found.append(_record(home.path))
        digest = _digest(owner)
        return sorted((u for u in found if u.owner == digest), key=lambda u: -u.time)

    def delete(self, upload_id: str, owner: str) -> bool:
        """False, with nothing done, unless `owner` sent it."""
        if not secrets.compare_digest(self.upload(upload_id).owner, _digest(owner)):
            return False
        # A rename needs no free space, and deleting is the way out of a full disk.
        leaving = self.folder / "unfinished" / upload_id
        leaving.parent.mkdir(mode=0o700, exist_ok=True)
        with suppress(FileNotFoundError):
            self._home(upload_id).rename(leaving)
        shutil.rmtree(leaving, ignore_errors=True)
        return True

    def options(self, upload_id: str, asked: Reading) -> Reading:
        """The options that the file was sent with, under those that a link asks for."""
        changes = asked.part(Reading).model_dump(exclude_defaults=True)
        return Reading.of(self.upload(upload_id).options | changes)

    def table(self, upload_id: str, options: Reading) -> Table:
        # Asks the folder every time: another process may have deleted the upload.
        return self._table(upload_id, self.options(upload_id, options))

    @cached
    def _table(self, upload_id: str, options: Reading) -> Table:
        name = self.upload(upload_id).name
        path = self._home(upload_id) / _cache_name(options)
        if path.exists():
            with suppress(OSError, ValueError):
                return replace(storage.load(path), name=name)
            shutil.rmtree(path, ignore_errors=True)
        original = path.with_name("original")
        with suppress(_NoRoomError, FileNotFoundError), self._workplace() as work:
            _build_cache(original, options, work / path.name, least_rows=1)
            # Another process may have made the same meanwhile: either copy will do.
            with suppress(OSError):
                (work / path.name).rename(path)
                caches = sorted(path.parent.glob("cache-*"), key=lambda p: -p.stat().st_mtime)
                for stale in caches[CACHES_PER_UPLOAD:]:
                    shutil.rmtree(stale)
            return replace(storage.load(path), name=name)
        # Without room for a cache, the table is still served.
        self.upload(upload_id)
        return replace(read_table(original, options, least_rows=1), name=name)

    def _home(self, upload_id: str) -> Path:
        if not UPLOAD_ID.fullmatch(upload_id):
            raise NotFoundError("unknown_data", data=upload_id[:80])
        return self.folder / "uploads" / upload_id

    @contextmanager
    def _workplace(self) -> Iterator[Path]:
        unfinished = self.folder / "unfinished"
        try:
            unfinished.mkdir(mode=0o700, parents=True, exist_ok=True)
            with tempfile.TemporaryDirectory(dir=unfinished, ignore_cleanup_errors=True) as work:
                yield Path(work)
        except OSError as error:
            if error.errno in (errno.ENOSPC, errno.EDQUOT, errno.EFBIG):
                raise _NoRoomError("disk_full") from error
            raise

    def _mark_format(self, work: Path) -> None:
        if not (self.folder / "FORMAT").exists():
            (work / "FORMAT").write_text(FORMAT + "\n", encoding="utf-8")
            _flush(work / "FORMAT")
            (work / "FORMAT").replace(self.folder / "FORMAT")

    def _sweep(self) -> None:
        """Removes what killed processes left. Recent work may be another process's."""
        for work in self.folder.glob("unfinished/*"):
            with suppress(OSError):
                touched = max(path.stat().st_mtime for path in [work, *work.rglob("*")])
                if time.time() - touched > ABANDONED_SECONDS:
                    shutil.rmtree(work)


@lru_cache(100_000)
def _record(home: str) -> Upload:
    """A record never changes, and every page lists its visitor's among them all."""
    return Upload(**json.loads(Path(home, "upload.json").read_bytes()))


def _digest(text: str) -> str:
    return hashlib.sha256(text.encode()).hexdigest()


def _shown(name: str) -> str:
    """The name is only ever a label: no path is made from it."""
    base = re.split(r"[/\\]", name)[-1]
    return "".join(filter(str.isprintable, base)).strip()[:LONGEST_NAME] or "data"


@cache
def _reader_version() -> str:
    """Changes with the reader's code, so that no cache outlives the rules that made it."""
    sources = sorted(Path(analytics.table.__file__).parent.rglob("*.py"))
    return _digest("".join(path.read_text(encoding="utf-8") for path in sources))


def _cache_name(options: Reading) -> str:
    return "cache-" + _digest(_reader_version() + options.query())[:20]


def _build_cache(original: Path, options: Reading, cache: Path, least_rows: int) -> None:
    cache.mkdir()
    storage.save(read_table(original, options, least_rows=least_rows, home=cache), cache)
    for file in cache.iterdir():
        _flush(file)


def _flush(path: Path) -> None:
    with path.open("r+b") as file:
        os.fsync(file.fileno())


def _size(folder: Path | str) -> int:
    total = 0
    with suppress(FileNotFoundError), os.scandir(folder) as entries:
        for entry in entries:
            with suppress(FileNotFoundError):
                total += _size(entry.path) if entry.is_dir() else entry.stat().st_size
    return total
