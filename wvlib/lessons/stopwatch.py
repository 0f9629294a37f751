"""Timing a call, for lectures that compare costs."""

import timeit
from collections.abc import Callable
from typing import Any

from threadpoolctl import threadpool_limits


def seconds(function: Callable[..., object], *arguments: Any, repeats: int = 5) -> float:
    """The fastest of several calls on one core. Other programs can only make a call slower."""
    with threadpool_limits(1):
        return min(timeit.repeat(lambda: function(*arguments), number=1, repeat=repeats))
