"""Formulas set from LaTeX, and text with such formulas in it."""

import re
from functools import lru_cache
from html import escape

from PySide6.QtCore import QByteArray, QRectF, QSize, Qt, QUrl
from PySide6.QtGui import QImage, QPainter, QTextDocument
from PySide6.QtSvg import QSvgRenderer

OVERSAMPLING = 3
LONGEST_FORMULA = 300


@lru_cache(maxsize=256)
def _outline(latex: str) -> QSvgRenderer | None:
    """At a size of 100, with the baseline at y = 0. None if it is not valid LaTeX."""
    import ziamath

    ziamath.config.svg2 = False  # Qt cannot draw SVG 2 symbols
    try:
        if len(latex) <= LONGEST_FORMULA:
            return QSvgRenderer(
                QByteArray(ziamath.Latex(latex, size=100, inline=True).svg().encode())
            )
    except Exception:  # the parser raises many kinds, and the text may be anyone's
        pass
    return None


@lru_cache(maxsize=256)
def _image(latex: str, size: int, colour: str) -> QImage | None:
    """Padded so that its middle is the text's, which is the one alignment that Qt offers."""
    outline = _outline(latex)
    if outline is None or not outline.isValid():
        return None
    box, zoom = outline.viewBoxF(), size * 1.12 * OVERSAMPLING / 100
    middle = -0.12 * 100
    half = max(middle - box.top(), box.bottom() - middle)
    if not 0 < box.width() < 20_000 or half > 1000:
        return None
    pixels = QSize(
        round(box.width() * zoom / OVERSAMPLING + 1), round(2 * half * zoom / OVERSAMPLING)
    )
    image = QImage(pixels * OVERSAMPLING, QImage.Format.Format_ARGB32_Premultiplied)
    image.fill(Qt.GlobalColor.transparent)
    with QPainter(image) as painter:
        painter.scale(zoom, zoom)
        outline.render(painter, QRectF(0, half - middle + box.top(), box.width(), box.height()))
        painter.resetTransform()
        painter.setCompositionMode(QPainter.CompositionMode.CompositionMode_SourceIn)
        painter.fillRect(image.rect(), colour)
    return image


def formula(document: QTextDocument, latex: str, size: int, colour: str, ratio: float) -> str:
    """Rich text for a formula, whose picture is added to `document`."""
    image = _image(latex, size, colour)
    if image is None:
        return escape(f"${latex}$")
    name, shown = f"formula:{abs(hash((latex, size, colour, ratio)))}", image.size() / OVERSAMPLING
    if ratio < OVERSAMPLING:
        smooth = Qt.TransformationMode.SmoothTransformation
        image = image.scaled(shown * ratio, Qt.AspectRatioMode.IgnoreAspectRatio, smooth)
    document.addResource(QTextDocument.ResourceType.ImageResource.value, QUrl(name), image)
    size_tags = f'width="{shown.width()}" height="{shown.height()}"'
    return f'<img src="{name}" {size_tags} style="vertical-align: middle">'


def with_formulas(document: QTextDocument, text: str, size: int, colour: str, ratio: float) -> str:
    """Rich text for plain text with $formulas$ in it. Nothing else in it is markup."""
    # As in Pandoc, a formula has no space inside its dollars, so that "$5 or $6" is left alone.
    parts = re.split(r"\$(\S(?:[^$\n]*?\S)??)\$(?!\d)", text)
    return "".join(
        formula(document, part, size, colour, ratio) if place % 2 else escape(part)
        for place, part in enumerate(parts)
    ).replace("\n", "<br>")
