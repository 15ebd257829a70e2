"""Reading image files by hand, as the nightly job reads a post's images."""

from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import NamedTuple

from ipsomun.analysis.image_readings import IMAGES_IN_MEMORY
from ipsomun.errors import UserError
from ipsomun.messages.system_faults import system_fault
from ipsomun.warehouse.bulk import batched
from scoring.notes import Note
from scoring.sponsorship.garbled_text import is_disclosure
from scoring.sponsorship.image_frames import LARGEST_FILE_BYTES
from scoring.sponsorship.ocr import read_images


class FileReading(NamedTuple):
    """A file that cannot be read has a `failure`, and None for its text and verdict."""

    file: str
    text: str | None
    is_disclosure: bool | None
    failure: Note | None


def read_image_files(paths: Sequence[Path]) -> Iterator[FileReading]:
    for path in paths:
        if not path.is_file():
            raise UserError("analysis.ocr.not_a_file", path=str(path))
    for batch in batched(paths, IMAGES_IN_MEMORY):
        for path, reading in zip(batch, read_images([_content(path) for path in batch]), strict=True):
            found = None if reading.text is None else is_disclosure(reading.text)
            yield FileReading(str(path), reading.text, found, reading.failure)


def _content(path: Path) -> bytes:
    try:
        with path.open("rb") as file:
            return file.read(LARGEST_FILE_BYTES + 1)  # Enough to be refused, if it is too large.
    except OSError as error:
        raise UserError("analysis.ocr.cannot_open", path=str(path), cause=system_fault(error)) from None
