"""The state of the Compare page and of the lessons."""

from typing import Literal

from pydantic import Field

from analytics.settings.base import Group


class Sides(Group):
    """What differs between the two analyses of the Compare page."""

    left: tuple[str, ...] = Field(
        (),
        max_length=500,
        description="Settings of the left plane alone, each as `key:value` (`scale:centered`). "
        "`key:` restores a default.",
    )
    right: tuple[str, ...] = Field(
        (), max_length=500, description="The same for the right plane, which is LDA by default."
    )
    lassoed: Literal["left", "right"] = Field("left", description="The plane that `lasso` is on.")
    morph: int = Field(
        0, ge=0, le=100, description="How far the left points have moved to the right plane, in %."
    )


class Lessons(Group):
    """The lesson on show, and its sliders."""

    lesson: int | None = Field(None, ge=1, le=11, description="The lesson; by default their list.")
    answer: bool = Field(False, description="Show the answer to the lesson's question.")
    angle: int = Field(70, ge=0, le=180, description="Lesson 1: the axis's angle, in degrees.")
    gap: float = Field(2.0, ge=0.5, le=4, description="Lesson 1: the distance between the classes.")
    points: int = Field(100, ge=20, le=2000, description="Lesson 2: the number of rows.")
    elongation: float = Field(1.0, ge=1, le=2, description="Lesson 2: length over width.")
    origin: float = Field(5.0, ge=0, le=8, description="Lesson 3: the distance to the origin.")
    unit: float = Field(1.0, ge=0.2, le=4, description="Lesson 3: what multiplies x2.")
    pair: int = Field(
        4, ge=1, le=45, description="Lesson 4: a pair of variables, ranked by their arrows' angle."
    )
    class_count: int = Field(3, ge=2, le=5, description="Lesson 5: the number of classes.")
    spacing: float = Field(2.5, ge=0.5, le=4, description="Lesson 5: how far apart they lie.")
    components: int = Field(4, ge=1, le=30, description="Lesson 6: what the prior PCA keeps.")
    ridge_power: float = Field(
        -1.5, ge=-5, le=2, description="Lesson 6: the ridge, as a power of ten."
    )
    sought: int = Field(1, ge=1, le=3, description="Lesson 7: the axis sought.")
    iteration: int = Field(2, ge=0, le=20, description="Lesson 7: the multiplications done.")
    pupils: int = Field(60, ge=20, le=400, description="Lesson 8: the size of the samples.")
    stage: int = Field(1, ge=1, le=5, description="Lesson 9: the step on show.")
    age_bins: int = Field(4, ge=2, le=8, description="Lesson 9: the number of age bins.")
    tastes: int = Field(3, ge=1, le=5, description="Lesson 10: the number of components.")
    viewer: int = Field(1, ge=1, le=9, description="Lesson 10: the row whose ratings are guessed.")
    turns: float = Field(1.5, ge=0, le=2, description="Lesson 11: how far the sheet is rolled.")
    neighbours: int = Field(8, ge=6, le=60, description="Lesson 11: Isomap's neighbours.")


class Teaching(Lessons, Sides):
    """The state of the Compare page and of the lessons."""
