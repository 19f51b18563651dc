import itertools

import pytest

from analytics.messages import InputError
from analytics.settings.reading import Reading
from analytics.table import Quantity
from analytics.table.reading import read_table
from dashboard.locales import LANGUAGES, Translator


def worded(message):
    """Every notice and error that a test meets must have its words, in both languages."""
    for t in map(Translator, LANGUAGES):
        assert t.message(message)
        assert all(t(f"remedy.{remedy.code}") for remedy in message.remedies)


@pytest.fixture
def read(tmp_path):
    """Reads text, in which " / " separates lines, or bytes."""
    numbers = itertools.count()

    def read(content, **options):
        if isinstance(content, str):
            content = (content.replace(" / ", "\n") + "\n").encode()
        path = tmp_path / f"file{next(numbers)}"
        path.write_bytes(content)
        table = read_table(path, Reading.of(options))
        for notice in table.notices:
            worded(notice)
        return table

    return read


@pytest.fixture
def refusal(read):
    def refusal(content, **options):
        with pytest.raises(InputError) as caught:
            read(content, **options)
        worded(caught.value)
        return caught.value

    return refusal


@pytest.fixture
def cells():
    """A table as plain lists, with None for blanks."""

    def cells(table):
        return {
            column.name: [None if v != v else v for v in column.values.tolist()]
            if isinstance(column, Quantity)
            else [text or None for text in column.texts(slice(None))]
            for column in table.columns
        }

    return cells


@pytest.fixture
def notices():
    return lambda table: {notice.code: notice for notice in table.notices}


@pytest.fixture
def small_blocks(monkeypatch):
    """Makes a file of a few hundred lines behave as a large one."""
    monkeypatch.setattr("analytics.table.reading.text.BLOCK", 700)
    monkeypatch.setattr("analytics.table.reading.text.BLOCK_PER_COLUMN", 1)
    monkeypatch.setattr("analytics.table.reading.IN_MEMORY", 2000)
