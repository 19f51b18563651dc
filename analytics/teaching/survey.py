"""Lesson 9: from answers to the map of their modalities, and what merging and binning do."""

from dataclasses import dataclass

import numpy as np

from analytics.arrays import Floats
from analytics.indicators import indicator
from analytics.interpretation.alignment import (
    signs_towards,
)
from analytics.result import Result
from analytics.summary import features_of
from analytics.table.recoding import Recoded
from analytics.teaching import simulations
from analytics.teaching.study import Study, run, table_of

ALIKE = ("bus", "tram")
FIRST_ROWS = 8


@dataclass(frozen=True, eq=False)
class Map:
    result: Result
    # The question and the answer of each modality, and where it lies on the first plane.
    modalities: list[tuple[str, str]]
    points: Floats
    burt: Floats

    def profiles(self, question: str, other: str) -> Floats:
        """For each answer to `question`, the percentage of its people in each answer to `other`."""
        questions = np.array([name for name, _ in self.modalities])
        counts = self.burt[np.ix_(questions == question, questions == other)]
        return np.asarray(100 * counts / counts.sum(axis=1, keepdims=True))


@dataclass(frozen=True, eq=False)
class Survey(Study):
    # The first rows, as answers by question and as lines of the indicator table.
    answers: dict[str, list[str]]
    indicator: Floats
    before: Map
    # The same as `before`, unless the two alike modalities are merged.
    shown: Map


def _mapped(result: Result, like: Result) -> Map:
    """Its axes point the way of `like`'s."""
    cloud = result.clouds["modalities"]
    signs = signs_towards(result.rows.coord[:, :2], like.rows.coord[:, :2])
    modalities = list(zip(cloud.variables, cloud.levels, strict=True))
    points = cloud.measures["coord"][:, :2] * signs
    return Map(result, modalities, points, result.matrices["burt"].values.round())


def study(merged: bool) -> Survey:
    link = {"data": simulations.name_of(simulations.survey)}
    result = run(link)
    if merged:
        link["merge"] = ":".join(["transport", *ALIKE])
    first, questions = result.problem.rows.subset(slice(FIRST_ROWS)), result.problem.roles.nominals
    features = features_of(first, (), questions)
    # Each question ends with a column for blanks, and this survey has none.
    lines = np.delete(indicator(first, features).toarray(), features.starts[1:] - 1, axis=1)
    answers = {question: first.texts(question) for question in questions}
    return Survey(link, answers, lines, _mapped(result, result), _mapped(run(link), result))


@dataclass(frozen=True, eq=False)
class Binning(Study):
    # Age, then free time.
    points: Floats
    correlation: float
    slope: float
    cuts: tuple[float, ...]
    means: Floats
    eta2: float


def binning(age_bins: int) -> Binning:
    link = {"data": simulations.name_of(simulations.survey)}
    age, free_time = (table_of(link).quantity(name).values for name in ("age", "free_time"))
    rule = f"age:quantiles:{age_bins}"
    # The only axis of a PCA of free time is free time, so what is said of one holds for the other.
    alone = {"method": "pca", "var": "free_time", "sup": "age", "scale": "centered"}
    as_number, as_bins = run(link, **alone), run(link, **alone, bin=rule)
    r = float(as_number.clouds["sup_variables"].measures["cor"][0, 0])
    bins = as_bins.table["age"]
    assert isinstance(bins, Recoded) and bins.recoder.bins
    return Binning(
        {**link, "var": ["age", "free_time"], "bin": [rule, "free_time:quantiles:3"]},
        np.column_stack([age, free_time]),
        r,
        float(r * free_time.std() / age.std()),
        bins.recoder.bins.cuts,
        free_time.mean() + as_bins.clouds["sup_modalities"].measures["coord"][:, 0],
        float(as_bins.clouds["sup_links"].measures["eta2"][0, 0]),
    )
