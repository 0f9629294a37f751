"""The second half of a predictive model: which outputs to score, and by which loss."""

from abc import ABC, abstractmethod
from typing import Any

import numpy as np

from wvlib import losses
from wvlib.arrays import Floats, Ids, ranges
from wvlib.huffman import huffman_tree
from wvlib.losses import Loss
from wvlib.sampling import log_uniform_distribution, noise_distribution
from wvlib.training.inputs import Hidden
from wvlib.training.lookup import Lookup, RowGradient
from wvlib.training.settings import Settings
from wvlib.training.table import Table
from wvlib.windows import Blocks, Windows


class Output(ABC):
    """`counts` are the words' counts in the corpus; `shares` their shares of an epoch's places."""

    learning_rate = 0.05
    step_tokens = 4096
    stretch = 16  # tokens, or more for a wide window
    stretches = 1  # in a block

    def __init__(self, counts: Ids, shares: Floats, settings: Settings, windows: Windows) -> None:
        self.table = Table(np.zeros((len(counts), settings.dim), np.float32))

    @abstractmethod
    def loss(
        self, step: int, blocks: Blocks, lookup: Lookup, hidden: Hidden, value: bool
    ) -> tuple[Loss, RowGradient]:
        """The loss of the hidden vectors, and its gradient for the output table."""

    def batches(self, text: Ids, size: int, rng: np.random.Generator) -> Ids:
        """Deal the rows of `text` into steps of `size`. The last is filled up from the first."""
        return np.resize(rng.permutation(len(text)), (-(-len(text) // size), size))

    def word_vectors(self) -> Floats | None:
        """The output vector of each word, where words have one."""
        return self.table.matrix


class NegativeSampling(Output):
    """A block is two unrelated stretches of text, and each is the other's noise.

    Their rows are fetched anyway, so the noise costs no memory traffic. Text holds word w with
    chance share(w), not noise(w), so a noise word counts noise(w) / share(w) times. In expectation
    that is exactly `negatives` draws from the noise distribution for each true pair.
    """

    stretches = 2

    def __init__(self, counts: Ids, shares: Floats, settings: Settings, windows: Windows) -> None:
        super().__init__(counts, shares, settings, windows)
        self.expected = settings.negatives * self.noise(counts, settings)
        self.importance = (self.expected / shares / windows.length).astype(np.float32)
        same_stretch = np.kron(np.eye(2), np.ones((windows.length, windows.length)))
        self.labels = same_stretch.astype(np.float32)
        self.is_noise = 1 - self.labels

    def noise(self, counts: Ids, settings: Settings) -> Floats:
        """The chance of each word in one draw of noise."""
        return noise_distribution(counts, settings.noise_power)

    def weights(self, blocks: Blocks, hidden: Hidden) -> Floats:
        """How much each score counts: as a true pair within a stretch, as noise across the two."""
        true_pairs = np.einsum("bij->bi", hidden.targets)
        as_noise = self.importance.take(blocks.ids) * blocks.is_word
        weights = np.einsum("bi,bj->bij", true_pairs, as_noise)
        weights *= self.is_noise
        weights += hidden.targets
        return weights

    def loss(
        self, step: int, blocks: Blocks, lookup: Lookup, hidden: Hidden, value: bool
    ) -> tuple[Loss, RowGradient]:
        weights = self.weights(blocks, hidden)
        with self.table.turn(step) as matrix:
            outputs = lookup.forward(matrix)
        loss = losses.logistic_loss(hidden.vectors, outputs, self.labels, weights, value=value)
        return loss, lookup.backward(loss.d_outputs)


class NoiseContrastive(NegativeSampling):
    """NCE as TensorFlow's `nce_loss` has it: log-uniform noise, a bias and the log Q correction."""

    def __init__(self, counts: Ids, shares: Floats, settings: Settings, windows: Windows) -> None:
        super().__init__(counts, shares, settings, windows)
        # NCE's scores learn log probabilities, so the biases, in the last column, start as those.
        self.table = Table(np.column_stack([self.table.matrix, np.log(shares).astype(np.float32)]))
        self.expected = self.expected.astype(np.float32)

    def noise(self, counts: Ids, settings: Settings) -> Floats:
        return log_uniform_distribution(len(counts))

    def loss(
        self, step: int, blocks: Blocks, lookup: Lookup, hidden: Hidden, value: bool
    ) -> tuple[Loss, RowGradient]:
        weights = self.weights(blocks, hidden)
        with self.table.turn(step) as matrix:
            rows = lookup.forward(matrix)
        offsets = losses.nce_offsets(rows[..., -1], self.expected.take(blocks.ids))
        loss = losses.logistic_loss(
            hidden.vectors, rows[..., :-1], self.labels, weights, offsets=offsets, value=value
        )
        d_biases = loss.d_scores.sum(axis=-2)
        return loss, lookup.backward(np.concatenate([loss.d_outputs, d_biases[..., None]], axis=-1))

    def word_vectors(self) -> Floats:
        return self.table.matrix[:, :-1]


class HierarchicalSoftmax(Output):
    """The outputs of a block are the nodes on the paths to its words, laid end to end."""

    step_tokens = 1024
    stretch = 8

    def __init__(self, counts: Ids, shares: Floats, settings: Settings, windows: Windows) -> None:
        super().__init__(counts, shares, settings, windows)
        self.tree = huffman_tree(shares)  # short paths for the words that training meets most
        self.depths = self.tree.on_path.sum(axis=1).astype(np.int16)

    def batches(self, text: Ids, size: int, rng: np.random.Generator) -> Ids:
        """A step's blocks are padded to the longest, so put those of like length together."""
        order = super().batches(text, size, rng).ravel()
        lengths = self.depths[np.maximum(text, 0)].sum(axis=1, dtype=np.int16)
        return rng.permutation(order[np.argsort(lengths[order], kind="stable")].reshape(-1, size))

    def loss(
        self, step: int, blocks: Blocks, lookup: Lookup, hidden: Hidden, value: bool
    ) -> tuple[Loss, RowGradient]:
        words = blocks.ids.ravel()
        depths = self.depths.take(words)
        steps = ranges(words * self.tree.nodes.shape[1], depths)  # places in the tree's arrays
        lengths = depths.reshape(blocks.ids.shape).sum(axis=1)
        filled = np.arange(lengths.max()) < lengths[:, None]  # the rest of each row is padding

        def laid_out(values: Ids | Floats, padding: int = 0) -> Any:
            rows = np.full(filled.shape, padding, values.dtype)
            rows[filled] = values
            return rows

        nodes = Lookup(laid_out(self.tree.nodes.take(steps)))
        labels = laid_out(self.tree.turns.take(steps))[:, None, :]
        # A node counts for an input as much as the word whose path it is on.
        size = blocks.ids.shape[1]
        place = laid_out(np.repeat(np.arange(len(words)) % size, depths), padding=size)
        weights = hidden.targets @ np.eye(size + 1, size, dtype=np.float32).take(place, axis=0).mT
        with self.table.turn(step) as matrix:
            outputs = nodes.forward(matrix)
        loss = losses.logistic_loss(hidden.vectors, outputs, labels, weights, value=value)
        return loss, nodes.backward(loss.d_outputs)

    def word_vectors(self) -> None:
        return None


class Softmax(Output):
    """Every word of the vocabulary is scored, which is why this is slow."""

    function = staticmethod(losses.log_loss)

    def __init__(self, counts: Ids, shares: Floats, settings: Settings, windows: Windows) -> None:
        super().__init__(counts, shares, settings, windows)
        self.step_tokens = min(1024, 16_000_000 // len(counts))

    def loss(
        self, step: int, blocks: Blocks, lookup: Lookup, hidden: Hidden, value: bool
    ) -> tuple[Loss, RowGradient]:
        with self.table.turn(step) as matrix:
            outputs = matrix.copy()
        words = np.arange(len(outputs))
        true = np.zeros((blocks.ids.size, len(words)), outputs.dtype)
        block, i, j = hidden.targets.nonzero()
        place = block * blocks.ids.shape[1] + i
        np.add.at(true, (place, blocks.ids[block, j]), hidden.targets[block, i, j])
        inputs = hidden.vectors.reshape(len(true), -1)
        loss = self.function(inputs, outputs, true, value=value)
        reads = np.bincount(blocks.ids.ravel(), minlength=len(words))
        loss = loss._replace(d_inputs=loss.d_inputs.reshape(hidden.vectors.shape))
        return loss, RowGradient(words, loss.d_outputs, reads)


class Perceptron(Softmax):
    """Every word is scored, but only the best and the true one are moved."""

    function = staticmethod(losses.perceptron_loss)


OUTPUTS: dict[str, type[Output]] = {
    "negative": NegativeSampling,
    "nce": NoiseContrastive,
    "hierarchical": HierarchicalSoftmax,
    "softmax": Softmax,
    "perceptron": Perceptron,
}
