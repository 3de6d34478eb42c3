"""The points on the plot. Every edit returns a new set and leaves the old one as it was."""

import threading
from dataclasses import dataclass, field, replace
from functools import cached_property

import numpy as np
from numpy.typing import ArrayLike

from playground.learning.arrays import Flags, Floats, Ints, as_points

MAX_POINTS = 100_000
MAX_CLASSES = 20


class SceneError(ValueError):
    """Something the user asked for cannot be done. The message is one plain sentence."""


def _no_ints() -> Ints:
    return np.empty(0, np.intp)


@dataclass(frozen=True, eq=False)
class Points:
    xy: Floats = field(default_factory=lambda: np.empty((0, 2)))
    classes: Ints = field(default_factory=_no_ints)
    """Each point's place in the scene's class list, which also fixes its colour and shape."""
    is_test: Flags = field(default_factory=lambda: np.empty(0, bool))
    ids: Ints = field(default_factory=_no_ints)
    """Increasing, and never reused, so that a late picture cannot mark the wrong point."""

    def __len__(self) -> int:
        return len(self.ids)

    @classmethod
    def of(cls, xy: ArrayLike, classes: ArrayLike, is_test: ArrayLike = False) -> "Points":
        return cls().added(xy, classes, is_test)

    def added(self, xy: ArrayLike, classes: ArrayLike, is_test: ArrayLike = False) -> "Points":
        xy = as_points(xy)
        count = len(xy)
        if len(self) + count > MAX_POINTS:
            raise SceneError(f"The plot holds at most {MAX_POINTS:,} points.")
        return Points(
            np.concatenate([self.xy, xy]),
            np.concatenate([self.classes, np.broadcast_to(np.asarray(classes, np.intp), count)]),
            np.concatenate([self.is_test, np.broadcast_to(np.asarray(is_test, bool), count)]),
            np.concatenate([self.ids, _ID_SOURCE.take(count)]),
        )

    def subset(self, keep: Flags | Ints) -> "Points":
        return Points(self.xy[keep], self.classes[keep], self.is_test[keep], self.ids[keep])

    def without(self, ids: ArrayLike) -> "Points":
        return self.subset(~np.isin(self.ids, ids))

    def moved(self, ids: ArrayLike, xy: ArrayLike) -> "Points":
        """Put the points `ids`, which must all be present, at `xy`."""
        positions = self.xy.copy()
        positions[self.rows(ids)] = xy
        return replace(self, xy=positions)

    def relabelled(self, ids: ArrayLike, new_class: int) -> "Points":
        return replace(self, classes=np.where(np.isin(self.ids, ids), new_class, self.classes))

    def rows(self, ids: ArrayLike) -> Ints:
        """Where the points `ids` are now, leaving out any that have gone."""
        rows, present = self.find(ids)
        return rows[present]

    def find(self, ids: ArrayLike) -> tuple[Ints, Flags]:
        """A row for each id, and whether that point is still there."""
        wanted = np.asarray(ids, np.intp).reshape(-1)
        if not len(self):
            return np.zeros_like(wanted), np.zeros(len(wanted), bool)
        rows = np.minimum(np.searchsorted(self.ids, wanted), len(self) - 1)
        return rows, self.ids[rows] == wanted

    @property
    def training(self) -> "Points":
        return self._training if self.is_test.any() else self

    @cached_property
    def _training(self) -> "Points":
        return self.subset(~self.is_test)

    @cached_property
    def test(self) -> "Points":
        return self.subset(self.is_test)

    @cached_property
    def counts(self) -> Ints:
        """The number of points in each of the `MAX_CLASSES` classes."""
        return np.bincount(self.classes, minlength=MAX_CLASSES)


class _IdSource:
    def __init__(self) -> None:
        self._next = 0
        self._lock = threading.Lock()

    def take(self, count: int) -> Ints:
        with self._lock:
            self._next += count
            return np.arange(self._next - count, self._next)


_ID_SOURCE = _IdSource()
