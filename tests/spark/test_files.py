"""Files read through Spark, the command line, and coordinates written back."""

import json

import numpy as np
import pandas as pd
import pytest

from analytics import InputError, analyse
from analytics.spark import from_spark, read_path, write_coordinates
from analytics.table.reading import read_table
from dashboard.cli import main
from tests.spark.helpers import HELD, ROWS, assert_same, said


def kinds(table):
    return {column.name: column.kind for column in table.columns}


def test_a_french_csv_is_read_as_the_local_reader_reads_it(spark, frame, tmp_path):
    table = frame[["income", "rent", "heating", "tenure"]].astype({"rent": object})
    table.insert(0, "rang", np.arange(ROWS) + 1)
    table["code postal"] = [f"0{1 + i % 3}000" for i in range(ROWS)]
    table["day"] = pd.date_range("2020-01-01", periods=ROWS).strftime("%Y-%m-%d")
    table["rare"] = np.nan
    table.loc[[1150, 1151], "rare"] = [1.5, 2.5]
    table["heating"] = table["heating"].replace({"oil": 'cœur; "fioul"'})
    table.loc[1190, ["rent", "heating"]] = ["perdu", "GAS "]
    path = tmp_path / "ménages.csv"
    table.to_csv(path, sep=";", decimal=",", encoding="cp1252", index=False)

    remote, local = read_path(spark, str(path), held=HELD), read_table(path)
    assert kinds(remote) == kinds(local)
    ours = analyse(remote, method="famd")
    assert_same(ours, analyse(local, method="famd"))
    assert said(ours)["spark_strays"] == {"column": "rent", "count": 1}
    assert said(ours)["spellings_merged"]["level"] == "gas"


def test_types_that_spark_has(spark):
    frame = spark.range(40, numPartitions=2).selectExpr(
        "id + 9007199254740993 as key",
        "cast(id * id / 7 as decimal(10, 2)) as price",
        "if(id = 3, double('inf'), sin(id)) as wave",
        "id % 3 = 0 as flag",
        "date_add(date '2024-01-01', int(id)) as day",
        "array(id) as list",
        "null as nothing",
    )
    table = from_spark(frame)
    assert list(kinds(table).values()) == [
        *("identifier", "quantitative", "quantitative", "nominal", "date", "empty")
    ]
    assert table["key"].texts(slice(0, 2)) == ["9007199254740993", "9007199254740994"]
    assert said(table)["nested_columns"] == {"columns": ["list"]}
    assert said(table)["spark_strays"] == {"column": "wave", "count": 1}
    assert "spark_exact" not in said(analyse(table))


def test_a_table_too_wide_to_sum_at_once(spark, tmp_path):
    values = np.random.default_rng(2).normal(size=(30, 1001))
    values[3, 5] = np.nan
    frame = pd.DataFrame(values).add_prefix("v")
    frame.to_parquet(path := tmp_path / "wide.parquet")
    chosen = {"method": "pca", "var": list(frame)[:40]}
    assert_same(analyse(read_path(spark, str(path)), **chosen), analyse(frame, **chosen))


@pytest.mark.parametrize(("rows", "code"), [(0, "empty_frame"), (1, "too_few_rows")])
def test_too_few_rows(spark, rows, code):
    frame = spark.range(rows, numPartitions=1).selectExpr("id / 3 + 0.5 as a", "sin(id + 1) as b")
    with pytest.raises(InputError, match=code):
        analyse(frame)


def test_rows_in_one_partition_of_many_still_fill_the_sample(spark):
    frame = spark.range(9000, numPartitions=9).selectExpr("sin(id) as a", "cos(id * id) as b")
    table = from_spark(frame.where("spark_partition_id() = 4"), held=500)
    assert (len(table), table.size) == (500, 1000)


@pytest.mark.parametrize(
    ("content", "code"),
    [
        (None, "spark_no_path"),
        ("", "empty_file"),
        ("a,b\n" + "1,2\n3,5\n" * 900 + "7,8,9\n", "spark_ragged"),
        ("Sales by town\n\ntown,a,b\nLyon,1,2\nNice,3,5\nPau,4,4\n", "spark_not_plain"),
        ("town,a,b\n" + "Lyon,1,2\nPau,3,5\n" * 900 + "Total,3600,6300\n", "spark_not_plain"),
        ("town,a,b\n" + "Lyon,1,2\nPau,3,5\n" * 900 + ",3600,6300\n", "spark_not_plain"),
        ("town,a,b\nFrance,3600,4500\n" + "Lyon,1,\nPau,3,5\n" * 900, "spark_not_plain"),
    ],
    ids=["absent", "empty", "ragged", "titled", "totalled", "summed last", "summed first"],
)
def test_bad_files(spark, tmp_path, content, code):
    path = tmp_path / "table.csv"
    if content is not None:
        path.write_text(content)
    with pytest.raises(InputError, match=code):
        read_path(spark, str(path))


def test_the_files_of_a_folder_must_share_their_header(spark, tmp_path):
    (tmp_path / "1.csv").write_text('a, b, town\n1, 2, "Lyon, Rhône"\n,,\n3, 5, Pau\n', "utf-8")
    (tmp_path / "2.csv").write_text("a, b, town\n4, 4, Pau\n7, 1, Pau\n")
    table = read_path(spark, str(tmp_path))
    assert (table.size, table["town"].levels) == (4, ("Lyon, Rhône", "Pau"))
    (tmp_path / "3.csv").write_text("b, a, town\n4, 4, Pau\n")
    with pytest.raises(InputError, match="header does not conform"):
        read_path(spark, str(tmp_path))


def test_run_prints_the_local_result(spark, parquet, capsys):
    def run(*more):
        assert main(["run", str(parquet), "method=lda", "--json", *more]) == 0
        return json.loads(capsys.readouterr().out)

    ours, local = run("--spark", "local[2]"), run()
    assert ours["rows"]["labels"] == local["rows"]["labels"]
    for measure, values in local["rows"].items():
        if measure != "labels":
            np.testing.assert_allclose(ours["rows"][measure], values, atol=1e-9)
    assert ours["notices"] == local["notices"]


def test_the_coordinates_of_all_rows_are_written(remote, local, tmp_path):
    settings = {"method": "famd", "weight": "w", "k": 3, "flip": 2}
    ours, expected = analyse(remote, **settings), analyse(local, **settings)
    write_coordinates(ours, path := str(tmp_path / "rows.parquet"))
    written = pd.read_parquet(path).sort_values("row")
    assert list(written) == ["row", "name", "class", "supplementary", "axis_1", "axis_2", "axis_3"]
    for cloud, flag in ((expected.rows, False), (expected.sup_rows, True)):
        part = written[written["supplementary"] == flag]
        assert part["row"].tolist() == cloud.rows.numbers.tolist()
        assert part["name"].tolist() == cloud.labels
        np.testing.assert_allclose(part.filter(like="axis"), cloud.coord, atol=1e-9)

    with pytest.raises(InputError, match="spark_output_exists"):
        write_coordinates(ours, path)
    assert len(pd.read_parquet(path)) == ROWS
