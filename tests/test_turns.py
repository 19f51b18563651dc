import threading
import time
from concurrent.futures import ThreadPoolExecutor

from dashboard import turns


def test_short_jobs_go_one_at_a_time(monkeypatch):
    monkeypatch.setattr(turns, "LONGEST_TURN", 60)
    events = []

    def job(_):
        with turns.in_turn():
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
        with turns.in_turn():
            served.set()

    with turns.in_turn():
        threading.Thread(target=job).start()
        assert served.wait(30)
