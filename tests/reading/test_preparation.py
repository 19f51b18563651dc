import numpy as np
import pandas as pd
import pytest

from analytics.messages import InputError
from analytics.rows import Rows
from analytics.settings.preparation import Preparation
from analytics.table import numbers
from analytics.table.frames import from_frame
from analytics.table.overview import correlations, distributions
from analytics.table.preparation import kept_rows, prepare
from dashboard.locales import Translator

TEXT = (
    "who,zone,x,code,mass,when / a,north,1,01,12 kg,2023-12-31 / b,south,10,02,7 kg,2024-01-15 / "
    "c,,,02,heavy,2024-02-01 / d,a:b,0,10,9.5 kg, / e,north,100,01,8 kg,2024-01-01"
)


@pytest.fixture
def table(read):
    return read(TEXT)


def test_changes_of_kind(table, cells, notices):
    kinds = ["code:quantitative", "mass:quantitative", "x:nominal", "zone:identifier"]
    changed = prepare(table, Preparation(kind=kinds))
    assert cells(changed)["code"] == [1, 2, 2, 10, 1]
    assert cells(changed)["mass"] == [12, 7, None, 9.5, 8]
    assert changed["x"].levels == ("0", "1", "10", "100")
    assert cells(changed)["zone"] == cells(table)["zone"]
    assert list(notices(changed)) == ["words_blanked"]
    assert table["code"].kind == "nominal"


def test_logarithm_of_zero_has_a_remedy(table):
    with pytest.raises(InputError) as caught:
        prepare(table, Preparation(log=["x"]))
    changed = prepare(table, Preparation.of(caught.value.remedies[0].changes))
    np.testing.assert_allclose(changed["x"].values, np.log([2, 11, np.nan, 1, 101]))
    assert table["x"].values[1] == 10


@pytest.mark.parametrize(
    ("filters", "kept"),
    [
        (["x:min:10"], "be"),
        (["x:above:0", "x:below:100"], "ab"),
        (["x:max:1,5"], "ad"),
        (["x:known"], "abde"),
        (["x:any"], "abcde"),
        (["x:not:0:1"], "bce"),
        (["x:is:1:1"], "a"),
        (["x:is:(missing)"], "c"),
        (['zone:is:south:"a:b"'], "bd"),
        (["zone:not:north"], "bcd"),
        (["zone:is:(missing)"], "c"),
        (["who:not:a", "code:max:2"], "bce"),
        (["when:min:2024", "when:max:2024-01"], "be"),
    ],
)
def test_filters(filters, kept, table):
    mask = kept_rows(table, Preparation(filter=filters))
    assert "".join(table["who"].texts(np.flatnonzero(mask))) == kept


@pytest.mark.parametrize(
    ("options", "code"),
    [
        ({"kind": "x"}, "bad_kind"),
        ({"kind": "nope:nominal"}, "unknown_column"),
        ({"kind": "zone:quantitative"}, "no_numbers"),
        ({"log": "zone"}, "not_quantitative"),
        ({"filter": "x:near:1"}, "bad_filter"),
        ({"filter": "x:min:ten"}, "filter_number"),
        ({"filter": "zone:is:east"}, "filter_level"),
        ({"filter": "zone:min:1"}, "not_quantitative"),
        ({"filter": "when:min:01/02/2024"}, "filter_dates"),
    ],
)
def test_refusals(options, code, table):
    with pytest.raises(InputError) as caught:
        settings = Preparation.of(options)
        kept_rows(prepare(table, settings), settings)
    assert caught.value.code == code
    assert Translator("fr").message(caught.value)


@pytest.mark.parametrize("gaps", [0, 0.2])
def test_overview_agrees_with_pandas(gaps):
    random = np.random.default_rng(1)
    x = random.normal(size=(300, 4)) @ random.normal(size=(4, 4)) + [1e9, 0, 0, 0]
    x[random.random(x.shape) < gaps] = np.nan
    frame = pd.DataFrame(x, columns=list("abcd")).assign(flat=0.1)
    mask = random.random(300) < 0.8
    rows, names = Rows.of(from_frame(frame), mask), tuple(frame)
    np.testing.assert_allclose(correlations(rows, names), frame[mask].corr(), atol=1e-6)
    found = distributions(rows, names)[1]
    known = frame["b"][mask].dropna()
    assert found.counts.tolist() == np.histogram(known, len(found.counts))[0].tolist()
    assert found.mean == pytest.approx(known.mean())


def test_a_link_that_repeats_itself_costs_no_more(table, monkeypatch):
    calls = []
    for owner, name in ((np, "log1p"), (numbers, "parse")):
        real = getattr(owner, name)
        monkeypatch.setattr(owner, name, lambda x, real=real: calls.append(real) or real(x))
    prepare(table, Preparation(log1p=["x"] * 1000))
    mask = kept_rows(table, Preparation(filter=["x:is:" + ":".join(map(str, range(5, 1000)))]))
    assert mask.tolist() == [False, True, False, False, True]
    assert len(calls) == 2
