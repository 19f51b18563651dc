"""What follows a page's figures is computed for one visitor at a time. All requests share one
interpreter, and thirty such jobs at once would hold up everyone's next figure."""

import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager

# In seconds. A longer job goes on beside the next ones.
LONGEST_TURN = 0.5

_free = threading.Condition()
_taken_until = 0.0


@contextmanager
def in_turn() -> Iterator[None]:
    global _taken_until
    with _free:
        while (left := _taken_until - time.monotonic()) > 0:
            _free.wait(left)
        _taken_until = mine = time.monotonic() + LONGEST_TURN
    try:
        yield
    finally:
        with _free:
            if _taken_until == mine:
                _taken_until = 0.0
                _free.notify()
