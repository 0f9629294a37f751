"""A predictive model is an input and an output. Any pair trains by the same steps."""

from collections.abc import Iterator, Sequence
from functools import partial

import numpy as np

from wvlib.arrays import Floats, Ids
from wvlib.corpus import Corpus, pieces
from wvlib.sampling import keep_probability, subsample
from wvlib.training.hierarchical import HierarchicalSoftmax
from wvlib.training.inputs import INPUTS
from wvlib.training.loop import Round
from wvlib.training.outputs import (
    NegativeSampling,
    NoiseContrastive,
    Output,
    Perceptron,
    Softmax,
    Usage,
)
from wvlib.training.rows import RowGradient
from wvlib.training.settings import Settings
from wvlib.vectors import WordVectors
from wvlib.windows import Blocks, Weave, Windows

LEARNING_RATE = 0.075
MIN_STEPS = 2000  # a small corpus gets smaller steps, so that there are enough of them
MIN_ROUND_TOKENS = 100_000  # and has several epochs shuffled together
MAX_ROUND_PIECES = 32  # a large one is shuffled so many pieces at a time, to save memory
MAX_SCORES = 16_000_000  # in a step that scores every word
WOVEN = 8  # examples in a block of CBOW
OUTPUTS: dict[str, type[Output]] = {
    "negative": NegativeSampling,
    "nce": NoiseContrastive,
    "hierarchical": HierarchicalSoftmax,
    "softmax": Softmax,
    "perceptron": Perceptron,
}


class Predictor:
    """Skip-gram, CBOW or fastText with any loss. `settings` come from `Settings.for_corpus`."""

    def __init__(self, corpus: Corpus, settings: Settings) -> None:
        self.corpus, self.epochs = corpus, settings.epochs or 1
        self.rng = np.random.default_rng(settings.seed)
        counts = corpus.vocabulary.counts
        self.keep = keep_probability(counts, settings.subsample or 0)
        output = OUTPUTS[settings.loss]
        length = max(output.stretch, round(1.6 * settings.window))
        self.windows = Windows(settings.window, length, output.stretches)
        if settings.model == "cbow" and issubclass(output, NegativeSampling):
            self.windows = Weave(settings.window, length, WOVEN)
        # An epoch's places hold the kept words, the line breaks and the padding of `Windows.cut`.
        kept = counts * self.keep
        breaks, padding = len(corpus.ids) - len(corpus), len(pieces(corpus.ids)) * (length - 1)
        self.places = kept.sum() + breaks + padding
        self.tokens = self._step_tokens(settings)
        usage = Usage(counts, kept / self.places, kept / self.places * self.tokens)
        self.input = INPUTS[settings.model](
            corpus.vocabulary.words, usage.reads, settings, self.rng
        )
        self.output = output(usage, settings, self.windows)
        self.tables = [self.input.table, *self.output.tables]
        self.learning_rate = settings.learning_rate or LEARNING_RATE

    def _step_tokens(self, settings: Settings) -> int:
        output = OUTPUTS[settings.loss]
        tokens: float = output.step_tokens * INPUTS[settings.model].step_factor
        tokens *= np.clip(100 / settings.dim, 0.5, 2)  # of long vectors, fewer fit in the cache
        tokens = min(tokens, self.places * self.epochs / MIN_STEPS)
        if issubclass(output, Softmax):
            tokens = min(tokens, MAX_SCORES / len(self.corpus.vocabulary))
        least = self.windows.stretches * self.windows.length
        return least * max(1, int(tokens // least))

    def gradients(
        self, step: int, blocks: Blocks, value: bool = True
    ) -> tuple[float, float, list[RowGradient]]:
        """The loss, the weight of the examples that it sums, and its gradient for each table."""
        hidden = self.input.forward(step, blocks)
        loss, d_outputs = self.output.loss(step, blocks, hidden, value)
        examples = float(hidden.targets.sum()) if value else 0.0
        return loss.value, examples, [hidden.backward(loss.d_inputs), *d_outputs]

    def step(
        self, text: Ids, batches: Sequence[Ids], step: int, done: float, value: bool
    ) -> tuple[float, float]:
        """One step of SGD. The learning rate falls in a straight line to 0."""
        blocks = self.windows.blocks(text.take(batches[step], axis=0))
        loss, examples, gradients = self.gradients(step, blocks, value)
        for table, gradient in zip(self.tables, gradients, strict=True):
            table.submit(step, gradient, self.learning_rate * (1 - done))
        return loss, examples

    def rounds(self) -> Iterator[Round]:
        """Each epoch subsamples the corpus afresh, cuts it into stretches and shuffles them."""
        parts = pieces(self.corpus.ids)
        order = np.concatenate([self.rng.permutation(len(parts)) for _ in range(self.epochs)])
        together = max(min(len(parts), MAX_ROUND_PIECES), int(MIN_ROUND_TOKENS // self.places))
        for first in range(0, len(order), together):
            chosen = [parts[i] for i in order[first : first + together]]
            share = sum(map(len, chosen)) / (self.epochs * len(self.corpus.ids))
            texts = (subsample(part, self.keep, self.rng) for part in chosen)
            text = self.windows.cut(texts, self.rng)
            batches = self.output.batches(text, self.tokens // self.windows.length, self.rng)
            step = partial(self.step, text, batches)
            yield Round(step, len(batches), share, worth_threads=self.tokens > 400)

    def result(self) -> tuple[WordVectors, Floats | None]:
        """The input vectors, which are the word vectors, and the output vectors."""
        return self.input.vectors(), self.output.word_vectors()
