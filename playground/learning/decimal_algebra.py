"""Linear algebra on arrays of decimals, which have as many digits as the context asks for."""

from collections.abc import Callable
from decimal import Decimal
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

Decimals = NDArray[Any]

decimals: Callable[[ArrayLike], Any] = np.frompyfunc(Decimal, 1, 1)


def gram_schmidt(counted: Decimals, carried: Decimals) -> Decimals:
    """The combinations of the `carried` rows that would make the `counted` rows orthonormal."""
    rows, end = np.hstack([counted, carried]), counted.shape[1]
    for place, row in enumerate(rows):
        row /= (row[:end] @ row[:end]).sqrt()
        used = np.flatnonzero(row)
        overlaps = rows[place + 1 :, used[used < end]] @ row[used[used < end]]
        rows[place + 1 :, used] -= np.outer(overlaps, row[used])
    return rows[:, end:]


def back_substitution(upper: Decimals, right: Decimals) -> Decimals:
    """upper⁻¹ right, for a triangular matrix."""
    solved = right.copy()
    for row in reversed(range(len(upper))):
        solved[row] = (right[row] - upper[row, row + 1 :] @ solved[row + 1 :]) / upper[row, row]
    return solved
