"""Telling a file's format from its content."""

import re
from collections.abc import Iterator
from pathlib import Path

import charset_normalizer

from crawlers.engine.replies import Unread, refuse_deep_nesting
from crawlers.errors import InputError
from crawlers.files.tables import limits
from crawlers.files.tables.archives import first_bytes, workbook_suffix
from crawlers.files.tables.binary_tables import PARQUET, binary_grids
from crawlers.files.tables.delimited import delimited_grid
from crawlers.files.tables.documents import COMPOUND_FILE, ZIP, refuse_document
from crawlers.files.tables.grids import Grid, HeaderScore, Line, checked_line
from crawlers.files.tables.json_tables import json_grid
from crawlers.notes import Note

FORMATS = Note("files.file.formats")
_BINARY_TABLES = {COMPOUND_FILE: ".xls", b"PAR1": PARQUET}
_ARCHIVES = (ZIP, b"\x1f\x8b", b"7z\xbc", b"Rar!", b"\x28\xb5\x2f\xfd", b"ALZ\x01", b"EGGA")
_JSON_START = re.compile(r'\{\s*["}]|\[\s*[{\[\]]')
_HTML_START = re.compile(r"<(?:!doctype|!--|\?xml|html|head|meta|body|table|div|style|script)", re.IGNORECASE)


def read_grids(path: Path, encoding: str | None, header_score: HeaderScore, scratch: Path) -> list[Grid]:
    """One grid for each worksheet; other formats have one."""
    refuse_document(path)
    start = first_bytes(path)
    if suffix := workbook_suffix(path) if start.startswith(ZIP) else _BINARY_TABLES.get(start[:4]):
        return binary_grids(path, suffix, scratch)
    if start.startswith(_ARCHIVES):
        raise InputError("files.file.other_archive", formats=FORMATS)
    encoding = text_encoding(path, encoding)
    head = first_bytes(path, 4096).decode(encoding, "ignore").lstrip("\ufeff \t\r\n")
    if _JSON_START.match(head):
        return [json_grid(path, encoding)]
    if head.startswith(("```", "//", "#")) and _JSON_START.match(head.partition("\n")[2]):
        raise InputError("files.json.fenced")
    if _HTML_START.match(head):
        return [Grid(lines) for lines in _html_tables(path, encoding)]
    return [delimited_grid(path, encoding, header_score)]


def text_encoding(path: Path, named: str | None = None) -> str:
    if named:
        try:
            b"a".decode(named, "ignore")
        except LookupError:
            raise InputError("files.file.no_encoding", name=named) from None
        return named
    sample = first_bytes(path, limits.MB)
    if len(sample) == limits.MB:
        sample = sample.rpartition(b"\n")[0]
    known = ["utf_8", "cp949", "utf_16"]
    match = charset_normalizer.from_bytes(sample, cp_isolation=known, threshold=1.0).best()
    if match is None:
        raise InputError("files.file.undecoded")
    return match.encoding


def _html_tables(path: Path, encoding: str) -> list[Iterator[Line]]:
    """Many Korean back offices give an HTML table the name .xls."""
    from selectolax.lexbor import LexborHTMLParser

    if path.stat().st_size > limits.PAGE_BYTES:
        raise InputError("files.limit.page", megabytes=limits.PAGE_BYTES // limits.MB, formats=FORMATS)
    markup = path.read_text(encoding, "replace").removeprefix("\ufeff")
    try:
        refuse_deep_nesting(markup)
    except Unread as unread:
        raise InputError("common.sentences", notes=[unread.note, FORMATS]) from None
    page = LexborHTMLParser(markup)
    for line_break in page.css("br"):
        line_break.replace_with("\n")
    if not (tables := [table for table in page.css("table") if len(table.css("table")) <= 1]):
        raise InputError("files.file.no_table")
    return [
        (checked_line(number, [cell.text() for cell in row.css("td, th")]) for number, row in rows)
        for rows in (enumerate(table.css("tr"), 1) for table in tables)
    ]
