"""A file of reviews that names no product is not stored twice when it comes again under another name.

Such reviews are keyed by the name they were imported under, as two products can share a review.
"""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from dataclasses import replace
from itertools import islice

import sqlalchemy as sa

from crawlers.errors import InputError
from crawlers.files.kinds.declaration import Source
from crawlers.files.kinds.reviews import read_review
from crawlers.files.tables.rows import Row
from crawlers.records.shop import Review
from ipsomun.collecting.import_log import Intake
from ipsomun.warehouse.bulk import rows_by_key
from ipsomun.warehouse.database import Warehouse
from ipsomun.warehouse.facts import refile_facts
from ipsomun.warehouse.provenance.versions import Key
from ipsomun.warehouse.tables.shop import fact_reviews

FEWEST_TEXTS_OF_A_COPY = 5
_stored = fact_reviews.c


@contextmanager
def stored_once(warehouse: Warehouse, intake: Intake, source: Source) -> Iterator[None]:
    """Around the import of one table. --product replaces a name that was only taken from the file's."""
    assumed = source.subject_in_name
    if source.sheet.has("product") or not assumed or source.product == assumed:
        yield
    elif source.product:
        moves: list[tuple[str, str, str]] = []
        if _are_stored(warehouse, list(islice(_reviews(source, assumed, source.sheet.sample), 1))):
            source.sheet.rows = _noting_moves(source, source.sheet.rows, moves)
        yield
        if moves:
            _move(intake, source, moves)
    else:
        if (earlier := _earlier_product(warehouse, source)) not in (None, assumed):
            source.product = earlier
            source.note("files.reviews.stored_under", name=earlier)
        yield


def _under(source: Source, product: str | None) -> Source:
    return Source(replace(source.sheet, notes=[]), product)


def _reviews(source: Source, product: str, rows: Iterable[Row]) -> Iterator[Review]:
    """The rows as an import under `product` keys them, where no shop's number says whose they are."""
    reader = _under(source, product)
    for row in rows:
        with suppress(InputError):
            if isinstance(review := read_review(row, reader)[0], Review) and review.listing_id == product:
                yield review


def _are_stored(warehouse: Warehouse, reviews: list[Review]) -> bool:
    products = {(review.shop, review.review_id): review.product for review in reviews}
    with warehouse.read() as connection:
        found = rows_by_key(connection, fact_reviews, list(products))
    return bool(found) and {key: row["product"] for key, row in found.items()} == products


def _earlier_product(warehouse: Warehouse, source: Source) -> str | None:
    """The product that has all of the table's first rows. Bare ratings or a few texts prove nothing."""
    sample = source.sheet.sample
    texts = {review.text for review in _reviews(source, source.subject_in_name, sample) if review.text}
    if len(texts) < FEWEST_TEXTS_OF_A_COPY:
        return None
    longest = max(sorted(texts), key=len)
    query = sa.select(_stored.product).where(_stored.text == longest, _stored.product == _stored.listing_id)
    names = sorted({row["product"] for row in warehouse.rows(query)})
    if source.subject_in_name in names:
        return source.subject_in_name
    return next(
        (name for name in names if _are_stored(warehouse, list(_reviews(source, name, sample)))), None
    )


def _noting_moves(source: Source, rows: Iterator[Row], moves: list[tuple[str, str, str]]) -> Iterator[Row]:
    readers = _under(source, source.subject_in_name), _under(source, source.product)
    for row in rows:
        with suppress(InputError):
            if not row.fault:
                old, new = (read_review(row, reader)[0] for reader in readers)
                if isinstance(old, Review) and old.listing_id == source.subject_in_name:
                    moves.append((old.shop, old.review_id, new.review_id))
        yield row


def _move(intake: Intake, source: Source, moves: list[tuple[str, str, str]]) -> None:
    """Last, and at once: a killed import has lost nothing, and is finished by running it again."""
    new_keys: dict[Key, Key] = {(shop, was): (shop, now) for shop, was, now in moves if was != now}
    with intake.writing() as (connection, _):
        refile_facts(connection, fact_reviews, list(new_keys), lambda filed, _own: new_keys[filed])
    source.note("files.reviews.moved", old=source.subject_in_name, new=source.product)
