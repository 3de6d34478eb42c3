"""Where the solver starts: from nothing, or from what an earlier state has learnt."""

from dataclasses import replace

import numpy as np

from playground.learning.arrays import Floats, Ints
from playground.learning.fit import Status
from playground.learning.svm.kernels import Kernel
from playground.learning.svm.spaces import KernelSpace, Space
from playground.learning.svm.state import NO_ROWS, State, Work

WARM = 1e-3


def cold_start(kernel: Kernel, C: float, points: Floats, targets: Floats) -> State:
    """α = 0 and w = 0."""
    zeros, origin = np.zeros(len(points)), np.zeros(2)
    weights = np.zeros(len(kernel.multinomials)) if kernel.is_polynomial else zeros
    if kernel.is_polynomial and kernel.degree == 1:
        origin = np.array([(column.min() + column.max()) / 2 for column in points.T])
    return State(kernel, C, points, targets, zeros, weights, zeros, origin)


def matching_rows(old: Floats, new: Floats) -> Ints:
    """For each new point, an old row in the same place, or −1. No old row is used twice."""
    before, after = (np.ascontiguousarray(p).view(complex)[:, 0] for p in (old, new))
    rows, shared = np.full(len(after), -1), min(len(before), len(after))
    # Most edits leave a point at the same distance from the first row or from the last.
    same = np.flatnonzero(before[:shared] == after[:shared])
    rows[same] = same
    unused = np.ones(len(before), bool)
    unused[same] = False
    sought, offered = np.flatnonzero(rows < 0), np.flatnonzero(unused)
    if min(len(sought), len(offered)) > 1:
        _, found, where = np.intersect1d(after[sought], before[offered], return_indices=True)
        rows[sought[found]] = offered[where]
    return rows


def warm_start(cold: State, old: State, rows: Ints) -> Work[Space]:
    """`cold`'s problem with `old`'s discriminant, and its α wherever `rows` finds the same point."""
    signed = np.where(old.targets[rows] * (rows >= 0) == cold.targets, old.signed[rows], 0.0)
    if cold.C != old.C:
        ratio = cold.C / old.C if np.isfinite(cold.C + old.C) else 1.0
        if np.abs(signed).max() < old.C:
            ratio = 1.0
        signed = np.clip(signed * ratio, -cold.C, cold.C)
    state = replace(cold, signed=signed, bias=old.bias, drift=old.drift)
    if cold.kernel.is_polynomial:
        state.weights = old.weights
        state.bias += float(old.weights[1:3] @ (cold.origin - old.origin))
        space = Space.of(state)
        state.sums = yield from space.sums_of(state.weights)
        return space
    # w stays as it is, so a support vector that has moved or gone leaves a ghost with target 0.
    gone = old.weights != 0
    gone[rows[rows >= 0]] = False
    ghosts = np.flatnonzero(gone)
    if len(ghosts):
        state.points = np.concatenate([cold.points, old.points[ghosts]])
        state.targets, state.signed = (
            np.concatenate([values, np.zeros(len(ghosts))]) for values in (cold.targets, signed)
        )
        rows = np.concatenate([rows, ghosts])
    new, vectors = np.flatnonzero(rows < 0), np.flatnonzero(old.weights)
    state.weights, state.sums = old.weights[rows], old.sums[rows]
    state.weights[new] = 0
    space = KernelSpace(state)
    state.sums[new] = yield from space.spread(
        old.weights[vectors], old.points[vectors], state.points[new]
    )
    return space
