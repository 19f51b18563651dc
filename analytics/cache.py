"""One cache for every step, bounded in bytes. Identical calls in flight share one computation.

Arguments are the key: settings compare by value; tables, rows and results by identity.
"""

import functools
import threading
from collections.abc import Callable, Iterator, Mapping
from contextlib import AbstractContextManager, contextmanager
from contextvars import ContextVar
from typing import Any

import cachetools
import cachetools.keys
import numpy as np

from analytics.limits import LIMITS

# Stands for an entry's key and small objects, so that the number of entries is bounded too.
ENTRY_OVERHEAD = 500_000
# These attributes refer to what an earlier step made, and that step's entry pays for.
BORROWED = frozenset({"table", "source", "settings"})


def weigh(value: Any, seen: set[int]) -> int:
    """Bytes of private memory that `value` holds. Memory-mapped arrays are free."""
    if id(value) in seen or isinstance(value, type) or callable(value):
        return 0
    seen.add(id(value))
    if isinstance(value, np.ndarray):
        if isinstance(value.base, np.ndarray):
            return weigh(value.base, seen)
        return value.nbytes if value.base is None or value.flags.writeable else 0
    if isinstance(value, str | bytes):
        return len(value)
    if isinstance(value, Mapping):
        return sum(weigh(item, seen) for item in list(value.values()))
    if isinstance(value, tuple | list):
        return sum(weigh(item, seen) for item in value)
    fields = list(getattr(value, "__dict__", {}).items())
    return sum(weigh(item, seen) for name, item in fields if name not in BORROWED)


def _cost(value: Any, arguments: Any) -> int:
    """An entry pays for what it adds to its arguments. Those are walked only if it matters."""
    if (size := weigh(value, set())) > ENTRY_OVERHEAD:
        weigh(arguments, shared := set[int]())
        size = weigh(value, shared)
    return ENTRY_OVERHEAD + size


_entries: cachetools.LRUCache[Any, tuple[Any, int]] = cachetools.LRUCache(
    LIMITS.cache_mb * 2**20, getsizeof=lambda entry: entry[1]
)
_condition = threading.Condition()
_mode = ContextVar("mode", default="remember")


class NotCachedError(Exception):
    """Within `only_cached`, a step would have had to run."""


def cached[**P, T](step: Callable[P, T]) -> Callable[P, T]:
    key: Callable[..., Any] = functools.partial(cachetools.keys.hashkey, step)

    @cachetools.cached(_entries, key=key, condition=_condition)
    def entry(*args: P.args, **kwargs: P.kwargs) -> tuple[T, int]:
        value = step(*args, **kwargs)
        return value, _cost(value, (args, kwargs))

    @functools.wraps(step)
    def call(*args: P.args, **kwargs: P.kwargs) -> T:
        if (mode := _mode.get()) == "recall" and key(*args, **kwargs) not in _entries:
            raise NotCachedError
        return step(*args, **kwargs) if mode == "bypass" else entry(*args, **kwargs)[0]

    return call


@contextmanager
def _in_mode(mode: str) -> Iterator[None]:
    token = _mode.set(mode)
    try:
        yield
    finally:
        _mode.reset(token)


def uncached() -> AbstractContextManager[None]:
    """For work that will not be asked again (folds, resamples), so that it evicts nothing."""
    return _in_mode("bypass")


def only_cached() -> AbstractContextManager[None]:
    """For asking whether something is ready, without waiting for it."""
    return _in_mode("recall")


def clear() -> None:
    with _condition:
        _entries.clear()
