"""Unpacking a file, within the limits, before anything is read from it."""

import bz2
import errno
import gzip
import lzma
import zipfile
import zlib
from collections.abc import Callable
from pathlib import Path, PurePosixPath
from typing import IO, Any, NamedTuple

from crawlers.errors import InputError
from crawlers.files.tables import limits
from crawlers.files.tables.documents import ZIP, refuse_document
from crawlers.unicode import normalised

WORKBOOK_PARTS = {"xl/workbook.xml": ".xlsx", "xl/workbook.bin": ".xlsb", "META-INF/manifest.xml": ".ods"}
_OPENERS: dict[bytes, Callable[[Path], Any]] = {
    b"\x1f\x8b": gzip.open,
    b"BZh": bz2.open,
    b"\xfd7zXZ": lzma.open,
}
_DAMAGE = (
    OSError,
    EOFError,
    zlib.error,
    lzma.LZMAError,
    zipfile.BadZipFile,
    NotImplementedError,
    RuntimeError,
)
_UTF8_NAME_FLAG = 0x800


class PlainFile(NamedTuple):
    name: str
    """What its owner calls it, which may say the product and the date."""
    path: Path


def unpack(path: Path, scratch: Path) -> list[PlainFile]:
    """The file itself, or what it holds. The content decides, whatever the name ends in."""
    if path.is_dir():
        raise InputError("files.file.folder")
    if path.exists() and not path.is_file():
        raise InputError("files.file.irregular")
    try:
        start = first_bytes(path)
    except FileNotFoundError:
        raise InputError("files.file.missing") from None
    except OSError as error:
        raise InputError("files.file.unopened", name=errno.errorcode.get(error.errno or 0)) from None
    name, size = normalised("NFC", path.name), path.stat().st_size
    if size > limits.FILE_BYTES:
        raise InputError("files.limit.bytes", megabytes=limits.FILE_BYTES // limits.MB)
    try:
        refuse_document(path)
        for magic, opener in _OPENERS.items():
            if start.startswith(magic):
                with opener(path) as stream:
                    _copy(stream, scratch / "unpacked", 0, size)
                name = Path(name).stem if name.lower().endswith((".gz", ".bz2", ".xz")) else name
                return [PlainFile(name, scratch / "unpacked")]
        if start.startswith(ZIP) and not workbook_suffix(path):
            return _unzip(path, scratch)
    except _DAMAGE:
        raise InputError("files.file.not_unpacked") from None
    return [PlainFile(name, path)]


def first_bytes(path: Path, count: int = 8) -> bytes:
    with path.open("rb") as stream:
        return stream.read(count)


def workbook_suffix(path: Path) -> str | None:
    """The kind of workbook that a zip file is, if any."""
    try:
        with zipfile.ZipFile(path) as archive:
            members = archive.infolist()
    except zipfile.BadZipFile:
        raise InputError("files.file.damaged") from None
    limits.check_unpacked(sum(member.file_size for member in members), path.stat().st_size)
    return next((WORKBOOK_PARTS[m.filename] for m in members if m.filename in WORKBOOK_PARTS), None)


def _unzip(path: Path, scratch: Path) -> list[PlainFile]:
    files, total = [], 0
    with zipfile.ZipFile(path) as archive:
        if len(archive.infolist()) > limits.ARCHIVE_MEMBERS:
            raise InputError("files.limit.members", most=limits.ARCHIVE_MEMBERS)
        for number, member in enumerate(archive.infolist()):
            name = member.filename
            if not member.flag_bits & _UTF8_NAME_FLAG:  # Korean Windows writes names in CP949.
                name = name.encode("cp437").decode("cp949", "replace")
            name = normalised("NFC", PurePosixPath(name).name)
            if member.is_dir() or name.startswith((".", "~$")):
                continue
            with archive.open(member) as stream:
                total = _copy(stream, scratch / str(number), total, path.stat().st_size)
            files.append(PlainFile(name, scratch / str(number)))
    if not files:
        raise InputError("files.file.empty_archive")
    return files


def _copy(stream: IO[bytes], target: Path, total: int, packed_bytes: int) -> int:
    with target.open("wb") as copy:
        while chunk := stream.read(limits.MB):
            limits.check_unpacked(total := total + len(chunk), packed_bytes)
            copy.write(chunk)
    return total
