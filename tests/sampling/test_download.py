import io

import pandas as pd
import pytest

from analytics import analyse

DESIGN = {"sample": "stratified", "strata": "sex", "n": 30, "allocation": "equal", "seed": 4}


def test_the_file_holds_the_rows_analysed_and_their_weights(client):
    response = client.get("/sample.csv", query_string={"data": "penguins", **DESIGN})
    frame, sample = (
        pd.read_csv(io.BytesIO(response.data)),
        analyse("penguins", **DESIGN).problem.sample,
    )
    assert frame["source_row"].tolist() == sample.rows.numbers.tolist()
    assert frame["body_mass_g"].tolist() == pytest.approx(
        sample.rows.values("body_mass_g"), nan_ok=True
    )
    assert frame["design_weight"].sum() == pytest.approx(344)


def test_an_impossible_size_is_refused_with_its_range(client):
    response = client.get("/sample.csv?data=iris&sample=simple&n=151")
    assert response.status_code == 400
    assert "from 2 to 150" in response.json["error"]
