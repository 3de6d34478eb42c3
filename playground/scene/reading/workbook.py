"""Excel workbooks. The first visible sheet with points on it is read."""

import io
import re
import zipfile
from collections.abc import Iterator
from typing import Any

from python_calamine import CalamineWorkbook, SheetTypeEnum, SheetVisibleEnum

from playground.scene.points import SceneError
from playground.scene.reading.layout import table_from_rows
from playground.scene.reading.table import Table, check_size

_WIDE_COLUMN = re.compile(rb' r="([A-Z]{2,})\d')
_ROW_NUMBER = re.compile(rb'row r="(\d{1,12})"')
_DAMAGED = "The workbook is damaged, or is not an .xlsx file."


def read_workbook(data: bytes, max_bytes: int) -> Table:
    _check_archive(data, max_bytes)
    refusals = []
    try:
        for rows in _sheets(data):
            try:
                return table_from_rows(([_text(cell) for cell in row] for row in rows), None)
            except SceneError as refusal:
                refusals.append(refusal)
    except BaseException as error:
        # A panic in the Rust library arrives as a BaseException that cannot be imported.
        if isinstance(error, Exception) or type(error).__name__ == "PanicException":
            raise SceneError(_DAMAGED) from error
        raise
    raise refusals[0] if refusals else SceneError("The workbook is empty.")


def _sheets(data: bytes) -> Iterator[Iterator[list[Any]]]:
    book = CalamineWorkbook.from_filelike(io.BytesIO(data))
    for about in book.sheets_metadata:
        if about.typ == SheetTypeEnum.WorkSheet and about.visible == SheetVisibleEnum.Visible:
            sheet = book.get_sheet_by_name(about.name, load_merged_cells=False)
            if sheet.height:
                yield sheet.iter_rows()


def _text(cell: Any) -> str:
    return repr(cell).removesuffix(".0") if isinstance(cell, float) else str(cell)


def _check_archive(data: bytes, max_bytes: int) -> None:
    try:
        archive = zipfile.ZipFile(io.BytesIO(data))
        if "xl/workbook.xml" not in archive.namelist():
            raise SceneError("This archive is not an .xlsx workbook. Unpack it, or save as CSV.")
        if sum(part.file_size for part in archive.infolist()) > max_bytes:
            raise SceneError(f"The workbook unpacks to more than {max_bytes // 10**6} MB.")
        for name in archive.namelist():
            if name.startswith("xl/worksheets/"):
                check_size(*_extent(archive, name))
    except SceneError:
        raise
    except Exception as error:  # zipfile and its codecs raise many kinds
        raise SceneError(_DAMAGED) from error


def _extent(archive: zipfile.ZipFile, name: str) -> tuple[int, int]:
    """A sheet is loaded as a full rectangle, so one stray far cell could exhaust the memory."""
    rows, columns, tail = 1, 26, b""
    with archive.open(name) as part:
        while piece := part.read(1 << 18):
            piece, tail = tail + piece, piece[-32:]
            rows = max([rows, *map(int, _ROW_NUMBER.findall(piece))])
            for letters in set(_WIDE_COLUMN.findall(piece)):
                places = enumerate(reversed(letters[:4]))
                columns = max(columns, sum((code - 64) * 26**place for place, code in places))
    return rows, columns
