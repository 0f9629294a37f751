"""How many threads to use."""

from wvlib.errors import check_range


def thread_count(threads: int | None) -> int:
    """The number asked for or, for None, the cores that this process may use, up to 4."""
    if threads is None:
        from joblib import cpu_count  # knows about containers' limits

        return min(4, cpu_count())
    check_range("threads", threads, 1, 256)
    return threads
