import pytest

from analytics.messages import InputError
from analytics.pipeline import result_of
from analytics.settings import Settings
from analytics.teaching import lesson_table
from analytics.teaching.simulations import SIMULATIONS
from dashboard.locales import Translator
from dashboard.wording import table_title


@pytest.mark.parametrize("name", SIMULATIONS)
def test_every_table_opens_with_a_title_that_says_it_is_simulated(name):
    table = lesson_table(name)
    assert result_of(table, Settings()).n == len(table)
    assert "simulated" in table_title(table, Translator("en"))


def test_the_name_shapes_the_table():
    assert len(lesson_table("lesson-ball:250:1:3")) == 250
    assert lesson_table("lesson-parallel:2.0") is lesson_table("lesson-parallel:2")
    assert lesson_table("lesson-parallel:3") is not lesson_table("lesson-parallel:2")


@pytest.mark.parametrize("name", ["iris", "", "lesson-", "lesson-parallel:1:2"])
def test_other_names_are_not_lessons(name):
    assert lesson_table(name) is None


@pytest.mark.parametrize("name", ["lesson-ball:1000000000", "lesson-roll:nan", "lesson-classes:x"])
def test_arguments_are_bounded(name):
    with pytest.raises(InputError):
        lesson_table(name)
