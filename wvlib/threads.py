"""Sharing work among threads. numpy, scipy and gzip let other threads run while they compute."""

from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from typing import TypeVar

from wvlib.errors import check_range

T = TypeVar("T")


def thread_count(threads: int | None) -> int:
    """The number asked for or, for None, the cores that this process may use, up to 4."""
    if threads is None:
        from joblib import cpu_count  # knows about containers' limits

        return min(4, cpu_count())
    check_range("threads", threads, 1, 256)
    return threads


def one_ahead(items: Iterator[T]) -> Iterator[T]:
    """The same items. Another thread prepares the next while the caller uses this one."""
    with ThreadPoolExecutor(1) as pool:
        upcoming = pool.submit(next, items, None)
        while (item := upcoming.result()) is not None:
            upcoming = pool.submit(next, items, None)
            yield item
