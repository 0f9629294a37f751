"""Lecture 5's small classifiers, whose weights are word vectors, and their labelled text."""

import re
from collections.abc import Sequence

import numpy as np
from sklearn.feature_extraction.text import CountVectorizer
from sklearn.linear_model import LogisticRegression
from threadpoolctl import threadpool_limits

from wvlib import data
from wvlib.losses import log_loss
from wvlib.text import tokenize
from wvlib.vectors import WordVectors


def wine_notes() -> list[tuple[str, int]]:
    """Tasting notes from NLTK's web text that end in a plain rating of one to five stars."""
    lines = (data.path("webtext") / "wine.txt").read_text("utf-8", "replace").splitlines()
    matches = (re.fullmatch(r"([^*]+?) (\*{1,5})", line.strip()) for line in lines)
    return [(match[1], len(match[2])) for match in matches if match]


def word_weights(examples: Sequence[tuple[str, int]], *, min_texts: int = 3) -> WordVectors:
    """Each word's weights in a logistic regression on which words a text holds.

    Column j belongs to the j-th smallest label. A word must occur in `min_texts` of the texts.
    """
    texts, labels = zip(*examples, strict=True)
    features = CountVectorizer(analyzer=tokenize, binary=True, min_df=min_texts)
    with threadpool_limits(1):
        model = LogisticRegression(max_iter=1000).fit(features.fit_transform(texts), labels)
    weights = model.coef_.T
    if len(model.classes_) == 2:  # scikit-learn keeps only the difference of the two columns
        weights = np.hstack([-weights, weights]) / 2
    return WordVectors(features.get_feature_names_out().tolist(), weights)


def fit_pairs(
    pairs: Sequence[tuple[str, str]], *, dim: int = 10, steps: int = 300, seed: int = 0
) -> tuple[WordVectors, WordVectors]:
    """Skip-gram's input and output vectors for a few dozen pairs, by descent on the log loss."""
    words = list(dict.fromkeys(word for pair in pairs for word in pair))
    counts = np.zeros((len(words), len(words)))
    for x, y in pairs:
        counts[words.index(x), words.index(y)] += 1
    inputs, outputs = np.random.default_rng(seed).normal(0, 0.01, (2, len(words), dim))
    for _ in range(steps):
        loss = log_loss(inputs, outputs, counts / len(pairs), value=False)
        inputs, outputs = inputs - loss.d_inputs, outputs - loss.d_outputs
    return WordVectors(words, inputs), WordVectors(words, outputs)
