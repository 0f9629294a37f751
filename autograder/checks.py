"""What test cells are written with. They behave alike in a student's kernel and in the grader.

A hint is the only part of a hidden test that a student ever sees, so put no values in one.
"""

import copy
import hashlib
from collections.abc import Callable, Iterator, Mapping, Sequence, Set
from numbers import Number
from typing import Any

import numpy as np
from scipy import sparse

course_seed = "public"  # the grader puts the course's secret here while hidden tests run


class Mistake(AssertionError):
    """A failed check. The `hint` goes into feedback; the details only where the test is visible."""

    def __init__(self, hint: str, details: str = "") -> None:
        super().__init__(f"{hint}\n{details}".strip())
        self.hint = hint


def random_source(name: str) -> np.random.Generator:
    """Random numbers for hidden inputs: the same within a course, different in every other."""
    digest = hashlib.sha256(f"{course_seed}/{name}".encode()).digest()
    return np.random.default_rng(int.from_bytes(digest))


def plain(value: Any) -> Any:
    """Arrays, sparse matrices, tuples and generators as lists; numpy numbers as Python's."""
    if sparse.issparse(value):
        value = value.toarray()
    if hasattr(value, "__array__"):
        value = np.asarray(value).tolist()
    if isinstance(value, Mapping):
        return {key: plain(item) for key, item in value.items()}
    if isinstance(value, Sequence | Iterator) and not isinstance(value, str | bytes):
        return [plain(item) for item in value]
    return value


def same(got: Any, want: Any, tolerance: float = 1e-5) -> bool:
    """Equal in shape and, within a tolerance, in value, whatever the kinds of container."""
    return _same(plain(got), plain(want), tolerance)


def _same(got: Any, want: Any, tolerance: float) -> bool:
    if isinstance(want, list):
        fits = isinstance(got, list) and len(got) == len(want)
        return fits and all(_same(g, w, tolerance) for g, w in zip(got, want, strict=True))
    if isinstance(want, dict):
        fits = isinstance(got, dict) and got.keys() == want.keys()
        return fits and all(_same(got[key], want[key], tolerance) for key in want)
    if isinstance(want, Set):
        return isinstance(got, Set) and got == want
    if isinstance(want, int | float) and isinstance(got, Number):
        if not np.isfinite(float(want)):
            return str(got) == str(want)
        return bool(abs(got - want) <= tolerance * max(1, abs(want)))  # type: ignore[operator]
    return type(got) is type(want) and bool(got == want)


def _shape(value: Any) -> tuple[int, ...]:
    return (len(value), *(_shape(value[0]) if value else ())) if isinstance(value, list) else ()


def _shown(value: Any) -> str:
    def rounded(item: Any) -> Any:
        if isinstance(item, list):
            return [*map(rounded, item)]
        return float(f"{item:.7g}") if isinstance(item, float) else item

    text = repr(rounded(value))
    return text if len(text) <= 400 else f"{text[:400]}..."


def expect(
    got: Any,
    want: Any,
    hint: str,
    mistakes: Mapping[str, Any] | None = None,
    *,
    tolerance: float = 1e-5,
) -> None:
    """Require `same(got, want)`.

    `mistakes` maps a hint to the value that a known mistake gives. If `got` is one of those, its
    hint is used in place of the general one.

    >>> expect([1, 2], (1.0, 3.0), "Wrong sums.", {"You left out the last.": [1, 2]})
    Traceback (most recent call last):
    autograder.checks.Mistake: You left out the last.
    ...
    """
    is_array = isinstance(want, np.ndarray) or sparse.issparse(want)
    got, want = plain(got), plain(want)
    if _same(got, want, tolerance):
        return
    known = [name for name, value in (mistakes or {}).items() if same(got, value, tolerance)]
    details = f"Expected: {_shown(want)}\nGot:      {_shown(got)}"
    if known:
        hint = known[0]
    elif got is None:
        hint = "Your function returned None. Is a return statement missing?"
    elif is_array and _shape(got) != _shape(want):
        hint = f"The result has the wrong shape. {hint}"
        details = f"Expected shape {_shape(want)}, got {_shape(got)}.\n{details}"
    raise Mistake(hint, details)


def require(condition: Any, hint: str) -> None:
    """`assert`, with a hint that feedback may show."""
    if not condition:
        raise Mistake(hint)


def untouched(function: Callable[..., Any], *args: Any, **kwargs: Any) -> Any:
    """Call the function on copies of the arguments, and require that it leaves them unchanged."""
    copies = copy.deepcopy((args, kwargs))
    result = function(*copies[0], **copies[1])
    require(
        same(copies, (args, kwargs), 0),
        "Your function changed one of its arguments. Work on a copy, and avoid += or /= on one.",
    )
    return result
