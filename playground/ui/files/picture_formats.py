"""An offscreen figure as an image, or as the bytes of a PNG, SVG or PDF file."""

import re
from functools import partial
from pathlib import Path

from PySide6.QtCore import QBuffer, QMarginsF, QRect, QSize, QSizeF
from PySide6.QtGui import QImage, QPageSize, QPainter, QPdfWriter, QPicture
from PySide6.QtSvg import QSvgGenerator

from playground.scene.points import SceneError
from playground.ui.files.export_task import ExportSteps
from playground.ui.files.offscreen_figure import OffscreenFigure

PICTURE_SUFFIXES = (".png", ".svg", ".pdf")
PIXELS_AT_A_TIME = 4_000_000
SANS_SERIF_FONTS = "'Segoe UI', 'Helvetica Neue', Arial, 'DejaVu Sans', sans-serif"
SERIF_FONTS = "'STIX Two Text', Cambria, 'Times New Roman', 'DejaVu Serif', serif"
_SERIF_NAME = re.compile(r"STIX|Cambria|Times|(?<!Sans )Serif")
_FONT_ATTRIBUTE = re.compile(r'font-family="([^"]*)"')  # in users' text, Qt escapes the quotes
_NOT_IN_XML = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ufffe\uffff]")


def picture_suffix(path: Path) -> str:
    if (suffix := path.suffix.lower()) not in PICTURE_SUFFIXES:
        raise SceneError(f"A picture's name must end in .png, .svg or .pdf, unlike {path.name}.")
    return suffix


def image_of(figure: OffscreenFigure, pixels: QSize) -> ExportSteps[QImage]:
    image = QImage(pixels, QImage.Format.Format_RGB32)
    if image.isNull():
        raise MemoryError
    # The same along both axes: with any difference, Qt draws lines hundreds of times slower.
    scale = min(pixels.width() / figure.width(), pixels.height() / figure.height())
    with QPainter(image) as painter:
        rows = PIXELS_AT_A_TIME // pixels.width()
        for top in range(0, pixels.height(), rows):
            if top:
                yield 0.0
            painter.fillRect(QRect(0, top, pixels.width(), rows), figure.look.theme.paper)
        painter.scale(scale, scale)
        yield from figure.paint(painter)
    return image


def encoded(
    figure: OffscreenFigure, suffix: str, pixels: QSize, centimetres: QSizeF
) -> ExportSteps[bytes]:
    """Each format records its size on paper. Only a PNG has `pixels`."""
    if suffix == ".png":
        image = yield from image_of(figure, pixels)
        image.setDotsPerMeterX(density := round(100 * pixels.width() / centimetres.width()))
        image.setDotsPerMeterY(density)
        return (yield partial(_png_of, image))
    buffer = open_buffer()
    device = _svg_writer(buffer, figure) if suffix == ".svg" else pdf_writer(buffer, centimetres)
    with QPainter(device) as painter:
        yield from paint_page(figure, painter)
    content = bytes(buffer.data().data())
    return (yield partial(_finished_svg, content, centimetres)) if suffix == ".svg" else content


def paint_page(figure: OffscreenFigure, painter: QPainter) -> ExportSteps[None]:
    """Across the whole width of the painter's page."""
    page = painter.device()
    painter.resetTransform()
    painter.fillRect(0, 0, page.width() + 1, page.height() + 1, figure.look.theme.paper)
    painter.scale(scale := page.width() / figure.width(), scale)
    yield from figure.paint(painter)


def open_buffer() -> QBuffer:
    buffer = QBuffer()
    buffer.open(QBuffer.OpenModeFlag.WriteOnly)
    return buffer


def pdf_writer(buffer: QBuffer, centimetres: QSizeF) -> QPdfWriter:
    pdf, exactly = QPdfWriter(buffer), QPageSize.SizeMatchPolicy.ExactMatch
    pdf.setCreator("Discriminant Playground")
    # As the screen's, since Qt scales type that was set for one resolution to any other.
    pdf.setResolution(QPicture().logicalDpiX())
    pdf.setPageSize(QPageSize(centimetres * 10, QPageSize.Unit.Millimeter, "", exactly))
    pdf.setPageMargins(QMarginsF())
    return pdf


def _svg_writer(buffer: QBuffer, figure: OffscreenFigure) -> QSvgGenerator:
    svg = QSvgGenerator(QSvgGenerator.SvgVersion.Svg11)
    svg.setOutputDevice(buffer)
    svg.setResolution(figure.logicalDpiX())
    svg.setSize(figure.size())
    svg.setViewBox(figure.rect())
    svg.setTitle("Discriminant Playground")
    svg.setDescription("; ".join(method.caption for method in figure.drawn_scene.methods))
    return svg


def _finished_svg(content: bytes, centimetres: QSizeF) -> bytes:
    """Qt gives it the size that its pixels have on the screen, and fonts with no fallback."""
    size = f'<svg width="{centimetres.width():.4g}cm" height="{centimetres.height():.4g}cm"'
    text = re.sub(r'<svg width="[^"]*" height="[^"]*"', size, content.decode(), count=1)
    text = _FONT_ATTRIBUTE.sub(_with_fallbacks, text)
    return _NOT_IN_XML.sub("\ufffd", text).encode()


def _with_fallbacks(attribute: re.Match[str]) -> str:
    """A reader who lacks the one font that Qt names would see Times."""
    family = attribute[1]
    fallbacks = SERIF_FONTS if _SERIF_NAME.search(family) else SANS_SERIF_FONTS
    return f"font-family=\"'{family}', {fallbacks}\""


def _png_of(image: QImage) -> bytes:
    buffer = open_buffer()
    image.save(buffer, "PNG")  # type: ignore[call-overload]
    return bytes(buffer.data().data())
