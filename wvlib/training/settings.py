"""Everything that decides what a training run gives."""

import math
from dataclasses import dataclass, replace
from numbers import Integral

from wvlib.corpus import Corpus
from wvlib.counts import MAX_WINDOW
from wvlib.errors import InputError, check_choice, check_range
from wvlib.subwords import BUCKETS

MODELS = ("skipgram", "cbow", "fasttext", "glove", "svd")
LOSSES = ("negative", "hierarchical", "softmax", "nce", "perceptron")
MAX_DIM = 2000
WHOLE_NUMBERS = {
    "dim": (1, MAX_DIM),
    "window": (1, MAX_WINDOW),
    "negatives": (1, 1000),
    "min_count": (1, math.inf),
    "epochs": (1, 100_000),
    "seed": (0, math.inf),
    "min_n": (1, 20),
    "max_n": (1, 20),
    "buckets": (1, 2**32 - 1),
}


@dataclass(frozen=True, kw_only=True)
class Settings:
    """None means "choose for this corpus"; see `for_corpus`. docs/library.md explains each one."""

    model: str = "skipgram"
    loss: str = "negative"
    dim: int = 100
    window: int = 5
    negatives: int = 5
    min_count: int | None = None
    subsample: float | None = None
    epochs: int | None = None
    learning_rate: float | None = None
    seed: int = 0
    noise_power: float = 0.75
    min_n: int = 3  # fastText
    max_n: int = 6
    buckets: int = BUCKETS
    x_max: float = 10  # GloVe. Its authors' 100 suits corpora of billions of tokens.

    def __post_init__(self) -> None:
        check_choice("model", self.model, MODELS)
        check_choice("loss", self.loss, LOSSES)
        if self.model in ("glove", "svd") and self.loss != "negative":
            raise InputError(f"The {self.model} model works on counts, and takes no loss.")
        for name, (low, high) in WHOLE_NUMBERS.items():
            if (number := getattr(self, name)) is not None:
                if not isinstance(number, Integral):
                    raise InputError(f"{name} must be a whole number, not {number!r}.")
                check_range(name, int(number), low, high)
        check_range("max_n", self.max_n, self.min_n)
        check_range("subsample", self.subsample or 0, 0, 1)
        check_range("noise_power", self.noise_power, 0, 1)
        check_range("x_max", self.x_max, 1e-9)
        if self.learning_rate is not None:
            check_range("learning_rate", self.learning_rate, 1e-9, 10)

    def for_corpus(self, corpus: Corpus) -> tuple[Corpus, "Settings"]:
        """The corpus less its rare words, and the settings with every None filled in.

        A corpus of ordinary size gets word2vec's usual values. They would leave nothing of a
        small one, which gets more epochs and keeps more of its words.
        """
        if len(corpus) == 0:
            raise InputError("The corpus holds no words.")
        min_count = self.min_count or min(5, 1 + len(corpus) // 10_000)
        pruned = corpus.prune(min_count=min_count)
        if len(pruned.vocabulary) < 2:
            raise InputError(
                f"Training needs two distinct words, and this corpus has {len(pruned.vocabulary)} "
                f"with a count of at least {min_count}. Add text, or lower min_count."
            )
        subsample = self.subsample
        if subsample is None:  # never thin out a word that is no commoner than the average
            subsample = 0 if self.model == "glove" else max(1e-4, 1 / len(pruned.vocabulary))
        usual = 15 if self.model == "glove" else 5
        epochs = self.epochs or max(usual, min(1000, 2_000_000 // len(pruned)))
        return pruned, replace(self, min_count=min_count, subsample=subsample, epochs=epochs)
