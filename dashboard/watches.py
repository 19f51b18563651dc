"""The work in flight for each browser tab, so that it can be followed and cancelled."""

import threading
from collections.abc import Hashable, Iterator
from contextlib import contextmanager

from analytics.progress import Watch, watched

_lock = threading.Lock()
_running: dict[str, list[tuple[int, Hashable, Watch]]] = {}


@contextmanager
def watching(tab: str, ticket: int, subject: Hashable) -> Iterator[Watch]:
    """Cancels the tab's earlier work on other subjects. Work on the same one is soon shared.

    Requests may arrive out of order, so it is `ticket` that says which is earlier.
    """
    mine = (ticket, subject, own := Watch())
    with _lock:
        for number, other, watch in _running.setdefault(tab, []):
            (watch if number <= ticket else own).cancelled |= other != subject
        _running[tab].append(mine)
    try:
        with watched(own):
            yield own
    finally:
        with _lock:
            _running[tab] = [job for job in _running[tab] if job is not mine]
            if not _running[tab]:
                del _running[tab]


def fraction_done(tab: str) -> float:
    with _lock:
        return max((w.fraction for *_, w in _running.get(tab, ()) if not w.cancelled), default=0)


def cancel(tab: str) -> None:
    with _lock:
        for *_, watch in _running.get(tab, ()):
            watch.cancelled = True
