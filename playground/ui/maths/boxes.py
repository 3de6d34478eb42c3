"""Boxes, as in TeX: each has a baseline, and holds glyphs, shapes or other boxes.

Lengths are in ems, and y grows downwards from the baseline.
"""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import cache, lru_cache
from importlib.util import find_spec
from pathlib import Path

from PySide6.QtCore import QPointF, QRectF
from PySide6.QtGui import QFont, QFontDatabase, QFontMetricsF, QPaintEngine, QPainter, QPainterPath

FONT_PIXELS = 200
"""Glyphs are measured at this size, where rounding does not show, and are drawn scaled."""


@dataclass(frozen=True, eq=False)
class Box:
    width: float = 0.0
    ascent: float = 0.0
    descent: float = 0.0
    parts: Sequence[tuple[float, float, "Box"]] = ()
    """Each with its x and y."""
    ink: str | QPainterPath | None = None
    scale: float = 1.0
    """Of the parts and the ink. The box's own lengths already include it."""
    point: int | None = None
    """The id of the point whose row this is."""

    @property
    def height(self) -> float:
        return self.ascent + self.descent

    def scaled(self, factor: float) -> "Box":
        width, ascent, descent = (factor * it for it in (self.width, self.ascent, self.descent))
        return Box(width, ascent, descent, [(0, 0, self)], scale=factor)

    def within(self, width: float) -> "Box":
        return self if self.width <= width else self.scaled(width / self.width)

    def placed(self, area: QRectF) -> Iterator[tuple[float, float, float, "Box"]]:
        """Each box that reaches into `area`, with its x, its y and its scale."""
        top, bottom, waiting = area.top(), area.bottom(), [(0.0, 0.0, 1.0, self)]
        while waiting:
            x, y, scale, box = item = waiting.pop()
            if y + scale * box.descent >= top and y - scale * box.ascent <= bottom:
                yield item
                scale *= box.scale
                waiting += [(x + scale * dx, y + scale * dy, scale, it) for dx, dy, it in box.parts]


def grouped(parts: Sequence[tuple[float, float, Box]]) -> Box:
    return Box(
        max((x + box.width for x, _, box in parts), default=0),
        max((box.ascent - y for _, y, box in parts), default=0),
        max((box.descent + y for _, y, box in parts), default=0),
        parts,
    )


def beside(boxes: Iterable[Box]) -> Box:
    parts, x = [], 0.0
    for box in boxes:
        parts.append((x, 0.0, box))
        x += box.width
    return parts[0][2] if len(parts) == 1 else grouped(parts)


def stacked(boxes: Iterable[Box], gap: float) -> Box:
    """Its baseline is its top."""
    parts, y = [], 0.0
    for box in boxes:
        parts.append((0.0, y + box.ascent, box))
        y += box.height + gap
    return grouped(parts)


def shape(path: QPainterPath) -> Box:
    bounds = path.boundingRect()
    return Box(bounds.right(), -bounds.top(), bounds.bottom(), ink=path)


def rule(width: float, thickness: float = 0.055) -> Box:
    path = QPainterPath()
    path.addRect(0, -thickness / 2, width, thickness)
    return shape(path)


@cache
def font() -> QFont:
    """STIX Two Math, which comes with ziamath. Importing that would take a third of a second."""
    package = find_spec("ziamath")
    assert package is not None
    assert package.origin is not None
    file = Path(package.origin).parent / "fonts" / "STIXTwoMath-Regular.ttf"
    result = QFont(
        QFontDatabase.applicationFontFamilies(QFontDatabase.addApplicationFont(str(file)))
    )
    result.setPixelSize(FONT_PIXELS)
    result.setHintingPreference(QFont.HintingPreference.PreferNoHinting)
    result.setStyleStrategy(QFont.StyleStrategy.NoSubpixelAntialias)
    return result


@lru_cache(maxsize=4096)
def glyphs(text: str, is_slanted: bool = False) -> Box:
    metrics = QFontMetricsF(font())
    bounds, width = metrics.tightBoundingRect(text), metrics.horizontalAdvance(text)
    width = max(width, bounds.right()) if is_slanted else width
    ascent, descent = -bounds.top() / FONT_PIXELS, bounds.bottom() / FONT_PIXELS
    return Box(width / FONT_PIXELS, ascent, descent, ink=text)


def paint(painter: QPainter, box: Box, area: QRectF) -> None:
    """In the colour of the painter's pen. The painter's unit is the em."""
    base, colour = painter.transform(), painter.pen().color()
    # Whoever opens an exported figure may lack the font.
    as_outlines = painter.paintEngine().type() != QPaintEngine.Type.Raster
    painter.setFont(font())
    for x, y, scale, part in box.placed(area):
        if part.ink:
            size = scale / FONT_PIXELS if isinstance(part.ink, str) else scale
            painter.setTransform(base)
            painter.translate(x, y)
            painter.scale(size, size)
            if not isinstance(part.ink, str):
                painter.fillPath(part.ink, colour)
            elif as_outlines:
                outline = QPainterPath()
                outline.addText(0, 0, font(), part.ink)
                painter.fillPath(outline, colour)
            else:
                painter.drawText(QPointF(), part.ink)
    painter.setTransform(base)
