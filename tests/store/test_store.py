import errno
import io
import os
import subprocess
import sys

import numpy as np
import pytest

from analytics import cache
from analytics.limits import LIMITS
from analytics.messages import InputError, LimitError, NotFoundError
from analytics.settings.reading import Reading
from analytics.table.reading import read_table
from dashboard.store import CACHES_PER_UPLOAD, Store

CSV = b"Title\n\nname;x;y;zone;none\nAda;1,5;1.000;a;\nBob;2;;A;\nCy;oops;3;b;\nDi;4;9;;\n"


@pytest.fixture
def store(tmp_path):
    return Store(tmp_path / "data")


def add(store, content=CSV, owner="ada", **options):
    return store.add(io.BytesIO(content), "t.csv", owner, Reading(**options)).id


def files(store):
    return {path: path.read_bytes() for path in store.folder.rglob("*") if path.is_file()}


def described(table):
    columns = [(c.name, c.kind, c.texts(slice(None))) for c in table.columns]
    notices = [(repr(n), n.setting, list(map(vars, n.remedies))) for n in table.notices]
    return columns, notices, table.reading


@pytest.mark.parametrize("kept_in_memory", [0, 10**6])
def test_another_process_maps_the_same_table(kept_in_memory, store, monkeypatch):
    monkeypatch.setattr("analytics.table.reading.KEPT_IN_MEMORY", kept_in_memory)
    upload = add(store)
    original = store.folder / "uploads" / upload / "original"
    table = Store(store.folder).table(upload, Reading())
    assert (table.name, original.read_bytes()) == ("t.csv", CSV)
    assert described(table) == described(read_table(original))
    values = table["x"].values
    assert (values.dtype, values.flags.c_contiguous, cache.weigh(values, set())) == (
        np.float64,
        True,
        0,
    )


def test_a_table_of_numbers_alone(store, monkeypatch):
    monkeypatch.setattr("analytics.table.reading.KEPT_IN_MEMORY", 0)
    assert store.table(add(store, b"x,y\n1,5\n3,2\n"), Reading())["y"].values.tolist() == [5, 2]


def test_a_file_read_twice_is_kept_once(store, monkeypatch):
    monkeypatch.setattr("analytics.table.reading.KEPT_IN_MEMORY", 0)
    upload = add(store, b"x,y\n1,5\n3,2\n7,4\n2,9\n13,20\n")
    assert store.table(upload, Reading())["y"].values.tolist() == [5, 2, 4, 9]
    assert len(list(store.folder.rglob("*.float64"))) == 1


def test_caches_are_few_and_can_be_rebuilt(store):
    upload = add(store)
    for marker in "abcde":
        store.table(upload, Reading(na=[marker]))
    assert len(list(store.folder.glob("uploads/*/cache-*"))) == CACHES_PER_UPLOAD
    cache.clear()
    for path in store.folder.rglob("*.arrow"):
        path.write_bytes(b"damaged")
    assert len(store.table(upload, Reading(na=["e"]))) == 4


def test_options_sent_with_the_file_are_its_defaults(store):
    upload = add(store, b"a,b\n1,2\n3,4,5\n6,7\n8,1\n", ragged="skip")
    assert store.table(upload, Reading(na=["7"]))["b"].texts(slice(None)) == ["2", "", "1"]


def test_only_the_owner_lists_and_deletes(store):
    mine, theirs = add(store), add(store, owner="bob")
    other_worker = Store(store.folder)
    other_worker.table(mine, Reading())
    assert [upload.id for upload in store.uploads_of("ada")] == [mine]
    assert not store.delete(theirs, "ada")
    assert store.delete(mine, "ada")
    with pytest.raises(NotFoundError):
        other_worker.table(mine, Reading())
    assert all(mine not in str(path) for path in files(store))
    assert len(store.table(theirs, Reading())) == 4


@pytest.mark.parametrize("name", ["../FORMAT", "/etc/hostname", "", "0" * 32, "a\0b"])
def test_an_id_is_never_a_path(name, store):
    add(store)
    with pytest.raises(NotFoundError):
        store.table(name, Reading())


def test_a_refused_file_leaves_nothing(store, monkeypatch):
    add(store)
    before = files(store)
    with pytest.raises(InputError):
        add(store, b"a,b\n")
    monkeypatch.setattr(LIMITS, "store_mb", 1)
    with pytest.raises(LimitError, match="limit_store_mb"):
        add(store, b"a,b\n" + b"1,2\n" * 300_000)
    assert files(store) == before


def test_full_disk(store, monkeypatch):
    upload = add(store)
    before = files(store)

    def no_room(_):
        raise OSError(errno.ENOSPC, "No space left on device")

    monkeypatch.setattr(os, "fsync", no_room)
    with pytest.raises(LimitError, match="disk_full"):
        add(store)
    assert len(store.table(upload, Reading(header_rows=2))) == 3
    assert files(store) == before


KILLED = """
import os, pathlib, sys
from dashboard.store import Store
class Body:
    chunks = iter([b"a,b\\n" + b"1,2\\n" * 10_000])
    def read(self, size):
        return next(self.chunks, None) or os._exit(9)
Store(pathlib.Path(sys.argv[1])).add(Body(), "late.csv", "ada")
"""


def test_kill_during_an_upload(store, monkeypatch):
    upload = add(store)
    before = files(store)
    assert subprocess.run([sys.executable, "-c", KILLED, store.folder]).returncode == 9
    assert [found.id for found in Store(store.folder).uploads_of("ada")] == [upload]
    assert files(store) != before
    monkeypatch.setattr("dashboard.store.ABANDONED_SECONDS", -1)
    assert files(Store(store.folder)) == before


def test_a_folder_of_another_format_is_left_alone(store):
    add(store)
    (store.folder / "FORMAT").write_text("2\n")
    with pytest.raises(InputError, match="store_format"):
        Store(store.folder)
