"""Finding the k nearest points quickly, with one answer where several are equally far."""

import numpy as np

from playground.learning.arrays import Floats, Ints

EQUALLY_FAR = 1e-12
"""Distances that differ by less than this share would be equal by hand."""


class NeighbourSearch:
    def __init__(self, points: Floats, k: int) -> None:
        from scipy.spatial import KDTree

        self.k, self._rows = k, _without_spare_copies(points, k)
        # A power of two changes no digit, and keeps the squared distances within range.
        self._unit = 2.0 ** np.frexp(np.ptp(points, axis=0).max())[1]
        self._tree = KDTree(points[self._rows] / self._unit, balanced_tree=False)

    def nearest(self, places: Floats) -> Ints:
        """(M, k): rows of the points, nearest first, and the earlier first among equals."""
        with np.errstate(over="ignore"):
            places = np.nan_to_num(places / self._unit).clip(-1e150, 1e150)
        return self._rows[self._among(places, self.k + 1)]

    def _among(self, places: Floats, count: int) -> Ints:
        """Look at `count` points, or more wherever the last of those ties with the k-th."""
        count = min(count, self._tree.n)
        distances, found = (it.reshape(-1, count) for it in self._tree.query(places, count))
        is_farther = distances[:, 1:] > distances[:, :-1] * (1 + EQUALLY_FAR)
        if is_farther.all():
            return found[:, : self.k]
        tied = np.flatnonzero(~is_farther.all(axis=1))
        ranks = np.pad(is_farther[tied].cumsum(axis=1), ((0, 0), (1, 0)))
        found[tied] = np.take_along_axis(found[tied], np.lexsort((found[tied], ranks)), axis=1)
        unsure = tied[ranks[:, self.k - 1] == ranks[:, -1]]
        # From very far away all the points are equally far, and any of them will do.
        if len(unsure) and count < min(self._tree.n, 32 * self.k):
            found[unsure, : self.k] = self._among(places[unsure], 2 * count)
        return found[:, : self.k]


def _without_spare_copies(points: Floats, k: int) -> Ints:
    """The rows that can ever vote: of the points at one position, the first k."""
    order = np.lexsort(points.T)
    is_spare = (points[order[k:]] == points[order[:-k]]).all(axis=1)
    return np.sort(np.concatenate([order[:k], order[k:][~is_spare]]))
