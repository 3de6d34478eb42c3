"""The points. Those that a drag leaves alone are drawn once, onto a sheet."""

import math

import numpy as np
from PySide6.QtCore import QRectF
from PySide6.QtGui import QImage, QPixmap

from playground.engine.marks import Badge, Badges
from playground.learning.arrays import Flags
from playground.scene.points import Points
from playground.ui.canvas.surface import Surface
from playground.ui.canvas.symbols import Symbol, marker_radius

MOST_SHAPES = 12_000
"""With more points than this in view, each is a plain dot, and only the rarer badges are drawn."""
MOST_CROWDED_BADGES = 1500
MOST_LOOSE = 40


class Markers:
    def __init__(self) -> None:
        self.radius = 5.5
        self.is_crowded = False
        self._sheet = QPixmap()
        self._drawn = Points()
        self._drawn_for: object = None
        self._loose: Flags = np.empty(0, bool)
        """The points that are left off the sheet because they are moving or new."""

    def paint(self, surface: Surface, points: Points, visible: bool) -> None:
        view = surface.viewport
        if surface.ratio is None:
            self.paint_afresh(surface, points, visible)
            return
        conditions = view, surface.look, surface.ratio
        loose = self._left_off(points) if conditions == self._drawn_for else None
        if loose is None:
            self.measure(surface, points)
            moved = self._changed(points) if conditions == self._drawn_for else None
            is_drag = moved is not None and len(points) == len(self._drawn)
            loose = moved if moved is not None and is_drag else np.zeros(len(points), bool)
            still = points.subset(~loose)
            self._sheet = surface.recorded(
                view.width, view.height, lambda sheet: self.paint_points(sheet, still)
            )
        self._drawn, self._drawn_for, self._loose = points, conditions, loose
        if visible:
            surface.painter.drawPixmap(0, 0, self._sheet)
            self.paint_points(surface, points.subset(np.flatnonzero(self._loose)))

    def paint_afresh(self, surface: Surface, points: Points, visible: bool = True) -> None:
        self.measure(surface, points)
        if visible:
            self.paint_points(surface, points)

    def paint_badges(self, surface: Surface, points: Points, badges: Badges) -> None:
        if self.is_crowded and len(badges.ids) > MOST_CROWDED_BADGES:
            if badges.badge != Badge.SELECTED:
                return
            badges = Badges(badges.ids[:: len(badges.ids) // 300], badges.badge)
        rows, present = points.find(badges.ids)
        pixels = surface.viewport.to_pixels(points.xy[rows[present]])
        if badges.sizes is None:
            radius = max(self.radius, 3.5) if len(rows) < 50 else self.radius
            surface.place(Symbol(badges.badge, radius, surface.look), pixels)
            return
        radii = np.rint(2 * self.radius * (0.75 + 1.5 * badges.sizes[present])) / 2
        for radius in np.unique(radii).tolist():
            surface.place(Symbol(badges.badge, radius, surface.look), pixels[radii == radius])

    def _changed(self, points: Points) -> Flags | None:
        """Which points have moved or come since the last paint. None if more has changed."""
        old, count = self._drawn, len(self._drawn)
        for name in ("ids", "classes", "is_test"):
            now, before = getattr(points, name), getattr(old, name)
            if now is not before and not np.array_equal(now[:count], before):
                return None
        changed = np.arange(len(points)) >= count
        if points.xy is not old.xy:
            different = points.xy[:count] != old.xy
            changed[:count] = different[:, 0] | different[:, 1]
        return changed

    def _left_off(self, points: Points) -> Flags | None:
        """The points that the sheet lacks, if it is still right for all the others."""
        if points is self._drawn:
            return self._loose
        changed, count = self._changed(points), len(self._drawn)
        if changed is None or (changed[:count] & ~self._loose).any():
            return None
        loose = np.append(self._loose, changed[count:])
        return loose if loose.sum() <= max(changed[:count].sum(), MOST_LOOSE) else None

    def measure(self, surface: Surface, points: Points) -> None:
        view = surface.viewport
        count = int(view.shows(view.to_pixels(points.xy)).sum())
        self.radius = marker_radius(count, surface.look, view.width * view.height)
        self.is_crowded = count > MOST_SHAPES

    def paint_points(self, surface: Surface, points: Points) -> None:
        if self.is_crowded and len(points) > MOST_SHAPES:
            _paint_dots(surface, points)
            return
        pixels = surface.viewport.to_pixels(points.xy)
        # Drawing class by class would bury the first under the last, so deal them in rounds.
        rounds = 1 + min(len(points) // 500, 5)
        groups = (~points.is_test * rounds + points.ids // 7 % rounds) * 32 + points.classes
        for group in np.unique(groups).tolist():
            symbol = Symbol(group % 32, self.radius, surface.look, hollow=group < 32 * rounds)
            surface.place(symbol, pixels[groups == group])


def _paint_dots(surface: Surface, points: Points) -> None:
    view, size = surface.viewport, 2
    pixels = view.to_pixels(points.xy)
    # A fixed shuffle, so that no class lies on top of the others.
    order = np.arange(len(points)) * 100_003 % len(points)
    order = order[view.shows(pixels)[order]]
    columns, rows = (pixels[order] / size).astype(np.intp).T
    image = np.zeros(
        (math.ceil(view.height / size) + 1, math.ceil(view.width / size) + 1), np.uint32
    )
    opacity = np.where(points.is_test[order], 0x70000000, 0xFF000000)
    image[rows, columns] = np.array(surface.look.theme.classes)[points.classes[order]] | opacity
    height, width = image.shape
    dots = QImage(image.data, width, height, QImage.Format.Format_ARGB32)
    surface.painter.drawImage(QRectF(0, 0, size * width, size * height), dots)
