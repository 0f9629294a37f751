"""A predictive model is an input and an output. Any pair trains by the same steps."""

from collections.abc import Iterator
from functools import partial

import numpy as np

from wvlib.arrays import Floats, Ids
from wvlib.corpus import BREAK, Corpus
from wvlib.sampling import keep_probability, subsample
from wvlib.training.inputs import INPUTS, MAX_MOVE
from wvlib.training.lookup import Lookup, RowGradient
from wvlib.training.loop import Round
from wvlib.training.outputs import OUTPUTS
from wvlib.training.settings import Settings
from wvlib.vectors import WordVectors
from wvlib.windows import Blocks, Windows

MIN_STEPS = 2000  # a small corpus gets smaller steps, so that there are enough of them
MIN_ROUND_TOKENS = 100_000  # and has several epochs shuffled together
MAX_READS = 2


def tame(gradient: RowGradient, rate: float, max_move: float = MAX_MOVE) -> RowGradient:
    """Turn a batch's summed gradient into a safe update, in place.

    Plain SGD would look again after each example. A sum over many examples overshoots instead, and
    training diverges. So a row gets the step of at most MAX_READS examples, and moves at most
    `max_move`.
    """
    scale = (rate * MAX_READS / np.maximum(gradient.reads, MAX_READS)).astype(np.float32)
    lengths = np.sqrt(np.vecdot(gradient.values, gradient.values))
    scale /= np.maximum(1, scale * lengths / max_move)
    np.multiply(gradient.values, scale[:, None], out=gradient.values)
    return gradient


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
        # An epoch's places hold the kept words, the line breaks and the padding of `Windows.cut`.
        kept = counts * self.keep
        self.places = kept.sum() + np.count_nonzero(corpus.ids == BREAK) + self.windows.length - 1
        self.input = INPUTS[settings.model](corpus.vocabulary.words, settings, self.rng)
        self.output = output(counts, kept / self.places, settings, self.windows)
        self.tables = [self.input.table, self.output.table]
        self.learning_rate = settings.learning_rate or self.output.learning_rate

    def gradients(
        self, step: int, blocks: Blocks, value: bool = True
    ) -> tuple[float, float, RowGradient, RowGradient]:
        """The loss, the weight of the examples that it sums, and its gradient for both tables."""
        lookup = Lookup(blocks.ids)
        hidden = self.input.forward(step, blocks, lookup)
        loss, d_outputs = self.output.loss(step, blocks, lookup, hidden, value)
        examples = float(hidden.targets.sum()) if value else 0.0
        return loss.value, examples, hidden.backward(loss.d_inputs), d_outputs

    def step(
        self, text: Ids, batches: Ids, step: int, done: float, value: bool
    ) -> tuple[float, float]:
        """One step of SGD. The learning rate falls in a straight line to 0."""
        blocks = self.windows.blocks(text.take(batches[step], axis=0))
        loss, examples, d_inputs, d_outputs = self.gradients(step, blocks, value)
        rate = self.learning_rate * (1 - done)
        self.input.table.submit(step, tame(d_inputs, rate * self.input.boost, self.input.max_move))
        self.output.table.submit(step, tame(d_outputs, rate))
        return loss, examples

    def rounds(self) -> Iterator[Round]:
        """Each epoch subsamples the corpus afresh, cuts it into stretches and shuffles them."""
        tokens = min(self.output.step_tokens, self.places * self.epochs / MIN_STEPS)
        per_step = self.windows.stretches * max(1, int(tokens // self.windows.size))
        together = max(1, int(MIN_ROUND_TOKENS // self.places))
        for first in range(0, self.epochs, together):
            epochs = min(together, self.epochs - first)
            texts = (subsample(self.corpus.ids, self.keep, self.rng) for _ in range(epochs))
            text = self.windows.cut(texts, self.rng)
            batches = self.output.batches(text, per_step, self.rng)
            step = partial(self.step, text, batches)
            yield Round(step, len(batches), epochs / self.epochs, worth_threads=tokens > 400)

    def result(self) -> tuple[WordVectors, Floats | None]:
        """The input vectors, which are the word vectors, and the output vectors."""
        return self.input.vectors(), self.output.word_vectors()
