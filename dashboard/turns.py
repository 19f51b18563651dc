"""Pages are made a few at a time, and their slow parts when the server is idle. All requests share
one interpreter: thirty that fight for it take far longer than thirty in a line."""

import itertools
import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager
from functools import partial

from analytics.progress import CancelledError, Watch

# In seconds. A request that lasts longer goes on beside the next ones.
LONGEST_TURN = 0.3
# While one page is in NumPy, another can use the interpreter.
TOGETHER = 3

_changed = threading.Condition()
_tickets = itertools.count()
# Each request is whether it is patient, then its ticket. Those served have their turn's end.
_waiting: set[tuple[bool, int]] = set()
_served: dict[tuple[bool, int], float] = {}


def _wait_for(request: tuple[bool, int], watch: Watch) -> None:
    while not watch.cancelled:
        ends = sorted((end for other, end in _served.items() if other < request), reverse=True)
        beside = 0 if request[0] else TOGETHER - 1
        if request != min(_waiting):
            _changed.wait()
        elif (left := max(ends[beside:], default=0) - time.monotonic()) > 0:
            _changed.wait(left)
        else:
            return
    raise CancelledError


def _give_way(end: float) -> None:
    """Past its turn, a long job slows down while figures are in the line."""
    if time.monotonic() > end:
        with _changed:
            _changed.wait_for(lambda: all(patient for patient, _ in _waiting), LONGEST_TURN)


@contextmanager
def turn(patient: bool, watch: Watch) -> Iterator[None]:
    with _changed:
        _waiting.add(request := (patient, next(_tickets)))
        try:
            _wait_for(request, watch)
        finally:
            _waiting.remove(request)
            _changed.notify_all()
        _served[request] = time.monotonic() + LONGEST_TURN
        watch.give_way = partial(_give_way, _served[request])
    try:
        yield
    finally:
        with _changed:
            del _served[request]
            _changed.notify_all()
