"""A spreadsheet's file as text, whichever way it was saved."""

import csv
import io
from zipfile import BadZipFile, ZipFile

from charset_normalizer import from_bytes
from python_calamine import CalamineError, CellError, SheetVisibleEnum, load_workbook

from tableside.isolated import Exhausted, isolated
from tableside.poker.errors import Malformed

MOST_UNPACKED_MB = 10
MOST_CELLS = 500_000
_MEGABYTES, _SECONDS = 200, 20
_ZIP, _XLS = b"PK\x03\x04", b"\xd0\xcf\x11\xe0"
_TOO_MANY = f"It is over the limit of {MOST_CELLS:,} cells, counting the empty ones between the others."


def sheets_in(data: bytes) -> dict[str, str]:
    """As CSV, by name. A file of text is one sheet, with no name."""
    if not data.startswith((_ZIP, _XLS)):
        # With every encoding to choose from, it misreads short lists of names.
        readings = from_bytes(data, cp_isolation=["utf_8", "utf_16", "cp1252"], threshold=10)
        # Any UTF-8 also passes for Windows-1252, in which its euro signs can look the likelier.
        if not (text := min(readings, key=lambda reading: reading.encoding == "cp1252", default=None)):
            raise Malformed('It is not a spreadsheet, or text that can be read. Save it again as "CSV UTF-8".')
        return {"": str(text).removeprefix("\ufeff")}
    try:
        # A sheet is unpacked whole, so two cells in its far corners would take all the memory there is.
        return isolated(_workbook, data, megabytes=_MEGABYTES, seconds=_SECONDS)
    except Exhausted as error:
        raise Malformed(_TOO_MANY) from error


def _workbook(data: bytes) -> dict[str, str]:
    try:
        members = ZipFile(io.BytesIO(data)).infolist() if data.startswith(_ZIP) else []
        if sum(member.file_size for member in members) > MOST_UNPACKED_MB * 2**20:
            raise Malformed(f"It unpacks to more than the limit of {MOST_UNPACKED_MB} MB.")
        workbook, sheets, cells = load_workbook(io.BytesIO(data)), {}, 0
        for name in (each.name for each in workbook.sheets_metadata if each.visible == SheetVisibleEnum.Visible):
            if not (sheet := workbook.get_sheet_by_name(name)).end:
                continue
            if (cells := cells + (sheet.total_height + 1) * (sheet.total_width + 1)) > MOST_CELLS:
                raise Malformed(_TOO_MANY)
            text = io.StringIO()
            rows = sheet.to_python(skip_empty_area=False, preserve_errors=True)
            csv.writer(text).writerows(map(_typed, row) for row in rows)
            sheets[name] = text.getvalue()
    except (BadZipFile, CalamineError) as error:
        if "Cell limit" in str(error):
            raise Malformed(_TOO_MANY) from error
        raise Malformed("It is not a workbook that can be read. It may be damaged, or have a password.") from error
    return sheets or {"": ""}


def _typed(cell: object) -> str:
    if isinstance(cell, CellError):
        return cell.value
    if not isinstance(cell, float):
        return str(cell)
    # Four decimals cannot be mistaken for thousands.
    return f"{cell:.0f}" if cell.is_integer() else f"{cell:.4f}"
