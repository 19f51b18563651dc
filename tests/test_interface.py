"""The command line and the routes, which scripts rely on."""

import io
import json

import pytest

from analytics.examples import example_path
from analytics.settings import Settings
from dashboard.cli import main


def test_the_command_line_and_the_route_give_the_same_json(client, capfd):
    assert main(["run", "penguins", "method=lda", "class=sex", "--json", "--head", "3"]) == 0
    printed = json.loads(capfd.readouterr().out)
    assert printed == client.get("/result.json?data=penguins&method=lda&class=sex&head=3").json
    assert (printed["n"], len(printed["rows"]["coord"])) == (333, 3)


def test_run_prints_tables_in_either_language(capfd):
    main(["run", str(example_path("iris")), "lang=fr"])
    printed = capfd.readouterr().out
    assert "Valeurs propres" in printed
    assert "72,96" in printed


@pytest.mark.parametrize("encoding", ["ascii", "cp1252"])
def test_run_prints_utf8_whatever_the_locale(monkeypatch, capfd, encoding):
    main(["run", "iris", "lang=fr"])
    expected = capfd.readouterr().out
    with io.TextIOWrapper(io.BytesIO(), encoding, write_through=True) as redirected:
        monkeypatch.setattr("sys.stdout", redirected)
        assert main(["run", "iris", "lang=fr"]) == 0
        assert redirected.buffer.getvalue().decode().splitlines() == expected.splitlines()


@pytest.mark.parametrize(
    ("arguments", "said"),
    [
        (["run", "nowhere.csv"], "nowhere.csv"),
        (["run", "iris", "k"], "key=value"),
        (["run", "iris", "scale=big"], "normed, centered, none"),
        (["inspect", "iris", "shape=round"], "shape"),
    ],
)
def test_bad_input_exits_with_2_and_one_message(capfd, arguments, said):
    assert main(arguments) == 2
    printed = capfd.readouterr()
    assert (printed.out, printed.err.count("\n")) == ("", 1)
    assert said in printed.err


@pytest.mark.parametrize(
    ("query", "status"),
    [("k=0", 400), ("head=-1", 400), ("data=" + "f" * 32, 404), ("data=pyproject.toml", 404)],
)
def test_a_bad_request_gets_an_error(client, query, status):
    response = client.get(f"/result.json?{query}")
    assert response.status_code == status
    assert response.json["error"]


def test_health(client):
    assert client.get("/healthz").status_code == 200


def test_a_link_is_readable_leaves_defaults_out_and_round_trips():
    settings = Settings.of({"data": "iris", "scale": "normed", "var": ["a&b", "é =1"], "k": 3})
    assert settings.query() == "data=iris&var=a%26b&var=%C3%A9+%3D1&k=3"
    assert Settings.from_query(settings.query()) == settings
