"""Sampling designs."""

from dataclasses import dataclass

from analytics.arrays import Floats
from analytics.messages import InputError, Notice
from analytics.rows import Rows
from analytics.settings.sampling import Sampling


@dataclass(frozen=True, eq=False)
class Sample:
    # The rows drawn, weighted as the analysis should weigh them.
    rows: Rows
    # The design weights: how many rows of the population each one stands for.
    weights: Floats
    notices: tuple[Notice, ...] = ()


def draw(population: Rows, options: Sampling) -> Sample:
    raise InputError("setting_invalid", key="sample", value=options.sample)
