"""Progress and cancellation of long work, without passing a handle through every call."""

from collections.abc import Callable, Iterator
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
    # Called at each step, which it may hold up in favour of more pressing work.
    give_way: Callable[[], None] = lambda: None


_current: ContextVar[Watch | None] = ContextVar("watch", default=None)
# The part of the bar that the work in hand fills: where it starts, and its length.
_span = ContextVar("span", default=(0.0, 1.0))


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
        watch.give_way()
        start, length = _span.get()
        watch.fraction = start + length * done / total


@contextmanager
def stage(done: float, total: float) -> Iterator[None]:
    """A turn of a loop whose body reports progress too, and so fills that turn's part only."""
    advance(done, total)
    start, length = _span.get()
    token = _span.set((start + length * done / total, length / total))
    try:
        yield
    finally:
        _span.reset(token)
