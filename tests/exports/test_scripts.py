import ast
import io
import re
import runpy
import subprocess
import sys

import numpy as np
import pandas as pd
import pytest

from analytics.methods import METHODS
from tests.exports.texts import CODE_COLUMN, COLUMN

LINKS = {
    "pca": "weight=w&sup=soil&sup_row=2&exclude=person 9&scale=centered&flip=2&missing=iterative",
    "lda": "class=kind&omit=w&ridge=0.25&filter=a:min:3",
    "mca": "var=kind&var=soil&var=a&table=burt&x=6&sample=stratified&strata=kind&n=45&seed=4",
    "ca": "var=a&var=b&var=c&sup=d&missing=mean",
    "famd": "omit=w&log=a&sup_row=soil=sand&k=3",
    "nmf": "omit=w&k=2&alpha=0.1&l1_ratio=0.5&seed=7",
}


def run(script, folder, monkeypatch):
    (path := folder / "script.py").write_bytes(script)
    monkeypatch.chdir(folder)
    return runpy.run_path(str(path))


def assert_same(found, served):
    np.testing.assert_allclose(found["result"].eigenvalues, served["eigenvalues"], rtol=1e-9)
    coord = found["rows"].drop(columns="cluster", errors="ignore")
    np.testing.assert_allclose(coord, served["rows"]["coord"], atol=1e-9)
    assert list(coord.index) == served["rows"]["labels"]


@pytest.mark.parametrize("method", METHODS)
def test_the_script_gives_the_same_numbers(client, upload, survey, method, monkeypatch):
    secret = upload(survey)
    query = f"data={secret}&method={method}&{LINKS.get(method, '')}&clusters=2&lang=fr"
    script = client.get(f"/script.py?{query}")
    found = run(script.data, survey.parent, monkeypatch)
    assert_same(found, client.get(f"/result.json?{query}").json)
    reduced = pd.read_csv(io.BytesIO(client.get(f"/reduced.csv?{query}").data), sep=";")
    assert list(found["rows"]["cluster"]) == list(reduced.iloc[: len(found["rows"]), -1])
    assert secret not in script.text
    assert str(survey.parent) not in script.text


def test_the_script_runs_alone(client, tmp_path, pytestconfig):
    (script := tmp_path / "script.py").write_bytes(client.get("/script.py?data=iris").data)
    command = [sys.executable, "-c", f"import runpy; runpy.run_path({str(script)!r})"]
    done = subprocess.run(command, cwd=pytestconfig.rootpath, capture_output=True, check=True)
    assert b"2.9184" in done.stdout  # the first eigenvalue of Fisher's iris


@pytest.mark.parametrize("data", ["penguins", "lesson-parallel:2"])
def test_a_shipped_table_needs_no_file(client, tmp_path, monkeypatch, data):
    found = run(client.get(f"/script.py?data={data}").data, tmp_path, monkeypatch)
    assert_same(found, client.get(f"/result.json?data={data}").json)


def test_the_script_reads_the_file_as_it_was_sent(client, upload, survey, monkeypatch):
    query = f"data={upload(survey, na='4')}&method=pca"
    found = run(client.get(f"/script.py?{query}").data, survey.parent, monkeypatch)
    assert_same(found, client.get(f"/result.json?{query}").json)
    assert found["result"].table["a"].missing


def test_names_are_never_code(client, upload, hostile, monkeypatch, capsys):
    query = {"data": upload(hostile), "var": [COLUMN, CODE_COLUMN, "=cmd"], "exclude": 'a;b,"c"'}
    script = client.get("/script.py", query_string=query).data
    assert CODE_COLUMN in [n.value for n in ast.walk(ast.parse(script)) if type(n) is ast.Constant]
    found = run(script, hostile.parent, monkeypatch)
    assert_same(found, client.get("/result.json", query_string=query).json)
    assert "RAN" not in capsys.readouterr().out.splitlines()
    assert "RAN" not in client.get("/script.R", query_string=query).text


def test_r_gets_a_modality_as_an_escaped_string(client, upload, survey):
    level = 'é"); stop("x\\'
    pd.read_csv(survey).replace("sand", level).to_csv(survey, index=False)
    query = {"data": upload(survey), "method": "mca", "passive": f"soil={level}"}
    script = client.get("/script.R", query_string=query).text
    literal = re.search(r'%in% c\("([^"]*)"\)\)', script)[1]
    assert re.sub(r"\\U\{(\w+)\}", lambda m: chr(int(m[1], 16)), literal) == f"soil={level}"


def test_r_is_given_what_was_analysed(client, upload, survey):
    """A weighted PCA of the file, on the columns and rows that the script names."""
    query = (
        f"data={upload(survey)}&method=pca&weight=w&sup=soil&sup=d&sup_row=1-2&exclude=9&lang=fr"
    )
    script = client.get(f"/script.R?{query}").text
    for part in ("quanti.sup = 4", "quali.sup = 5", "ind.sup = 58:59", "w <- X[1:57, ncol(X)]"):
        assert part in script
    assert '"survey-for-R.csv"' in script
    data = client.get(f"/for-R.csv?{query}")
    assert data.headers["Content-Disposition"].endswith("=survey-for-R.csv")
    frame = pd.read_csv(io.BytesIO(data.data))
    assert list(frame) == ["name", "a", "b", "c", "d", "soil", "weight"]
    assert list(frame["name"][57:]) == ["person 0", "person 1"]
    covariance = np.cov(frame.iloc[:57, 1:4].T, aweights=frame["weight"][:57])
    correlation = covariance / np.sqrt(np.outer(*[np.diag(covariance)] * 2))
    stated = ast.literal_eval(re.search(r"c(\([\d., ]+\)), tolerance", script)[1])
    np.testing.assert_allclose(stated, np.linalg.eigvalsh(correlation)[::-1], rtol=1e-8)


@pytest.mark.parametrize(
    ("keys", "call"),
    [
        ("method=lda&class=kind", "MASS::lda("),
        ("method=lda&class=kind&weight=w", "rowsum(w, group)"),
        ("method=pca&scale=none", "svd.triplet("),
        ("method=mca&table=burt", 'method = "Burt"'),
        ("method=ca&var=kind&var=soil", "FactoMineR::CA("),
        ("method=famd", "FactoMineR::FAMD("),
    ],
)
def test_r_takes_the_matching_function(client, upload, survey, keys, call):
    assert call in client.get(f"/script.R?data={upload(survey)}&{keys}").text


def test_r_has_no_nmf(client):
    answer = client.get("/script.R?data=films")
    assert answer.status_code == 400
    assert "no NMF" in answer.json["error"]
