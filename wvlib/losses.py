"""The losses, each with its hand-derived gradient. These are the functions that the trainer runs.

Every loss scores n input vectors v against m output vectors u, with s = u · v:

    inputs (..., n, dim)    outputs (..., m, dim)    scores (..., n, m)

Leading axes are a batch, and the value is the sum over it. With no leading axes and n = 1, each
function is the lecture's equation for one example. Random samples are arguments, never drawn here.
A value costs a logarithm for every score, so the trainer mostly asks for none (`value=False`) and
gets NaN in its place.
"""

from typing import NamedTuple

import numpy as np
from scipy import sparse

from wvlib.arrays import Floats


class Loss(NamedTuple):
    """A loss and its gradients, each shaped like the argument that it is named after."""

    value: float
    d_inputs: Floats
    d_outputs: Floats
    d_scores: Floats


def scores(inputs: Floats, outputs: Floats) -> Floats:
    """The dot product of every input with every output."""
    return inputs @ outputs.mT


def chain_rule(value: float, d_scores: Floats, inputs: Floats, outputs: Floats) -> Loss:
    """Since s = u · v, dL/dv sums dL/ds u over the outputs, and dL/du sums dL/ds v over inputs."""
    return Loss(float(value), d_scores @ outputs, d_scores.mT @ inputs, d_scores)


def softmax(s: Floats) -> Floats:
    """exp(s) / sum(exp(s)) along the last axis. Subtracting the largest score prevents overflow."""
    p = np.exp(s - s.max(axis=-1, keepdims=True))
    p /= p.sum(axis=-1, keepdims=True)
    return p


def sigmoid(s: Floats) -> Floats:
    """1 / (1 + exp(-s)), written as (1 + tanh(s / 2)) / 2, which cannot overflow."""
    p = np.tanh(0.5 * s)
    p *= 0.5
    p += 0.5
    return p


def perceptron_loss(inputs: Floats, outputs: Floats, true: Floats, *, value: bool = True) -> Loss:
    """How far the true word's score falls short of the best score: L = max(s) - s[y], so

        dL/ds = onehot(argmax s) - onehot(y).

    `true` (..., n, m) is onehot(y), or the sum of several for an input with several true words.
    """
    s = scores(inputs, outputs)
    d_scores = np.zeros_like(s)
    best = s.argmax(axis=-1, keepdims=True)
    np.put_along_axis(d_scores, best, true.sum(axis=-1, keepdims=True), axis=-1)
    d_scores -= true
    return chain_rule((d_scores * s).sum() if value else np.nan, d_scores, inputs, outputs)


def log_loss(inputs: Floats, outputs: Floats, true: Floats, *, value: bool = True) -> Loss:
    """The negative log probability of the true word under a softmax over all the outputs.

    With p = softmax(s), L = -log p[y] = log sum(exp(s)) - s[y], so

        dL/ds = p - onehot(y).

    `true` (..., n, m) is onehot(y), or the sum of several for an input with several true words.
    """
    s = scores(inputs, outputs)
    p = softmax(s)
    total = np.nan
    if value:  # log sum(exp(s)) is s - log p for any word, and safest for the likeliest
        log_sum = s.max(axis=-1, keepdims=True) - np.log(p.max(axis=-1, keepdims=True))
        total = (true * (log_sum - s)).sum()
    d_scores = true.sum(axis=-1, keepdims=True) * p - true
    return chain_rule(total, d_scores, inputs, outputs)


def logistic_loss(
    inputs: Floats,
    outputs: Floats,
    labels: Floats,
    weights: Floats | float = 1.0,
    *,
    offsets: Floats | None = None,
    value: bool = True,
) -> Loss:
    """One yes-or-no question for each score: L = -log σ(s) for label 1, -log σ(-s) for label 0, so

        dL/ds = σ(s) - label.

    Three methods ask different questions with it:

    - negative sampling: is this output a true context (1) or a noise word (0)?
    - hierarchical softmax: at this node of the tree, does the word's path turn right (1)?
    - NCE: as negative sampling, with `offsets` added to the scores; see `nce_offsets`.

    `weights` says how many times each question counts. It, `labels` and `offsets` broadcast
    against the scores.
    """
    s = scores(inputs, outputs)
    if offsets is not None:
        s += offsets
    total = np.nan
    if value:  # L = log(1 + exp(s)) - label s, written so that exp cannot overflow
        total = (weights * (np.maximum(s, 0) + np.log1p(np.exp(-np.abs(s))) - labels * s)).sum()
    d_scores = sigmoid(s)
    d_scores -= labels
    d_scores *= weights
    return chain_rule(total, d_scores, inputs, outputs)


def nce_offsets(biases: Floats, expected: Floats) -> Floats:
    """What noise-contrastive estimation adds to an output's scores: b - log Q.

    b is the word's bias, and Q how often the noise is expected to hold the word. As ds/db = 1,
    the bias's gradient is dL/ds summed over the inputs. Shapes: (..., m) to (..., 1, m).
    """
    return (biases - np.log(expected))[..., None, :]


def glove_weight(counts: Floats, x_max: float = 100, power: float = 0.75) -> Floats:
    """g(x) = (x / x_max)^power, up to 1: rare pairs count for little, common ones not too much."""
    return np.minimum(counts / x_max, 1) ** power


def glove_loss(
    inputs: Floats,
    outputs: Floats,
    input_biases: Floats,
    output_biases: Floats,
    counts: sparse.csr_array,
    *,
    x_max: float = 100,
) -> Loss:
    """Weighted least squares on the logarithms of the counts. Pairs that never occur are skipped.

    With s = u · v + b + b', a pair with count x has L = g(x) (s - log x)² / 2, so

        dL/ds = g(x) (s - log x).

    As ds/db = 1, the biases' gradients are the row sums and the column sums of `d_scores`, which
    is sparse. Shapes: inputs (n, dim), outputs (m, dim), biases (n,) and (m,), counts (n, m).
    """
    i, j = np.repeat(np.arange(len(inputs)), np.diff(counts.indptr)), counts.indices
    errors = input_biases.take(i) + output_biases.take(j) - np.log(counts.data)
    for start in range(0, len(errors), 1024):  # few enough rows to stay in the processor's cache
        some = slice(start, start + 1024)
        errors[some] += np.vecdot(inputs.take(i[some], axis=0), outputs.take(j[some], axis=0))
    slopes = glove_weight(counts.data, x_max) * errors
    d_scores = sparse.csr_array((slopes, j, counts.indptr), shape=counts.shape)
    return Loss(float(slopes @ errors) / 2, d_scores @ outputs, d_scores.T @ inputs, d_scores)
