"""How far to go along a Newton step that changes the band."""

import numpy as np

from playground.learning.arrays import Floats


def best_share(edges: Floats, moves: Floats, slope: float, curvature: float) -> float:
    """The share of the step, from 0 to 1, at which the softened primal is least.

    Over the step, what each point asks for changes by `moves`. It is in the band while that change
    lies between its two `edges`, and adds move² to the curvature meanwhile. So the slope is
    piecewise linear. `slope` and `curvature` are those at the start.
    """
    times = np.minimum(edges / np.where(moves, moves, 1e-100), 1)
    enters, leaves = np.minimum(*times), np.maximum(*times)
    enters[(enters < 0) | (leaves <= 0)] = 1
    leaves[leaves <= 0] = 1
    times, squares = np.concatenate([[0.0], enters, leaves, [1.0]]), moves * moves
    order = times.argsort(kind="stable")
    changes = np.concatenate([[curvature], squares, -squares, [0.0]])[order]
    times, curvatures = times[order], np.maximum(changes.cumsum()[:-1], 0)
    slopes = slope + (curvatures * (times[1:] - times[:-1])).cumsum()
    piece = int(slopes.searchsorted(0))
    if piece == len(slopes) or not curvatures[piece]:
        return 1.0
    return float(times[piece] - (slopes[piece - 1] if piece else slope) / curvatures[piece])
