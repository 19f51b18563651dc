import json

import pytest
from bs4 import BeautifulSoup

from analytics.methods import METHODS
from dashboard.exports.files import EXPORTS
from tests.exports.texts import COLUMN, TEXTS


def report(client, query):
    answer = client.get(f"/report.html?{query}")
    assert answer.status_code == 200
    return BeautifulSoup(answer.text, "html.parser"), answer.text


def titles(page):
    return [title.text for title in page.select("h2")]


@pytest.mark.parametrize("method", METHODS)
def test_a_report_stands_alone(client, upload, survey, method):
    secret, other = upload(survey), upload(survey)
    page, text = report(client, f"data={secret}&method={method}&k=2&new={other}&clusters=2&row=4")
    assert {"Reading", "Method and preparation", "Clusters", "New rows"} <= set(titles(page))
    assert not page.select("main :is(.error:not(noscript *), a, button, input), [src]")
    figures = json.loads(page.select_one("#figures").text)["figures"]
    assert len(figures) == len(page.select(".dash-graph")) >= 3
    assert secret not in text
    assert other not in text
    assert str(survey.parent) not in text


def test_a_deleted_upload_is_not_named(client):
    page, text = report(client, f"data=iris&new={'ab' * 16}")
    assert page.select(".part .error")
    assert "ab" * 16 not in text


def test_the_preparation_is_told(client):
    keys = "exclude=Man&sup_row=Cow&log=body_wt&sample=simple&n=61&seed=12&flip=1&lang=fr"
    page, _ = report(client, f"data=mammals&{keys}")
    told = {name.text: name.find_next("dd").text for name in page.select(".preparation dt")}
    assert told["Lignes exclues"] == "Man"
    assert told["Logarithme"] == "body_wt"
    assert told["Axes inversés"] == "Axe 1"
    assert "12" in told["Échantillon"]
    assert "Cow" in told.values()
    assert page.html["lang"] == "fr"


def test_users_text_is_no_markup(client, upload, hostile):
    page, _ = report(client, f"data={upload(hostile)}&clusters=2")
    assert {COLUMN, *TEXTS} <= {cell.text for cell in page.select("td")}
    assert page.h1.text == hostile.name
    assert len(page.select("script")) == 4
    assert not page.select("a, img, r")


@pytest.mark.parametrize("name", EXPORTS)
def test_bad_settings_get_a_message(client, name):
    answer = client.get(f"/{name}?data=iris&var=petals")
    assert answer.status_code == 400
    assert "petals" in answer.json["error"]


def test_a_large_matrix_comes_only_when_on_screen(client):
    def matrices(keys):
        page, _ = report(client, f"data=texture&method=lda&{keys}")
        part = next(p for p in page.select(".part") if p.h2.text == "Covariances")
        return [table["aria-label"] for table in part.select("table")], part.text

    tables, text = matrices("")
    assert tables == []
    assert "Too large for a report: “Total, S”" in text
    assert matrices("tab=covariances&view=within")[0] == ["Within classes, D"]
