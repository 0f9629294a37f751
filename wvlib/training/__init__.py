"""From a corpus to word vectors, by any of the course's methods."""

import time
from dataclasses import dataclass
from typing import Any

import numpy as np
from scipy import sparse

from wvlib.arrays import Floats
from wvlib.corpus import Corpus
from wvlib.counts import count_contexts
from wvlib.errors import InputError
from wvlib.sampling import keep_probability, subsample
from wvlib.threads import thread_count
from wvlib.training.glove import Glove
from wvlib.training.loop import run
from wvlib.training.predictive import Predictor
from wvlib.training.progress import Progress
from wvlib.training.settings import Settings
from wvlib.vectors import WordVectors
from wvlib.weighting import ppmi

__all__ = ["Model", "Settings", "fit", "train"]


@dataclass(frozen=True, eq=False, repr=False)
class Model:
    """All that a training run gives."""

    vectors: WordVectors
    outputs: Floats | None  # each word's output vector, if the method has one
    losses: list[float]  # the mean loss of an example, at even steps through training
    seconds: float
    settings: Settings

    def __repr__(self) -> str:
        return f"<{self.settings.model} model of {self.vectors}>"


def train(corpus: Corpus, **options: Any) -> WordVectors:
    """Train word vectors. The options are those of `fit`."""
    return fit(corpus, **options).vectors


def fit(
    corpus: Corpus, *, threads: int | None = None, progress: bool = True, **chosen: Any
) -> Model:
    """Train with the `Settings` chosen. A seed gives the same vectors at any number of threads."""
    if not isinstance(corpus, Corpus):
        raise InputError("Expected a Corpus. Make one with Corpus.from_files or .from_sequences.")
    started, threads = time.perf_counter(), thread_count(threads)
    corpus, settings = Settings(**chosen).for_corpus(corpus)
    words = corpus.vocabulary.words
    with Progress(settings.model, progress) as bar:
        learner: Glove | Predictor
        if settings.model in ("svd", "glove"):
            corpus = _thinned(corpus, settings)
            weighting = "harmonic" if settings.model == "glove" else "linear"
            counts = count_contexts(
                corpus, window=settings.window, weighting=weighting, threads=threads
            )
            del corpus  # our copy may be large, and the counts are all that is needed now
            if settings.model == "svd":
                bar.report(0.3, [])
                counts = ppmi(counts, smoothing=settings.noise_power)
                vectors = _svd(words, counts, settings, threads)
                return Model(vectors, None, [], time.perf_counter() - started, settings)
            learner = Glove(words, counts, settings)
            del counts
        else:
            learner = Predictor(corpus, settings)
        losses = run(learner.rounds(), learner.tables, threads, bar)
        vectors, outputs = learner.result()
    return Model(vectors, outputs, losses, time.perf_counter() - started, settings)


def _thinned(corpus: Corpus, settings: Settings) -> Corpus:
    keep = keep_probability(corpus.vocabulary.counts, settings.subsample or 0)
    ids = subsample(corpus.ids, keep, np.random.default_rng(settings.seed))
    return Corpus(corpus.vocabulary, ids)


def _svd(
    words: list[str], weighted: sparse.csr_array, settings: Settings, threads: int
) -> WordVectors:
    from wvlib.reduction import truncated_svd  # scikit-learn takes a second to import

    if not weighted.nnz:
        raise InputError("No two words occur together more than by chance: nothing to factor.")
    k = min(settings.dim, len(words))
    rows = truncated_svd(weighted, k, iterations=2, seed=settings.seed, threads=threads).rows()
    return WordVectors(words, np.pad(rows, [(0, 0), (0, settings.dim - rows.shape[1])]))
