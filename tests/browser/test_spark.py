"""A published Spark table has the pages and the links of any other."""

import numpy as np

from analytics import analyse
from analytics.spark import published
from tests.spark.helpers import HELD, households, jobs_run, session


def test_a_published_table_is_explored_beside_the_examples(visitor, serve, tmp_path):
    spark, path = session(), tmp_path / "private-name.parquet"
    households().to_parquet(path)
    tables = {"homes": published(spark, "homes", str(path), HELD)}
    with serve(tmp_path / "data", published=tables) as visitor.base:
        visitor.open(visitor.base).choose("data", "homes")
        assert visitor.query == {"data": "homes"}
        assert "exact on all 1,200 rows" in visitor.text()
        assert "private-name" not in visitor.driver.page_source

        jobs = jobs_run(spark)
        visitor.choose("method", "pca").choose("scale", "centered").choose("var", "value")
        assert jobs_run(spark) == jobs
        local = analyse(path, method="pca", scale="centered", omit="value")
        drawn = visitor.points()
        assert len(drawn) == HELD
        expected = local.rows.coord[np.array(list(drawn)) - 1, :2]
        np.testing.assert_allclose(list(drawn.values()), expected, atol=1e-4)

        visitor.open(f"{visitor.base}?data={path}")
        assert not visitor.all("#plane .js-plotly-plot")
