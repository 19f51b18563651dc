"""Writes housing.csv, a simulated survey: `python -m analytics.examples.simulate_housing`.

Older students have been away longer and more often share a home. Whom they live with decides the
type of home, and that its size, its distance from campus and its rent.
"""

import csv
from pathlib import Path
from typing import Any

import numpy as np

STUDENTS = 400
SEED = 7
COMPANY = ("alone", "host family", "flatmates", "partner")
HOMES = ("hall of residence", "rented room", "studio", "flat", "house")
YEARS = ("under 1 year", "1–2 years", "3–4 years", "5 years or more")
DISTANCES = ("on campus", "under 2 km", "2–5 km", "over 5 km")
AREAS = ("under 15 m²", "15–29 m²", "30–59 m²", "60 m² or more")

COMPANY_BY_YEARS = [[58, 24, 16, 2], [42, 12, 38, 8], [26, 4, 44, 26], [20, 2, 22, 56]]
HOME_BY_COMPANY = [[44, 6, 42, 8, 0], [0, 84, 10, 0, 6], [8, 3, 2, 52, 35], [2, 0, 22, 66, 10]]
DISTANCE_BY_HOME = [
    [76, 20, 4, 0],
    [0, 22, 42, 36],
    [6, 62, 26, 6],
    [2, 36, 48, 14],
    [0, 6, 28, 66],
]
AREA_BY_HOME = [[78, 22, 0, 0], [62, 36, 2, 0], [8, 78, 14, 0], [0, 8, 68, 24], [0, 0, 14, 86]]
RENT_BY_HOME = np.array([260, 330, 520, 450, 390])


def survey() -> dict[str, Any]:
    random = np.random.Generator(np.random.PCG64(SEED))

    def drawn(percentages: Any, given: Any) -> Any:
        bounds = np.cumsum(percentages, axis=1)[given]
        return (100 * random.random((STUDENTS, 1)) >= bounds).sum(axis=1)

    years = drawn([[29, 31, 23, 17]], np.zeros(STUDENTS, int))
    company = drawn(COMPANY_BY_YEARS, years)
    home = drawn(HOME_BY_COMPANY, company)
    distance, area = drawn(DISTANCE_BY_HOME, home), drawn(AREA_BY_HOME, home)
    age = 17.5 + np.array([0, 1.5, 3.5, 6])[years] + random.gamma(1.5, 0.9 + 0.3 * years)
    rent = RENT_BY_HOME[home] * random.lognormal(0.04 * (area - distance), 0.12)
    return {
        "lives_with": np.take(COMPANY, company),
        "home": np.take(HOMES, home),
        "years_away": np.take(YEARS, years),
        "distance": np.take(DISTANCES, distance),
        "floor_area": np.take(AREAS, area),
        "age": age.round().astype(int),
        "rent": 5 * (rent / 5).round().astype(int),
    }


if __name__ == "__main__":
    columns = survey()
    with Path(__file__).with_name("housing.csv").open("w", encoding="utf-8", newline="") as file:
        lines = [list(columns), *zip(*columns.values(), strict=True)]
        csv.writer(file, lineterminator="\n").writerows(lines)
