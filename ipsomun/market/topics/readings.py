"""Each text's reading, made once."""

import gc
import logging
import multiprocessing
from collections.abc import Collection, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass

import sqlalchemy as sa

from ipsomun.analysis.text_batches import text_batches
from ipsomun.analysis.workers import worker_pool
from ipsomun.warehouse.bulk import KEYS_PER_QUERY, batched, insert_rows
from ipsomun.warehouse.tables.market.topics import analysis_topics
from ipsomun.workspace import Workspace
from scoring.notes import Note
from scoring.subjects.topics.opinions import Reading, pack_reading, unpack_reading
from scoring.subjects.topics.reading import read_texts

log = logging.getLogger(__name__)

CHARACTERS_PER_BATCH = 800_000
# Below this, starting processes costs more than it saves.
FEWEST_TEXTS_TO_SHARE = 15_000


@contextmanager
def seldom_collecting() -> Iterator[None]:
    """Readings are millions of tuples with no cycle, and looking for one can double a refresh's time."""
    usual = gc.get_threshold()
    gc.set_threshold(1_000_000)
    try:
        yield
    finally:
        gc.set_threshold(*usual)


@dataclass(frozen=True)
class Reader:
    workspace: Workspace
    version: str
    reviews: Mapping[int, str]
    """Their texts. Any other key is a post's."""

    def read_new(self, keys: Collection[int]) -> int:
        """Read those of these texts that this model has not, and return how many they were."""
        stored = analysis_topics.c
        with self.workspace.warehouse.read() as connection:
            known = set(connection.scalars(sa.select(stored.text_key).where(stored.version == self.version)))
        unread, done = sorted(set(keys) - known), 0
        for readings in self._packed(unread):
            rows = [
                {"text_key": key, "version": self.version, "reading": each} for key, each in readings.items()
            ]
            with self.workspace.warehouse.write() as connection:
                insert_rows(connection, analysis_topics, rows, "replace")
            done += len(rows)
            log.info(Note("topics.progress.read", done=done, total=len(unread)))
        return done

    def readings(self, keys: Collection[int]) -> Iterator[tuple[int, str, Reading]]:
        """Each key with its text and reading. A reading that was tidied away meanwhile is made again."""
        stored = analysis_topics.c
        for texts in self._texts(sorted(keys)):
            query = sa.select(stored.text_key, stored.reading).where(stored.text_key.in_(texts))
            with self.workspace.warehouse.read() as connection:
                packed = dict(connection.execute(query.where(stored.version == self.version)).all())
            if lost := {key: text for key, text in texts.items() if key not in packed}:
                packed |= _read(lost)
            yield from ((key, text, unpack_reading(packed[key])) for key, text in texts.items())

    def _packed(self, keys: list[int]) -> Iterator[dict[int, bytes]]:
        batches, count = self._even_batches(keys), self.workspace.settings.analysis.shards
        # A Celery task is a daemon, which may not fork.
        if count < 2 or len(keys) < FEWEST_TEXTS_TO_SHARE or multiprocessing.current_process().daemon:
            yield from map(_read, batches)
            return
        with worker_pool(count) as pool:
            for some in batched(batches, 32 * count):
                yield from pool.map(_read, some)

    def _even_batches(self, keys: list[int]) -> Iterator[dict[int, str]]:
        batch: dict[int, str] = {}
        size = 0
        for key, text in (pair for texts in self._texts(keys) for pair in texts.items()):
            batch[key], size = text, size + len(text)
            if size >= CHARACTERS_PER_BATCH:
                yield batch
                batch, size = {}, 0
        if batch:
            yield batch

    def _texts(self, keys: list[int]) -> Iterator[dict[int, str]]:
        for batch in batched((key for key in keys if key in self.reviews), KEYS_PER_QUERY):
            yield {key: self.reviews[key] for key in batch}
        yield from text_batches(
            self.workspace, [key for key in keys if key not in self.reviews], KEYS_PER_QUERY
        )


@seldom_collecting()
def _read(texts: Mapping[int, str]) -> dict[int, bytes]:
    return dict(zip(texts, map(pack_reading, read_texts(list(texts.values()))), strict=True))
