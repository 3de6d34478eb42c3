"""The labelled points that a method learns from."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np
from numpy.typing import ArrayLike

from playground.learning.arrays import (
    Flags,
    Floats,
    Ints,
    Labels,
    as_labels,
    as_points,
    column_names,
)
from playground.learning.scaling import PLOT_UNITS, Scaling


@dataclass(frozen=True, eq=False)
class Sample:
    """Classes are numbered by *code*, from 0. Of two classes, code 0 is C₁, with target +1."""

    points: Floats
    """(N, 2), in plot units."""
    codes: Ints
    """(N,). Every code occurs."""
    labels: Labels
    """(K,): the caller's label for each code."""
    scaling: Scaling = PLOT_UNITS
    swapped: bool = False
    """The caller lists its two classes as C₂, C₁. Values given class by class follow that list."""
    column_names: Sequence[str] | None = None
    """What the caller calls x₁ and x₂, if they have names."""
    given_weights: Floats | None = None
    """What `weights` returns, unless all are 1."""

    @classmethod
    def of(cls, points: ArrayLike, labels: ArrayLike) -> "Sample":
        """Codes follow the sorted labels, but of two the greater is C₁, as in scikit-learn."""
        names, points = column_names(points), as_points(points)
        labels = as_labels(labels, len(points))
        if (labels != labels).any():
            raise ValueError("labels must not include NaN")
        distinct = np.unique(labels)
        if len(distinct) == 2:
            codes = (labels == distinct[0]).astype(np.intp)
            return cls(points, codes, distinct[::-1], swapped=True, column_names=names)
        return cls(points, np.searchsorted(distinct, labels), distinct, column_names=names)

    @property
    def class_count(self) -> int:
        return len(self.labels)

    @cached_property
    def inputs(self) -> Floats:
        """(N, 2): the points as the method sees them."""
        return self.scaling(self.points)

    @cached_property
    def weights(self) -> Floats:
        """(N,): cₙ > 0, which multiplies each point's loss."""
        return np.ones(len(self.codes)) if self.given_weights is None else self.given_weights

    @property
    def class_weights(self) -> Floats:
        """(K,): cₖ, which every point of class k has."""
        return self.weights[np.unique(self.codes, return_index=True)[1]]

    @cached_property
    def is_weighted(self) -> bool:
        return self.given_weights is not None and bool((self.given_weights != 1).any())

    @cached_property
    def membership(self) -> Flags:
        """(J, N): where each output should be high. Two classes share one output, high on C₁."""
        outputs = 1 if self.class_count == 2 else self.class_count
        return self.codes == np.arange(outputs)[:, None]

    def standardised(self) -> "Sample":
        return replace(self, scaling=Scaling.standardising(self.points))

    def weighted(self, weights: Floats) -> "Sample":
        return replace(self, given_weights=weights)

    def subset(self, rows: Ints | Flags) -> "Sample":
        """The chosen points, unscaled and unweighted. Codes close up if a class drops out."""
        kept, codes = np.unique(self.codes[rows], return_inverse=True)
        return Sample(
            self.points[rows], codes, self.labels[kept], PLOT_UNITS, self.swapped, self.column_names
        )
