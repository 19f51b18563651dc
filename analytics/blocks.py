"""Work on blocks of rows, spread over the cores. NumPy releases the interpreter's lock."""

import os
import threading
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, contextmanager
from functools import cache

from threadpoolctl import ThreadpoolController

from analytics.progress import advance

CORES = os.process_cpu_count() or 1
_pool = ThreadPoolExecutor(CORES, thread_name_prefix="blocks")
_controller = cache(ThreadpoolController)
_lock = threading.Lock()
_limit = ExitStack()
_users = 0


@contextmanager
def one_blas_thread() -> Iterator[None]:
    """BLAS's own threads would fight ours. Its setting is process-wide, hence the count."""
    global _users
    with _lock:
        if not _users:
            _limit.enter_context(_controller().limit(limits=1, user_api="blas"))
        _users += 1
    try:
        yield
    finally:
        with _lock:
            _users -= 1
            if not _users:
                _limit.close()


def ahead[A, T](
    work: Callable[[A], T], items: Iterable[A], depth: int = min(CORES, 8)
) -> Iterator[T]:
    """`work` on each item, in order, at most `depth` items ahead of the consumer.

    Memory stays bounded and other callers get their turn. `work` must not itself wait for the pool.
    """
    return _pool.map(work, items, buffersize=depth)


def map_blocks[T](work: Callable[[slice], T], length: int, size: int) -> Iterator[T]:
    """`work` on each block of `range(length)`, in order, so that sums come out the same.

    `work` must not itself map over several blocks.
    """
    if length <= size:
        yield work(slice(0, length))
        return

    def blocks() -> Iterator[slice]:
        for start in range(0, length, size):
            advance(start, length)
            yield slice(start, min(start + size, length))

    with one_blas_thread():
        yield from ahead(work, blocks(), 2 * CORES)
