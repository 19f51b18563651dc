import numpy as np
import pandas as pd
import pytest

from tests.exports.texts import hostile_file


@pytest.fixture
def upload(client):
    def send(path, **options):
        query = {"name": path.name, **options}
        return client.post("/datasets", query_string=query, data=path.read_bytes()).json["id"]

    return send


@pytest.fixture
def survey(tmp_path):
    """Counts, modalities, weights and blanks: every method has something to analyse."""
    random = np.random.default_rng(3)
    kind = random.integers(3, size=60)
    counts = random.poisson(np.array([[9, 3, 5, 2], [2, 8, 4, 4], [4, 4, 9, 7]])[kind]) + 1.0
    frame = pd.DataFrame(counts, columns=list("abcd"))
    frame.insert(0, "who", [f"person {i}" for i in range(60)])
    frame["kind"] = np.array(["oak", "elm", "ash"])[kind]
    frame["soil"] = random.choice(["clay", "sand", "loam"], 60)
    frame["w"] = random.uniform(0.5, 2, 60).round(2)
    frame.loc[[7, 20], "b"] = np.nan
    frame.to_csv(path := tmp_path / "survey.csv", index=False)
    return path


@pytest.fixture
def hostile(tmp_path):
    return hostile_file(tmp_path)
