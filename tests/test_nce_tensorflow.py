"""Our NCE against numbers recorded from tensorflow-cpu 2.22.1, which the tests do not need.

The loss is `tf.reduce_mean(tf.nn.nce_loss(WEIGHTS, BIASES, LABELS[:, None], INPUTS, 3, 6,
sampled_values=(SAMPLED, EXPECTED[LABELS, None], EXPECTED[SAMPLED])))` in float64, and the gradients
are `tf.GradientTape`'s. Expected counts are from `tf.random.log_uniform_candidate_sampler`.
"""

import numpy as np
import pytest
from numpy.testing import assert_allclose

from wvlib.losses import logistic_loss, nce_offsets
from wvlib.sampling import log_uniform_distribution

INPUTS = np.array([[1, -0.5, 0.3], [-0.2, 0.9, 0.6], [0.7, 0.4, -1.1]])
WEIGHTS = np.array(
    [
        [0.5, -1, 0.2],
        [1.5, 0.3, -0.7],
        [-0.4, 0.8, 1.1],
        [0.9, -0.6, -1.2],
        [-1.3, 0.1, 0.4],
        [0.2, 0.7, -0.5],
    ]
)
BIASES = np.array([0.1, -0.3, 0.6, 0, -0.8, 0.4])
LABELS = np.array([1, 4, 1])  # word 1 is the label twice
SAMPLED = np.array([0, 4, 2])  # word 4 is a label and noise too: an accidental hit

# TensorFlow's numbers. Its sampler works in float32.
EXPECTED = np.array([1.06862164, 0.62510359, 0.44351801, 0.34401929, 0.28108424, 0.23765333])
EXAMPLE_LOSSES = [3.2767828307, 4.9394739152, 1.8769994593]
MEAN_LOSS = 3.3644187350
D_INPUTS = [
    [-0.2153694884, -0.0684022978, 0.4058775573],
    [-0.2863498751, 0.1685019454, 0.4317333011],
    [-0.1858525767, 0.0016252138, 0.3003260333],
]
D_WEIGHTS = [
    [0.3326175231, 0.0240385272, -0.0268209713],
    [-0.0960716607, 0.0209997552, 0.0184015131],
    [0.3075764206, 0.2387250546, 0.0557692407],
    [0, 0, 0],
    [0.1441284765, 0.132615422, 0.01835925],
    [0, 0, 0],
]
D_BIASES = [0.4968136284, -0.1068860907, 0.7422206503, 0, 0.3682779679, 0]


def nce(inputs, labels):
    """The mean loss, and the word of each output. An example meets its own label and all noise."""
    words = np.concatenate([labels, SAMPLED])
    own, noise = np.eye(len(labels)), np.ones((len(labels), len(SAMPLED)))
    truth, weights = np.hstack([own, 0 * noise]), np.hstack([own, noise]) / len(labels)
    offsets = nce_offsets(BIASES[words], EXPECTED[words])
    return logistic_loss(inputs, WEIGHTS[words], truth, weights, offsets=offsets), words


def test_the_loss():
    assert_allclose(nce(INPUTS, LABELS)[0].value, MEAN_LOSS, atol=1e-7, rtol=0)
    each = [nce(INPUTS[[i]], LABELS[[i]])[0].value for i in range(len(LABELS))]
    assert_allclose(each, EXAMPLE_LOSSES, atol=1e-7, rtol=0)


def test_the_three_gradients():
    loss, words = nce(INPUTS, LABELS)
    to_rows = np.eye(len(WEIGHTS))[words].T  # adds up the gradients of a repeated word
    assert_allclose(loss.d_inputs, D_INPUTS, atol=1e-7)
    assert_allclose(to_rows @ loss.d_outputs, D_WEIGHTS, atol=1e-7)
    assert_allclose(to_rows @ loss.d_scores.sum(axis=0), D_BIASES, atol=1e-7)


@pytest.mark.parametrize(
    ("size", "draws", "words", "expected"),
    [
        (6, 3, [0, 1, 2, 3, 4, 5], EXPECTED),
        (
            50_000,
            64,
            [0, 1, 9, 99, 999, 49_999],
            [4.1000228, 2.3983595, 0.56376755, 0.058857027, 0.005912127, 0.00011830047],
        ),
    ],
)
def test_expected_counts_of_draws_with_repeats(size, draws, words, expected):
    assert_allclose(draws * log_uniform_distribution(size)[words], expected, rtol=1e-6)


def test_expected_counts_of_distinct_draws():
    """By default `nce_loss` draws until it has K distinct words. Here 64 took 71 tries."""
    p = log_uniform_distribution(50_000)[[0, 1, 9, 99, 999, 49_999]]
    expected = [0.99091101, 0.93358386, 0.46644896, 0.063236617, 0.0065376051, 0.00013123109]
    assert_allclose(1 - (1 - p) ** 71, expected, rtol=1e-6)
