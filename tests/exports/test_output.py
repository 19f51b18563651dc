import pandas as pd
import pytest

from analytics import analyse
from dashboard.cli import main
from dashboard.exports.files import EXPORTS

KEYS = ["method=pca", "weight=w", "clusters=3", "lang=fr"]


@pytest.mark.parametrize("name", EXPORTS)
def test_the_command_writes_what_the_server_sends(client, upload, survey, name, monkeypatch):
    monkeypatch.chdir(survey.parent)
    assert main(["run", str(survey), *KEYS, "--output", f"mine-{name}"]) == 0
    served = client.get(f"/{name}?data={upload(survey)}&{'&'.join(KEYS)}").data
    assert (survey.parent / f"mine-{name}").read_bytes() == served


def test_a_table_is_chosen_by_name(tmp_path):
    paths = [tmp_path / name for name in ("iris-eigenvalues.csv", "variables.csv", "other.csv")]
    assert main(["run", "iris", *(f"--output={path}" for path in paths)]) == 0
    eigenvalues, variables, reduced = map(pd.read_csv, paths)
    assert list(eigenvalues["Eigenvalue"]) == pytest.approx(analyse("iris").eigenvalues)
    assert (len(variables), len(reduced)) == (4, 150)


def test_a_file_elsewhere_gives_only_its_name(survey, tmp_path_factory, monkeypatch):
    monkeypatch.chdir(folder := tmp_path_factory.mktemp("elsewhere"))
    assert main(["run", str(survey), "-o", "script.py"]) == 0
    assert '"survey.csv"' in (folder / "script.py").read_text(encoding="utf-8")


@pytest.mark.parametrize(
    ("name", "keys", "said"),
    [
        ("survey.csv", [], "being analysed"),
        ("kept.docx", [], ".xlsx (workbook)"),
        ("kept.html", ["var=nothing"], "nothing"),
        ("modalities.csv", ["method=pca"], "eigenvalues, variables"),
    ],
)
def test_a_refusal_spoils_no_file(survey, capsys, name, keys, said):
    path = survey.with_name(name)
    path.write_bytes(before := survey.read_bytes())
    assert main(["run", str(survey), *keys, "-o", str(path)]) == 2
    assert said in capsys.readouterr().err
    assert path.read_bytes() == before
    assert set(survey.parent.iterdir()) == {survey, path}


def test_a_missing_folder_is_named(tmp_path, capsys):
    assert main(["run", "iris", "-o", str(tmp_path / "none" / "a.csv")]) == 2
    assert "Could not write" in capsys.readouterr().err
