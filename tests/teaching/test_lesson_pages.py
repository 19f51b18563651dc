"""Every lesson at both ends of every slider, without a browser."""

import pytest
from plotly.io.json import to_json_plotly

from analytics.settings import Settings
from analytics.settings.teaching import Lessons
from dashboard.locales import LANGUAGES, Translator
from dashboard.pages.lessons.layout import lessons
from dashboard.registry import discover
from dashboard.view import View

ENDS = [
    (int(field.description.split()[1].rstrip(":")), key, end)
    for key, field in Lessons.model_fields.items()
    if field.description.startswith("Lesson ")
    for end in (field.metadata[0].ge, field.metadata[1].le)
]


@pytest.mark.parametrize(("lesson", "key", "end"), ENDS)
def test_a_slider_shapes_its_lesson_up_to_its_bounds(lesson, key, end):
    discover()
    opening = Settings(lesson=lesson, answer=True, stage=5 if key == "age_bins" else 3)
    for lang in LANGUAGES:
        moved, unmoved = (
            to_json_plotly(lessons(View(asked, Translator(lang))).main)
            for asked in (opening.changed({key: end}), opening)
        )
        assert (moved == unmoved) == (getattr(opening, key) == end)
