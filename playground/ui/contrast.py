"""Contrast as WCAG 2 defines it: from 1 for equal colours to 21 for black on white."""

from functools import lru_cache

from PySide6.QtGui import QColor

LEAST_CONTRAST = 3.0
"""What a marker or a line needs against whatever lies behind it."""


def contrast(first: QColor, second: QColor) -> float:
    darker, lighter = sorted(map(_luminance, (first, second)))
    return (lighter + 0.05) / (darker + 0.05)


def mixed(colour: QColor, other: QColor, share: float) -> QColor:
    """With that share of the other colour."""
    pairs = zip(_channels(colour), _channels(other), strict=True)
    return QColor(*(round(own + share * (theirs - own)) for own, theirs in pairs))


@lru_cache(maxsize=512)
def standing_out(colour: str, paper: str, least: float) -> QColor:
    """Darkened on light paper, or lightened on dark, until it has that contrast with it."""
    extreme = QColor("black" if _luminance(QColor(paper)) > 0.5 else "white")
    steps = (mixed(QColor(colour), extreme, step / 50) for step in range(50))
    return next((it for it in steps if contrast(it, QColor(paper)) >= least), extreme)


def subdued(colour: QColor, paper: QColor, share: float, most: float) -> QColor:
    """Faded until a tint with that share of it has no more than that contrast with the paper."""
    steps = (mixed(colour, paper, step / 50) for step in range(51))
    return next(it for it in steps if contrast(mixed(paper, it, share), paper) <= most)


def _channels(colour: QColor) -> tuple[int, int, int]:
    return colour.red(), colour.green(), colour.blue()


def _luminance(colour: QColor) -> float:
    shares = (channel / 255 for channel in _channels(colour))
    red, green, blue = (
        it / 12.92 if it <= 0.04045 else ((it + 0.055) / 1.055) ** 2.4 for it in shares
    )
    return 0.2126 * red + 0.7152 * green + 0.0722 * blue
