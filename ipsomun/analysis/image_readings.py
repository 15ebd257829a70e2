"""The text in candidate images: from the warehouse where it was read before, else by OCR, once."""

from collections.abc import Iterable

import sqlalchemy as sa

from crawlers.records.crawl import Outcome
from ipsomun.warehouse.bulk import batched, insert_rows, rows_by_key
from ipsomun.warehouse.tables.blog import fact_images, image_files
from ipsomun.warehouse.tables.sponsorship import analysis_images
from ipsomun.workspace import Workspace
from scoring.notes import Note
from scoring.sponsorship.evidence import CandidateImage, ImageReading

# Raise this when OCR gets better: images whose bytes are still kept are read again when next wanted.
READER_VERSION = "1"
IMAGES_IN_MEMORY = 32
_NO_REVISION = 0


class ImageReadings:
    """What is known of some images. `readings` goes by address and grows as images are read."""

    def __init__(self, workspace: Workspace, urls: set[str]) -> None:
        self.readings: dict[str, ImageReading] = {}
        self._warehouse = workspace.warehouse
        self._ready: dict[str, int] = {}
        with self._warehouse.read() as connection:
            fetched = rows_by_key(connection, fact_images, [(url,) for url in urls]).values()
            keys = {image["content_key"] for image in fetched} - {None}
            cached = rows_by_key(connection, analysis_images, [(key,) for key in keys])
            stored = image_files.c.content_key
            kept = set(connection.scalars(sa.select(stored).where(stored.in_(keys))))
        self._revisions = {image["url"]: image["revision"] for image in fetched}
        for image in fetched:
            url, key = image["url"], image["content_key"]
            earlier = cached.get((key,))
            if earlier and (earlier["version"] == READER_VERSION or key not in kept):
                self.readings[url] = ImageReading(earlier["text"], earlier["failure"])
            elif key in kept:
                self._ready[url] = key
            elif image["outcome"] not in (Outcome.DISALLOWED, Outcome.GONE):
                outcome = Note(f"analysis.outcome.{image['outcome']}")
                failure = Note("analysis.image_failure.not_fetched", outcome=outcome)
                self.readings[url] = ImageReading(failure=failure)

    def first_ready(self, urls: Iterable[str]) -> str | None:
        """The first of these that `read` can read."""
        return next((url for url in urls if url in self._ready), None)

    def read(self, urls: Iterable[str]) -> None:
        from scoring.sponsorship.ocr import read_images

        for keys in batched(sorted({self._ready[url] for url in urls}), IMAGES_IN_MEMORY):
            files = self._warehouse.rows(sa.select(image_files).where(image_files.c.content_key.in_(keys)))
            contents = {file["content_key"]: file["content"] for file in files}
            read = dict(zip(contents, read_images(list(contents.values())), strict=True))
            lasting = [
                {"content_key": key, "version": READER_VERSION, "text": found.text, "failure": found.failure}
                for key, found in read.items()
                if not found.is_passing
            ]
            with self._warehouse.write() as connection:
                insert_rows(connection, analysis_images, lasting, "replace")
            self.readings |= {url: read[key] for url, key in self._ready.items() if key in read}
            self._ready = {url: key for url, key in self._ready.items() if key not in keys}

    def awaited(self, wanted: Iterable[str], images: Iterable[CandidateImage]) -> dict[str, int]:
        """The revision of each of a post's images that is wanted or failed. Any other revision is news."""
        revisions = {url: self._revisions.get(url, _NO_REVISION) for url in wanted}
        for url in (image["url"] for image in images):
            if (reading := self.readings.get(url)) and reading.text is None:
                revisions[url] = _NO_REVISION if reading.is_passing else self._revisions[url]
        return revisions
