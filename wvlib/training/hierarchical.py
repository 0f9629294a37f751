"""Hierarchical softmax, as an output of the trainer."""

from collections.abc import Sequence

import numpy as np

from wvlib.arrays import Ids, ranges
from wvlib.huffman import huffman_tree
from wvlib.losses import Loss, logistic_loss
from wvlib.training.descent import MeanTable, SummedTable
from wvlib.training.inputs import Hidden
from wvlib.training.outputs import Output, Usage
from wvlib.training.rows import RowGradient, lookup_gradient
from wvlib.training.settings import Settings
from wvlib.windows import Blocks, Windows

CROWN = 32  # nodes


class HierarchicalSoftmax(Output):
    """Each input answers the yes-or-no questions on the paths to the words that it predicts.

    The few nodes nearest the root, the crown, are on so many paths that it is quickest to score
    every input against all of them. Below the crown, a block looks up its own words' nodes.
    """

    step_tokens = 1024
    stretch = 8

    def __init__(self, usage: Usage, settings: Settings, windows: Windows) -> None:
        words = len(usage.counts)
        nodes, turns, on_path = huffman_tree(usage.reads)  # short paths for what steps meet most
        self.crown = min(CROWN, words - 1)  # nodes are numbered from the busiest down

        # For each word and each node of the crown: does the path pass it, and turn right there?
        is_high = (on_path > 0) & (nodes < self.crown)
        self.passes, self.rights = np.zeros((2, words, self.crown), bool)
        cells = is_high.nonzero()[0], nodes[is_high]
        self.passes[cells], self.rights[cells] = True, turns[is_high]

        # The rest of each word's path, as 2 * node + turn. All the words' lie end to end.
        is_low = nodes >= self.crown
        self.paths = 2 * (nodes[is_low] - self.crown) + turns[is_low].astype(np.int32)
        self.depths = is_low.sum(axis=1, dtype=np.int16)
        self.starts = np.cumsum(self.depths) - self.depths

        high, low = np.split(np.zeros((words - 1, settings.dim), np.float32), [self.crown])
        self.tables = [SummedTable(high, usage.reads @ self.passes), MeanTable(low)]

    def batches(self, text: Ids, size: int, rng: np.random.Generator) -> Sequence[Ids]:
        """The blocks of one step must have equally many nodes, to fit in one array."""
        lengths = self.depths[np.maximum(text, 0)].sum(axis=1, dtype=np.int16)
        order = rng.permutation(len(text))
        order = order[np.argsort(lengths[order], kind="stable")]
        steps = [
            alike[first : first + size]
            for alike in np.split(order, np.cumsum(np.bincount(lengths)))
            for first in range(0, len(alike), size)
        ]
        return [steps[i] for i in rng.permutation(len(steps))]

    def high_loss(self, step: int, ids: Ids, hidden: Hidden, value: bool) -> Loss:
        """Several of an input's words may pass one node. Its label is the share that turn right."""
        weights = (hidden.targets @ self.passes.take(ids, axis=0)).reshape(ids.size, -1)
        rights = (hidden.targets @ self.rights.take(ids, axis=0)).reshape(ids.size, -1)
        labels = rights / np.maximum(weights, 1e-9)
        outputs = self.tables[0].read(step, np.arange(self.crown))
        inputs = hidden.vectors.reshape(ids.size, -1)
        return logistic_loss(inputs, outputs, labels, weights, value=value)

    def low_loss(self, step: int, ids: Ids, hidden: Hidden, value: bool) -> tuple[Loss, Ids]:
        """The loss at each block's nodes below the crown, and those nodes."""
        blocks, size = ids.shape
        depths = self.depths.take(ids.ravel())
        paths = self.paths.take(ranges(self.starts.take(ids.ravel()), depths)).reshape(blocks, -1)
        nodes, labels = (paths >> 1).astype(np.intp), (paths & 1).astype(np.float32)[:, None]
        # A node counts for an input as much as the word whose path it is on.
        weights = hidden.targets.mT.reshape(-1, size).repeat(depths, axis=0)
        weights = weights.reshape(*paths.shape, size).mT
        outputs = self.tables[1].read(step, nodes)
        return logistic_loss(hidden.vectors, outputs, labels, weights, value=value), nodes

    def loss(
        self, step: int, blocks: Blocks, hidden: Hidden, value: bool
    ) -> tuple[Loss, list[RowGradient]]:
        high = self.high_loss(step, blocks.ids, hidden, value)
        low, nodes = self.low_loss(step, blocks.ids, hidden, value)
        d_inputs = low.d_inputs + high.d_inputs.reshape(hidden.vectors.shape)
        d_crown = RowGradient(np.arange(self.crown), high.d_outputs)
        total = low._replace(value=low.value + high.value, d_inputs=d_inputs)
        return total, [d_crown, lookup_gradient(nodes, low.d_outputs)]

    def word_vectors(self) -> None:
        return None
