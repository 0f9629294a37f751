"""A matrix of parameters that several threads train, with the same result as one thread."""

import threading
from collections.abc import Iterator
from contextlib import contextmanager

import numpy as np

from wvlib.arrays import Floats
from wvlib.training.lookup import RowGradient

LAG = 4  # a step sees the updates of all steps this far back, so this many can run at once


class StoppedError(Exception):
    """Training was stopped while this step waited for its turn."""


class Table:
    """Steps read the matrix in turn. Before step i reads, the update of step i - LAG is applied.

    So what a step sees never depends on which thread is faster.
    """

    def __init__(self, matrix: Floats) -> None:
        self.matrix = matrix
        self._updates: dict[int, RowGradient] = {}
        self._next_step = 0
        self._stopped = False
        self._changed = threading.Condition()

    @contextmanager
    def turn(self, step: int) -> Iterator[Floats]:
        """Wait until the steps before this one have read the matrix, then lend it out."""
        with self._changed:
            self._changed.wait_for(lambda: self._next_step == step or self._stopped)
        if self._stopped:
            raise StoppedError
        if step >= LAG:
            self.apply(self._updates.pop(step - LAG))
        yield self.matrix
        with self._changed:
            self._next_step += 1
            self._changed.notify_all()

    def submit(self, step: int, update: RowGradient) -> None:
        """Hand in what this step wants subtracted."""
        self._updates[step] = update

    def apply(self, update: RowGradient) -> None:
        """Gradient descent: matrix[rows] -= values."""
        new = self.matrix.take(update.rows, axis=0)
        new -= update.values
        # Seen as single items, whole rows are copied faster.
        row = np.dtype((np.void, self.matrix.strides[0]))
        self.matrix.view(row).put(update.rows, new.view(row))

    def finish(self) -> None:
        """Apply the last updates, and start counting steps from 0 again."""
        for step in sorted(self._updates):
            self.apply(self._updates.pop(step))
        self._next_step = 0

    def stop(self) -> None:
        """Release every waiting step."""
        with self._changed:
            self._stopped = True
            self._changed.notify_all()
