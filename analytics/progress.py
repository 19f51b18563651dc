"""Progress and cancellation of long work, without passing a handle through every call."""

from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from dataclasses import dataclass


class CancelledError(Exception):
    """Whoever asked for the work no longer wants it."""


@dataclass
class Watch:
    """Shared between the working thread and the one that shows or cancels the work."""

    fraction: float = 0.0
    cancelled: bool = False


_current: ContextVar[Watch | None] = ContextVar("watch", default=None)


@contextmanager
def watched(watch: Watch) -> Iterator[None]:
    token = _current.set(watch)
    try:
        yield
    finally:
        _current.reset(token)


def advance(done: float, total: float) -> None:
    """Report how far a loop has gone. Raises `CancelledError` if it should stop."""
    if (watch := _current.get()) is not None:
        if watch.cancelled:
            raise CancelledError
        watch.fraction = done / total
