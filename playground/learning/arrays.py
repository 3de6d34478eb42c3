"""Names for the kinds of array that the package passes around."""

from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

Floats = NDArray[np.float64]
Ints = NDArray[np.intp]
Flags = NDArray[np.bool_]
Labels = NDArray[Any]


def as_points(points: ArrayLike) -> Floats:
    """A read-only (N, 2) copy, so that the caller may go on editing the original."""
    array = np.array(points, dtype=float, order="C")
    if array.size == 0 or array.shape == (2,):
        array = array.reshape(-1, 2)
    if array.ndim != 2 or array.shape[1] != 2:
        raise ValueError(f"points must have shape (N, 2), not {array.shape}")
    if not np.isfinite(array).all():
        raise ValueError("points must be finite, but they include NaN or infinity")
    array.flags.writeable = False
    return array
