"""Lines are (M, 2) arrays in which a row of NaN lifts the pen."""

from collections.abc import Iterable

import numpy as np

from playground.learning.arrays import Floats

NO_POINTS = np.empty((0, 2))
PEN_UP = np.full((1, 2), np.nan)


def joined(pieces: Iterable[Floats]) -> Floats:
    return np.concatenate([part for piece in pieces for part in (piece, PEN_UP)] or [PEN_UP])[:-1]


def segments(starts: Floats, ends: Floats) -> Floats:
    return np.stack([starts, ends, np.full_like(starts, np.nan)], axis=1).reshape(-1, 2)


def thinned(pixels: Floats) -> Floats:
    """Drop vertices from straight stretches. The line moves by a sixth of a pixel at most."""
    if len(pixels) < 3:
        return pixels
    steps = np.diff(pixels[:, 0] + 1j * pixels[:, 1])
    lengths = np.abs(steps)
    # A repeated vertex has no direction, so the turn there counts as large.
    turns = np.where(lengths[1:] * lengths[:-1] > 0, np.angle(steps[1:] * steps[:-1].conj()), 1)
    travelled = np.cumsum(np.where(lengths[:-1] < 8, lengths[:-1], 8)) // 8
    turned = np.cumsum(np.abs(turns)) // 0.08
    keep = np.ones(len(pixels), bool)
    keep[1:-1] = (np.diff(travelled, prepend=0) > 0) | (np.diff(turned, prepend=0) > 0)
    return pixels[keep]


def dashes(pixels: Floats, pattern: Floats, may_bend: bool = True) -> Floats:
    """Both ends of each straight piece that is inked. `pattern` is lengths: on, off, on, off, …

    A dash that may not bend is one piece, which is quicker to paint.
    """
    vertices = pixels[:, 0] + 1j * pixels[:, 1]
    lengths = np.fmax(np.abs(vertices[1:] - vertices[:-1]), 1e-6)  # a lifted pen hardly moves
    at, known = np.concatenate([[0], lengths.cumsum()]), ~np.isnan(vertices)
    switches = (np.arange(0, at[-1], pattern.sum())[:, None] + pattern.cumsum()).ravel()
    is_corner = np.full(len(at), True)
    if not may_bend:
        is_corner[1:-1] = ~(known[:-2] & known[2:])  # where the pen is lifted or put down
    cuts = np.sort(np.concatenate([at[is_corner], switches[switches < at[-1]]]))
    starts, ends = cuts[:-1], cuts[1:]
    inked = (switches.searchsorted(starts, "right") % 2 == 0) & (ends - starts > 1e-3)
    pieces = np.column_stack([starts[inked], ends[inked]]).ravel()
    return np.interp(pieces, at[known], vertices[known]).view(float).reshape(-1, 2)


def clipped(pixels: Floats, width: float, height: float) -> Floats:
    """Cut off what lies far outside the picture, which a deep zoom would make endless to dash."""
    if not (np.abs(pixels) > max(width, height) + 2000).any():
        return pixels
    low, high = np.array([-50.0, -50.0]), np.array([width + 50, height + 50])
    starts, steps = pixels[:-1], np.diff(pixels, axis=0)
    with np.errstate(all="ignore"):
        to_low, to_high = (low - starts) / steps, (high - starts) / steps
        enter = np.minimum(to_low, to_high).max(axis=1).clip(min=0)
        leave = np.maximum(to_low, to_high).min(axis=1).clip(max=1)
    seen = enter < leave
    starts, steps = starts[seen], steps[seen]
    return segments(starts + enter[seen, None] * steps, starts + leave[seen, None] * steps)
