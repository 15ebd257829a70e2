"""Files that hold no table, known by their content so that a refusal can name them."""

import mmap
import re
import zipfile
import zlib
from contextlib import suppress
from pathlib import Path

from crawlers.errors import InputError
from crawlers.notes import Note

ZIP = b"PK\x03\x04"
COMPOUND_FILE = b"\xd0\xcf\x11\xe0"
_STARTS = {
    "pdf": re.compile(rb"%PDF"),
    "picture": re.compile(
        rb"\x89PNG|\xff\xd8\xff|GIF8|RIFF....WEBP|II\*\0|MM\0\*|BM....\0\0\0\0|....ftyp(?:hei|mif|avif)",
        re.DOTALL,
    ),
    "recording": re.compile(rb"RIFF....(?:WAVE|AVI )|\0...ftyp|ID3[\2-\4]", re.DOTALL),
    "hangul": re.compile(rb"HWP Document File"),
    "word": re.compile(rb"\{\\rtf"),
}
_PARTS = {"word/document.xml": "word", "ppt/presentation.xml": "slides", "Contents/content.hpf": "hangul"}
_MEDIA_TYPES = {b"hwp": "hangul", b"opendocument.text": "word", b"opendocument.presentation": "slides"}
# In this order: a workbook may have a document pasted into it, and a Hangul document a workbook.
_STREAMS = {
    "HwpSummaryInformation": "hangul",
    "BodyText": "hangul",
    "Workbook": None,
    "WordDocument": "word",
    "PowerPoint Document": "slides",
}


def refuse_document(path: Path) -> None:
    if document := _document(path):
        raise InputError("files.file.not_a_table", document=Note(f"files.document.{document}"))


def _document(path: Path) -> str | None:
    with path.open("rb") as stream:
        start = stream.read(32)
        if start.startswith(COMPOUND_FILE):
            with mmap.mmap(stream.fileno(), 0, access=mmap.ACCESS_READ) as content:
                named = (what for name, what in _STREAMS.items() if content.find(_entry(name)) >= 0)
                return next(named, None)
    if start.startswith(ZIP):
        return _packed_document(path)
    return next((what for what, pattern in _STARTS.items() if pattern.match(start)), None)


def _entry(name: str) -> bytes:
    """A stream's name as the compound file's directory pads it, which no cell's text is."""
    return (name + "\0" * 6).encode("utf-16-le")


def _packed_document(path: Path) -> str | None:
    names: list[str] = []
    # A damaged archive is named as such by whoever unpacks it.
    with suppress(zipfile.BadZipFile, zlib.error, RuntimeError), zipfile.ZipFile(path) as archive:
        names = archive.namelist()
        if "mimetype" in names:
            with archive.open("mimetype") as stream:
                media_type = stream.read(100)
            return next((what for word, what in _MEDIA_TYPES.items() if word in media_type), None)
    return next((_PARTS[name] for name in names if name in _PARTS), None)
