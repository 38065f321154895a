"""Word files and workbooks. Only their text is read: no macro or formula is run, and no link is followed."""

import datetime
import io
import re
import zipfile
import zlib
from collections.abc import Iterator
from functools import reduce

from lxml import etree

from boe_gui.corpus import InputError
from boe_gui.formats.source import limits
from boe_gui.formats.source.listing import SAFE_METHODS

from .article import Article

_OLD_OR_LOCKED = b"\xd0\xcf\x11\xe0"  # Office 97 files, and newer ones that have a password
_ZIP_ERRORS = (zipfile.BadZipFile, zlib.error, EOFError, RuntimeError, ValueError)
_CELL_PLACE = re.compile(rb"<(?:\w+:)?c\s[^>]*?\br=[\"']([A-Z]{1,3})([0-9]{1,7})")
_W = "{http://schemas.openxmlformats.org/wordprocessingml/2006/main}"
_CHARACTERS = {f"{_W}tab": "\t", f"{_W}br": "\n", f"{_W}cr": "\n", f"{_W}noBreakHyphen": "-"}
# Text that a tracked change moved away, the second copy of a text box, and tab stops.
_NOT_SHOWN = (
    f"{_W}moveFrom",
    "{http://schemas.openxmlformats.org/markup-compatibility/2006}Fallback",
    f"{_W}tabs",
)


def read_word(path: str, content: bytes) -> Article:
    """The paragraphs of the body and its tables, with tracked changes as if accepted."""
    import docx

    if content.startswith(_OLD_OR_LOCKED):
        raise InputError(f"{path}: has a password, or is an old Word file. Save it as a plain .docx.")
    try:
        _archive(path, content)
        body = docx.Document(io.BytesIO(content)).element.body
    except (*_ZIP_ERRORS, KeyError, AttributeError, etree.XMLSyntaxError) as error:
        raise InputError(f"{path}: not a readable Word file ({error}).") from error
    etree.strip_elements(body, *_NOT_SHOWN)
    # The library's own `text` leaves out what was inserted under Track Changes.
    paragraphs = ("".join(_characters(paragraph)).strip() for paragraph in body.iter(f"{_W}p"))
    return Article(path, "\n\n".join(filter(None, paragraphs)))


def _characters(paragraph: etree._Element) -> Iterator[str]:
    for element in paragraph.iter(f"{_W}t", *_CHARACTERS):
        if next(element.iterancestors(f"{_W}p")) is paragraph:  # not of a text box inside it
            yield _CHARACTERS.get(element.tag) or element.text or ""


def read_sheets(path: str, content: bytes) -> dict[str, list[list[str]]]:
    """The rows of each visible sheet that has any, by its name."""
    from python_calamine import CalamineError, CalamineWorkbook, SheetTypeEnum, SheetVisibleEnum

    try:
        if zipfile.is_zipfile(io.BytesIO(content)):
            _check_extent(path, _archive(path, content))
        workbook = CalamineWorkbook.from_filelike(io.BytesIO(content))
        sheets = {
            sheet.name: workbook.get_sheet_by_name(sheet.name).to_python(skip_empty_area=False)
            for sheet in workbook.sheets_metadata
            if sheet.typ == SheetTypeEnum.WorkSheet and sheet.visible == SheetVisibleEnum.Visible
        }
    except (*_ZIP_ERRORS, CalamineError, OSError) as error:
        hint = " If it has a password, save it without." if content.startswith(_OLD_OR_LOCKED) else ""
        raise InputError(f"{path}: not a readable workbook ({error}).{hint}") from error
    return {name: [list(map(_cell_text, row)) for row in rows] for name, rows in sheets.items() if rows}


def _cell_text(cell: object) -> str:
    if isinstance(cell, float) and cell.is_integer():
        return str(int(cell))
    return cell.isoformat() if isinstance(cell, datetime.date) else str(cell).replace("_x000D_", "")


def _archive(path: str, content: bytes) -> zipfile.ZipFile:
    archive = zipfile.ZipFile(io.BytesIO(content))
    members = archive.infolist()
    limits.check_size(f"{path}, unpacked", sum(member.file_size for member in members), limits.UNPACKED_BYTES)
    if any(member.compress_type not in SAFE_METHODS for member in members):
        raise zipfile.BadZipFile("it is packed by a method other than Deflate")
    archive.testzip()  # reads in small pieces, and so meets an understated size before a library does
    return archive


def _check_extent(path: str, archive: zipfile.ZipFile) -> None:
    """The library sets memory aside for every cell up to the last, however few are filled."""
    for name in filter(lambda name: "worksheets/" in name, archive.namelist()):
        rows, letters = 0, set()
        for place in _CELL_PLACE.finditer(re.sub(rb"<(\w+:)?c\s[^>]*/>", b"", archive.read(name))):
            rows = max(rows, int(place[2]))
            letters.add(place[1])
        columns = max((reduce(lambda n, letter: 26 * n + letter - 64, own, 0) for own in letters), default=0)
        limits.check_rows(path, rows)
        if rows * columns > limits.SHEET_CELLS:
            raise InputError(
                f"{path}: a sheet spans more than {limits.SHEET_CELLS:,} cells. Delete any that lie far out."
            )
