import pytest

from analytics import analyse
from analytics.progress import CancelledError, Watch, advance, stage, watched
from analytics.selection import CRITERIA
from analytics.selection.candidates import Candidates


def test_work_within_a_stage_fills_its_part_of_the_bar():
    with watched(watch := Watch()):
        with stage(1, 4), stage(1, 2):
            advance(1, 2)
            assert watch.fraction == 1 / 4 + 1 / 8 + 1 / 16
        advance(3, 4)
    assert watch.fraction == 3 / 4


def test_work_within_a_stage_can_be_cancelled():
    with watched(watch := Watch()), stage(0, 2):
        watch.cancelled = True
        with pytest.raises(CancelledError):
            advance(0, 1)


@pytest.mark.parametrize("criterion", ["forward", "mrmr", "l1"])
def test_a_search_for_variables_can_be_cancelled(criterion):
    problem = analyse("iris").problem
    data = Candidates.of(problem.rows, problem.roles.active, "species")
    with watched(Watch(cancelled=True)), pytest.raises(CancelledError):
        CRITERIA[criterion](data, 2, 0)
