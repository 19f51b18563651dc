import threading
import time
from concurrent.futures import ThreadPoolExecutor

import pytest

from analytics.progress import CancelledError, Watch, advance
from dashboard import turns
from dashboard.watches import watching


def test_short_jobs_go_one_at_a_time(monkeypatch):
    monkeypatch.setattr(turns, "LONGEST_TURN", 60)
    events = []

    def job(_):
        with turns.turn(True, Watch()):
            events.append("start")
            time.sleep(0.002)
            events.append("end")

    with ThreadPoolExecutor(8) as pool:
        list(pool.map(job, range(8)))
    assert events == ["start", "end"] * 8


def test_a_long_job_does_not_keep_the_next_one_waiting(monkeypatch):
    monkeypatch.setattr(turns, "LONGEST_TURN", 0.01)
    served = threading.Event()

    def job():
        with turns.turn(True, Watch()):
            served.set()

    with turns.turn(True, Watch()):
        threading.Thread(target=job).start()
        assert served.wait(30)


def test_figures_do_not_wait_for_slow_parts(monkeypatch):
    monkeypatch.setattr(turns, "LONGEST_TURN", 60)
    served = []

    def job(patient):
        with turns.turn(patient, Watch()):
            served.append(patient)

    with ThreadPoolExecutor(2) as pool, turns.turn(True, Watch()):
        pool.submit(job, True)
        pool.submit(job, False).result(30)
        assert served == [False]
    assert served == [False, True]


def test_a_cancelled_request_leaves_the_line():
    with pytest.raises(CancelledError), turns.turn(False, Watch(cancelled=True)):
        pass
    assert not turns._waiting


@pytest.mark.parametrize(("first", "second"), [(1, 2), (2, 1)])
def test_a_tab_loses_its_older_request_whichever_arrives_first(first, second):
    def is_cancelled():
        try:
            advance(0, 1)
        except CancelledError:
            return True
        return False

    with watching("tab", first, "PCA"):
        with watching("tab", second, "LDA"):
            assert is_cancelled() == (second < first)
        assert is_cancelled() == (first < second)
