"""Reading image files by hand, as the nightly job reads a post's images."""

from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Any

from ipsomun.analysis.image_readings import IMAGES_IN_MEMORY
from ipsomun.errors import UserError
from ipsomun.warehouse.bulk import batched
from scoring.sponsorship.banner_wording import is_disclosure
from scoring.sponsorship.ocr import read_images
from scoring.sponsorship.pictures import LARGEST_FILE_BYTES


def read_image_files(paths: Sequence[Path]) -> Iterator[dict[str, Any]]:
    """A row for each file. One that cannot be read has a `failure`, and null for its text and verdict."""
    for path in paths:
        if not path.is_file():
            raise UserError(f"{path} is not a file. Name one or more image files, such as banners/*.png.")
    for batch in batched(paths, IMAGES_IN_MEMORY):
        for path, reading in zip(batch, read_images([_content(path) for path in batch]), strict=True):
            found = None if reading.text is None else is_disclosure(reading.text)
            yield {
                "file": str(path),
                "text": reading.text,
                "is_disclosure": found,
                "failure": reading.failure,
            }


def _content(path: Path) -> bytes:
    try:
        with path.open("rb") as file:
            return file.read(LARGEST_FILE_BYTES + 1)  # Enough to be refused, if it is too large.
    except OSError as error:
        raise UserError(f"Cannot read {path}: {error.strerror}. Check its permissions.") from None
