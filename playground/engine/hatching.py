"""Parallel strokes over part of a plot: for ambiguous areas, and for regions in print."""

import numpy as np

from playground.engine.field import Field
from playground.engine.polylines import NO_POINTS, segments
from playground.learning.arrays import Flags, Floats

CLASS_ANGLES = (
    *((45,), (135,), (90,), (45, 135), (0,), (0, 90), (20,), (110,), (160,), (70,)),
    *((20, 110), (70, 160), (60, 120), (30, 150), (0, 60), (0, 120), (45, 90), (90, 135)),
    *((0, 60, 120), (30, 90, 150)),
)
"""For each class, the directions of its strokes in degrees."""


def region_hatching(
    field: Field, zone: int, owner: int, spacing: float, band: int | None
) -> Floats:
    """Every other stroke stops at the margin band, which makes the band paler."""
    inside = field.zones[0] == zone
    beyond_band = inside if band is None else inside & (np.abs(field.values[band]) > 1)
    apart = 2 * spacing * len(CLASS_ANGLES[owner])
    return np.concatenate(
        [
            hatching(field, covered, angle, apart, shift)
            for angle in CLASS_ANGLES[owner]
            for covered, shift in ((inside, 0), (beyond_band, apart / 2))
        ]
    )


def hatching(
    field: Field, covered: Flags, angle: float, spacing: float, shift: float = 0
) -> Floats:
    """Over the nodes that are `covered`. `spacing` and `shift` are in pixels."""
    rows, columns = (np.flatnonzero(covered.any(axis=axis)) for axis in (1, 0))
    if not len(rows):
        return NO_POINTS
    # Pixels are complex numbers here, so that dividing by `along` turns the strokes level.
    along, (width, height) = np.exp(-1j * np.radians(angle)), field.step
    corners = np.add.outer(width * columns[[0, -1]], 1j * height * rows[[0, -1]]) / along
    first = spacing * np.floor(corners.imag.min() / spacing) + shift + 0.5
    offsets = np.arange(first, corners.imag.max(), spacing)
    steps = np.arange(corners.real.min() - field.cell, corners.real.max() + field.cell, field.cell)
    pixels = along * np.add.outer(1j * offsets, steps)

    padded = np.pad(covered, 1)
    row = np.rint(pixels.imag / height + 1).astype(np.intp).clip(0, len(padded) - 1)
    column = np.rint(pixels.real / width + 1).astype(np.intp).clip(0, len(padded[0]) - 1)
    line, step = np.nonzero(np.diff(padded[row, column], prepend=False, append=False))
    ends = along * (1j * offsets[line] + steps[0] + field.cell * (step - 0.5))
    xy = field.viewport.to_plot(np.column_stack([ends.real, ends.imag]))
    return segments(xy[::2], xy[1::2])
