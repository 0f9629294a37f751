import numpy as np
import pytest

from wvlib import Corpus
from wvlib.lessons.objective import PASSAGE, minimise, split_counts
from wvlib.losses import softmax


def test_enough_dimensions_reproduce_the_shares_of_the_counts():
    counts = np.array([[6.0, 3, 1], [1, 1, 2]])
    inputs, outputs = minimise(counts, 2)
    expected = np.array([[0.6, 0.3, 0.1], [0.25, 0.25, 0.5]])
    assert softmax(inputs @ outputs.T) == pytest.approx(expected, abs=1e-3)


def test_a_word_that_never_occurs_gets_a_finite_vector():
    assert all(np.isfinite(m).all() for m in minimise(np.array([[2.0, 0], [0, 0]]), 2))


def test_the_parts_share_no_text_and_no_window_joins_two_passages():
    corpus = Corpus.from_sequences([[word for word in "abcd" for _ in range(PASSAGE)]])
    train, test = split_counts(corpus, 10_000, window=1)
    pairs = 2 * (PASSAGE - 1)
    assert train.tolist() == np.diag([pairs, 0, pairs, 0]).tolist()
    assert test.tolist() == np.diag([0, pairs, 0, pairs]).tolist()
