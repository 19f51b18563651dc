"""The lessons' simulated tables. A name such as `lesson-parallel:2` holds all that shapes one."""

import inspect
from collections.abc import Callable
from typing import Any

import numpy as np

from analytics.arrays import Floats, Integers
from analytics.cache import cached
from analytics.settings import Settings
from analytics.settings.base import spell
from analytics.table import Column, Nominal, Quantity, Table

type Simulation = Callable[..., list[Column]]

PREFIX = "lesson-"
SCHOOLS, SCHOOL_SIZE = 120, 10
# By name: the function, whose arguments are keys of a link, and what Explore opens it on.
SIMULATIONS: dict[str, tuple[Simulation, dict[str, Any]]] = {}


def simulation(**presets: Any) -> Callable[[Simulation], Simulation]:
    def register(simulate: Simulation) -> Simulation:
        SIMULATIONS[PREFIX + simulate.__name__] = simulate, {"method": "pca", **presets}
        return simulate

    return register


def name_of(simulate: Simulation, *arguments: float) -> str:
    return ":".join([PREFIX + simulate.__name__, *map(spell, arguments)])


def lesson_table(name: str) -> Table | None:
    """`None` for any other name. Arguments have the bounds of the keys that they stand for."""
    family, *arguments = name.split(":")
    if family not in SIMULATIONS:
        return None
    keys = inspect.signature(SIMULATIONS[family][0]).parameters
    if len(arguments) > len(keys):
        return None
    settings = Settings.of(dict(zip(keys, arguments, strict=False)))
    return _simulated(family, *(getattr(settings, key) for key in keys))


@cached
def _simulated(family: str, *arguments: float) -> Table:
    simulate, presets = SIMULATIONS[family]
    return Table(tuple(simulate(*arguments)), name=family, presets=presets)


def direction(degrees: float) -> Floats:
    return np.array([np.cos(np.radians(degrees)), np.sin(np.radians(degrees))])


def _turned(points: Floats, degrees: float) -> Floats:
    return np.asarray(points @ np.array([direction(degrees), direction(degrees + 90)]))


def _variables(points: Floats) -> list[Column]:
    return [Quantity(f"x{j}", values.copy()) for j, values in enumerate(points.T, 1)]


def _classes(codes: Integers) -> Nominal:
    return Nominal.of("class", codes, "ABCDE"[: codes.max() + 1])


def _white(rng: np.random.Generator, n: int, m: int) -> Floats:
    """Noise whose means are exactly 0 and whose covariance is exactly the identity."""
    noise = rng.normal(size=(n, m))
    noise -= noise.mean(axis=0)
    return np.asarray(np.linalg.solve(np.linalg.cholesky(noise.T @ noise / n), noise.T).T)


@simulation()
def parallel(gap: float) -> list[Column]:
    rng, codes = np.random.default_rng(1), np.repeat([0, 1], 100)
    points = np.vstack([_white(rng, 100, 2), _white(rng, 100, 2)]) * [2.5, 0.4]
    points[:, 1] += gap * (codes - 0.5)
    return [*_variables(_turned(points, 30)), _classes(codes)]


@simulation()
def ball(points: int, elongation: float, seed: int) -> list[Column]:
    noise = np.random.default_rng(seed).normal(size=(points, 2))
    return _variables(_turned(noise * [elongation, 1], 30))


@simulation()
def shifted(origin: float, unit: float) -> list[Column]:
    correlated = _white(np.random.default_rng(3), 120, 2) @ np.array([[1, -0.6], [0, 0.8]])
    return _variables((correlated * [1.5, 1] + origin * direction(42)) * [1, unit])


@simulation(method="lda")
def classes(class_count: int, spacing: float) -> list[Column]:
    rng, codes = np.random.default_rng(5), np.repeat(np.arange(class_count), 50)
    centres = np.array([[-1, -0.5, 0], [1, 0.1, 0], [-0.2, 1, 0], [0.5, -1, 1.2], [1, 1.2, -0.8]])
    shape = np.array([[0.9, -0.35, 0.2], [0, 0.6, 0], [0, 0, 0.9]])
    noise = np.vstack([_white(rng, 50, 3) for _ in range(class_count)]) @ shape
    return [*_variables(spacing * centres[codes] + noise), _classes(codes)]


def redundant_rows(n: int, seed: int) -> list[Column]:
    """Thirty readings of four strong factors, and of a faint fifth that alone knows the class."""
    mixing = np.linalg.qr(np.random.default_rng(6).normal(size=(30, 30))).Q
    codes = np.arange(n) % 2
    factors = np.random.default_rng(seed).normal(size=(n, 30))
    factors[:, 4] += 4 * (codes - 0.5)
    deviations = np.r_[3.4, 2.9, 2.4, 2, 0.22, np.geomspace(0.07, 0.02, 25)]
    return [*_variables(factors * deviations @ mixing), _classes(codes)]


@simulation(method="lda")
def redundant() -> list[Column]:
    return redundant_rows(40, seed=1)


@simulation()
def ellipsoid() -> list[Column]:
    rng = np.random.default_rng(7)
    turn = np.linalg.qr(rng.normal(size=(3, 3))).Q
    return _variables(_white(rng, 150, 3) * np.sqrt([4, 2.2, 0.8]) @ turn)


@simulation(color="region")
def schools() -> list[Column]:
    """Six marks per pupil. Pupils of one region are alike, and those of one school more so."""
    rng, school = np.random.default_rng(8), np.repeat(np.arange(SCHOOLS), SCHOOL_SIZE)
    region, n = school * 4 // SCHOOLS, len(school)
    level = 0.75 * (region - 1.5) + 0.4 * rng.normal(size=SCHOOLS)[school]
    factors = np.column_stack([level, np.zeros(n)]) + rng.normal(size=(n, 2)) * [0.35, 0.55]
    loadings = [[1.9, 1.6, 1.4, 1.5, 1.3, 1.2], [1, 1.9, 0.7, -1.5, -2, -0.8]]
    noise = rng.normal(size=(n, 6)) * [0.8, 1.5, 1.8, 1.5, 1.6, 1.9]
    marks = np.clip(11 + factors @ loadings + noise, 0, 20).round(1)
    subjects = ("maths", "physics", "biology", "literature", "history", "languages")
    return [
        *(Quantity(name, values.copy()) for name, values in zip(subjects, marks.T, strict=True)),
        Nominal.of("region", region, "ABCD"),
        Nominal.of("school", school, [f"S{number + 1:03}" for number in range(SCHOOLS)]),
    ]


@simulation(method="mca")
def survey() -> list[Column]:
    """Bus and tram users are drawn from one profile. Free time is lowest in mid-life."""
    rng, n = np.random.default_rng(9), 600
    home = rng.choice(3, n)

    def answers(chances: Floats) -> Integers:
        return np.asarray((rng.random((n, 1)) > np.cumsum(chances, axis=1)).sum(axis=1))

    by_home = [[0.62, 0.16, 0.16, 0.06], [0.08, 0.36, 0.36, 0.2], [0.06, 0.04, 0.04, 0.86]]
    transport = answers(np.array(by_home)[home])
    owns = rng.random(n) < np.array([0.2, 0.4, 0.4, 0.95])[transport]
    age = rng.integers(18, 79, n)
    free_time = 2.2 + 4 * ((age - 48) / 30) ** 2 + rng.normal(0, 0.6, n)
    return [
        Nominal.of("home", home, ("centre", "suburb", "country")),
        Nominal.of("transport", transport, ("bike", "bus", "tram", "car")),
        Nominal.of("car_owner", owns, ("no", "yes")),
        Quantity("age", age.astype(float)),
        Quantity("free_time", free_time.clip(0).round(1)),
    ]


def true_ratings() -> Floats:
    """What 60 viewers would give 10 films, from 1 to 10: three genres, and one film of two."""
    rng = np.random.default_rng(10)
    genres = np.column_stack([np.repeat(np.eye(3), 3, axis=1), [0.55, 0, 0.55]])
    tastes = rng.uniform(0, 1, (60, 3)) ** 2 * 0.75
    tastes[np.arange(60), np.arange(60) // 2 % 3] = rng.uniform(0.8, 1, 60)
    ratings = (1 + 8 * tastes) @ (genres * rng.uniform(0.9, 1.05, 10))
    return np.asarray((ratings + rng.normal(0, 0.5, ratings.shape)).round().clip(1, 10))


@simulation(method="nmf")
def ratings() -> list[Column]:
    """Each viewer has missed three films, one of each genre."""
    seen = true_ratings()
    missed = np.random.default_rng(0).integers(0, 3, (len(seen), 3)) + np.array([0, 3, 6])
    np.put_along_axis(seen, missed, np.nan, axis=1)
    films = "first_kiss love_letters the_wedding the_chase the_heist the_duel"
    films += " in_orbit androids red_planet love_on_mars"
    return [Quantity(film, v.copy()) for film, v in zip(films.split(), seen.T, strict=True)]


def sheet() -> Floats:
    """The flat sheet: a shaken grid, so that no hole cuts the graph of neighbours."""
    grid = np.indices((50, 14)).reshape(2, -1).T
    return np.asarray((grid + np.random.default_rng(11).uniform(0.15, 0.85, grid.shape)) / 5)


@simulation(omit=["position"], color="position")
def roll(turns: float) -> list[Column]:
    along, across = sheet().T
    path = np.linspace(0, 10, 1001)
    # The heading turns ever more slowly along the sheet, which winds it into an even spiral.
    bend = np.sqrt(path + 1) - 1
    heading = 2 * np.pi * turns * (bend / bend[-1] - 1)
    x, z = (np.interp(along, path, np.cumsum(f(heading)) * path[1]) for f in (np.cos, np.sin))
    return [*_variables(np.column_stack([x, across, z])), Quantity("position", along.copy())]
