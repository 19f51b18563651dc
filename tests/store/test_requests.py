"""The upload routes and the guards, through the test client: no socket is opened."""

import re
from pathlib import Path

import pytest

from analytics.limits import LIMITS, Limits, variable_of
from analytics.settings.preparation import Preparation
from analytics.settings.reading import Reading
from dashboard.server import create_app

CSV = b"x,y\n1,1\n2,3\n3,2\n4,4\n"
DOCS = Path(__file__).parents[2] / "docs"


def test_upload_share_and_delete(client):
    sent = client.post("/datasets?name=../../p.csv", data=CSV)
    upload = sent.json["id"]
    assert sent.status_code == 201
    assert re.fullmatch("[0-9a-f]{32}", upload)
    assert "HttpOnly" in sent.headers["Set-Cookie"]
    assert client.application.config["STORE"].upload(upload).name == "p.csv"

    holder = client.application.test_client()
    assert holder.get(f"/result.json?data={upload}").json["eigenvalues"] == pytest.approx(
        [1.8, 0.2]
    )
    assert holder.delete(f"/datasets/{upload}").status_code == 403
    assert client.delete(f"/datasets/{upload}").status_code == 204
    assert holder.get(f"/result.json?data={upload}").status_code == 404


def test_a_form_content_type_is_still_the_file(client):
    sent = client.post("/datasets", data=CSV, content_type="application/x-www-form-urlencoded")
    assert sent.status_code == 201


def test_a_refusal_is_worded_and_can_be_answered(client):
    ragged = CSV + b"5,5,5\n"
    refused = client.post("/datasets", data=ragged, headers={"Accept-Language": "fr-CA,en;q=0.5"})
    assert (refused.status_code, refused.json["error"][:10]) == (400, "La ligne 6")
    assert client.post("/datasets?lang=en", data=ragged).json["error"].startswith("Line 6")
    changes = refused.json["remedies"][0]["changes"]
    assert client.post("/datasets", query_string=changes, data=ragged).status_code == 201


def test_one_row_is_enough_to_project(client):
    assert client.post("/datasets", data=b"x,y\n1,2\n").status_code == 400
    assert client.post("/datasets?for=new", data=b"x,y\n1,2\n").status_code == 201


@pytest.mark.parametrize(
    ("route", "limit"), [("/datasets", "file_mb"), ("/_dash-update-component", "request_mb")]
)
def test_too_large(route, limit, client, monkeypatch):
    monkeypatch.setattr(LIMITS, limit, 1)
    refused = client.post(route, data=b"1,2\n" * 300_000)
    assert refused.status_code == 413
    assert variable_of(limit) in refused.json["error"]


def test_a_link_names_no_path(client, tmp_path):
    (tmp_path / "private.csv").write_bytes(CSV)
    for data in (tmp_path / "private.csv", "../private.csv", (tmp_path / "private.csv").as_uri()):
        assert client.get("/result.json", query_string={"data": str(data)}).status_code == 404


@pytest.mark.parametrize(
    ("listening", "allowed", "host", "status"),
    [
        ("127.0.0.1", [], "localhost:8050", 200),
        ("127.0.0.1", [], "[::1]:8050", 200),
        ("127.0.0.1", [], "other.example", 403),
        ("127.0.0.1", [], "localhost.other.example", 403),
        ("127.0.0.1", ["Stats.example"], "stats.example:443", 200),
        ("0.0.0.0", [], "teacher.example", 200),
        ("0.0.0.0", ["stats.example"], "other.example", 403),
    ],
)
def test_host(listening, allowed, host, status, tmp_path):
    client = create_app(tmp_path, listening, allowed_hosts=allowed).server.test_client()
    assert client.get("/healthz", headers={"Host": host}).status_code == status


@pytest.mark.parametrize(
    ("headers", "status"),
    [
        ({"Sec-Fetch-Site": "same-origin", "Origin": "null"}, 201),
        ({"Origin": "http://localhost"}, 201),
        ({"Sec-Fetch-Site": "cross-site"}, 403),
        ({"Sec-Fetch-Site": "same-site"}, 403),
        ({"Origin": "http://other.example"}, 403),
        ({"Origin": "http://localhost:3000"}, 403),
        ({"Origin": "null"}, 403),
    ],
)
def test_writes_from_other_sites(headers, status, client):
    assert client.post("/datasets", data=CSV, headers=headers).status_code == status


@pytest.mark.parametrize("route", ["/", "/result.json", "/result.json?k=0"])
def test_headers(route, client):
    headers = client.get(route).headers
    assert headers["Referrer-Policy"] == "no-referrer"
    policy = dict(part.split(" ", 1) for part in headers["Content-Security-Policy"].split("; "))
    assert policy["default-src"] == "'self'"
    assert "unsafe-inline" not in policy["script-src"]


def test_a_fault_shows_no_traceback(client, monkeypatch):
    def fault(*_):
        raise RuntimeError("private detail")

    monkeypatch.setattr("dashboard.store.Store.add", fault)
    answer = client.post("/datasets", data=CSV)
    assert answer.status_code == 500
    assert "private detail" not in answer.text


def test_limits_and_options_are_documented():
    serving, files = ((DOCS / name).read_text("utf-8") for name in ("serving.md", "files.md"))
    assert [name for name in Limits.model_fields if variable_of(name) not in serving] == []
    keys = [*Reading.model_fields, *Preparation.model_fields]
    assert [key for key in keys if f"| `{key}` |" not in files] == []
