"""The binary tree of hierarchical softmax."""

import heapq
from typing import NamedTuple

import numpy as np

from wvlib.arrays import Floats, Ids
from wvlib.errors import check_range


class Tree(NamedTuple):
    """Each word's path from the root, padded to the longest. All shapes are (words, depth)."""

    nodes: Ids  # the inner nodes on the way; the root is 0
    turns: Floats  # which way the path goes at each: 1 or 0
    on_path: Floats  # 1 for a real step and 0 for padding


def huffman_tree(counts: Ids | Floats) -> Tree:
    """Join the two rarest subtrees until one is left, so that common words get short paths.

    >>> huffman_tree(np.array([5, 2, 1, 1])).on_path.sum(axis=1).tolist()
    [1.0, 2.0, 3.0, 3.0]
    """
    size = len(counts)
    check_range("The number of words", size, 2)
    root = 2 * size - 2  # words are 0 to size - 1, and the joins follow
    parent, turn = np.full(root + 1, root), np.zeros(root + 1, np.float32)
    heap = sorted(zip(counts.tolist(), range(size), strict=True))
    for join in range(size, root + 1):
        (count_a, a), (count_b, b) = heapq.heappop(heap), heapq.heappop(heap)
        parent[a] = parent[b] = join
        turn[b] = 1
        heapq.heappush(heap, (count_a + count_b, join))

    climb = [np.arange(size)]  # all words climb together, and wait at the root
    while (above := parent[climb[-1]]).min() < root:
        climb.append(above)
    upward = np.stack(climb, axis=1)
    steps_left = np.count_nonzero(upward < root, axis=1)[:, None] - 1 - np.arange(len(climb))
    downward = np.take_along_axis(upward, steps_left, axis=1)  # negative places find the padding
    on_path = (downward < root).astype(np.float32)
    return Tree((root - parent[downward]).astype(np.int32), turn[downward], on_path)
