"""Two classes are linearly separable exactly when their convex hulls do not meet."""

from itertools import combinations

import numpy as np

from playground.learning.arrays import Floats
from playground.learning.sample import Sample
from playground.learning.scaling import Scaling


def convex_hull(points: Floats) -> Floats:
    """The corners in order. Points on a line give its two ends."""
    from scipy.spatial import ConvexHull, QhullError

    try:
        return points[ConvexHull(Scaling.standardising(points)(points)).vertices]
    except QhullError:
        return points[np.lexsort(points.T)[[0, -1]]]


def class_hulls(sample: Sample) -> list[Floats]:
    return [convex_hull(sample.points[sample.codes == code]) for code in range(sample.class_count)]


def separable(hulls: list[Floats]) -> bool:
    """Whether a line can be put between every pair of classes."""
    units = Scaling.standardising(np.concatenate(hulls))
    return all(_apart(units(first), units(second)) for first, second in combinations(hulls, 2))


def _apart(first: Floats, second: Floats) -> bool:
    """Convex shapes that do not meet cast separate shadows across one of their edges."""
    edges = np.concatenate([np.roll(hull, 1, axis=0) - hull for hull in (first, second)])
    # The last direction serves hulls that are points, or segments of one line.
    directions = np.vstack([edges[:, ::-1] * (1, -1), first[0] - second[0]])
    a, b = directions @ first.T, directions @ second.T
    gaps = np.maximum(a.min(axis=1) - b.max(axis=1), b.min(axis=1) - a.max(axis=1))
    return bool((gaps > 1e-12 * np.hypot(*directions.T)).any())
