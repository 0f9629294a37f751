import io
import json
from collections import Counter

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from hypothesis.extra import numpy as arrays
from scipy import sparse

from autograder.checks import same
from autograder.sandbox import wire

keys = st.none() | st.booleans() | st.integers() | st.text() | st.tuples(st.text(), st.integers())
numeric = arrays.arrays(
    st.sampled_from(["f4", "f8", "i2", "?", "U3"]), arrays.array_shapes(min_dims=0, min_side=0)
)
values = st.recursive(
    keys | st.floats() | st.binary() | numeric,
    lambda inner: st.lists(inner) | st.tuples(inner, inner) | st.dictionaries(keys, inner),
    max_leaves=8,
)


def there_and_back(value):
    return wire.decode(json.loads(json.dumps(wire.encode(value))))


@given(values)
def test_plain_data_round_trips(value):
    assert repr(there_and_back(value)) == repr(value)


@pytest.mark.parametrize(
    "value",
    [
        np.float32(1.5),
        Counter("aab"),
        {1, 2},
        sparse.csr_array([[0, 2]]),
        sparse.lil_matrix([[3.0]]),
    ],
    ids=repr,
)
def test_types_are_kept(value):
    assert type(there_and_back(value)) is type(value)
    assert same(there_and_back(value), value)


def test_code_and_endless_data_do_not_travel():
    circle = []
    circle.append(circle)
    for value in (
        print,
        object(),
        circle,
        iter(int, 1),
        sparse.coo_array((10**6, 10**6)),
        np.ones((10**9, 0)),
    ):
        with pytest.raises(wire.NotPlainDataError):
            there_and_back(value)
    with pytest.raises(ValueError, match="not encoded"):
        wire.decode(["ndarray", "O", [1], "AAAAAAAAAAA="])
    with pytest.raises(EOFError):
        wire.receive(io.BytesIO(b"\xff\xff\xff\xff{}"))


@pytest.mark.parametrize(
    ("got", "want", "verdict"),
    [
        ((1, 2.0), np.array([1, 2]), True),
        (np.float32(1 / 3), 1 / 3, True),
        ([[1, 2]], np.array([1, 2]), False),
        (0, np.zeros(3), False),
        (np.nan, 0.0, False),
        ("1", 1, False),
        ({"a": 1, "b": 0}, {"a": 1}, False),
    ],
)
def test_same_ignores_containers_but_not_shapes(got, want, verdict):
    assert same(got, want) is verdict
