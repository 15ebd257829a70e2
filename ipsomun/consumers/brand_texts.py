"""The reviews and opinions behind a brand's figures and tags."""

from collections.abc import Sequence
from datetime import datetime
from typing import NamedTuple

import sqlalchemy as sa

from ipsomun.consumers.results import is_shown
from ipsomun.warehouse.tables.consumers.facts import fact_opinions
from ipsomun.warehouse.tables.consumers.results import result_brand_texts
from ipsomun.warehouse.tables.shop import fact_listings, fact_reviews
from ipsomun.workspace import Workspace

_listed = result_brand_texts.c


class BrandText(NamedTuple):
    product: str | None
    writer: str | None
    rating: float | None
    is_trial: bool | None
    written_at: datetime | None
    text: str | None


def text_counts(workspace: Workspace, brand: str) -> dict[str, int]:
    """The texts that praise each of its tags. Under the empty tag, all its texts."""
    query = sa.select(_listed.tag, sa.func.count()).where(_of(brand)).group_by(_listed.tag)
    with workspace.warehouse.read() as connection:
        return dict(connection.execute(query).all())


def brand_texts(workspace: Workspace, brand: str, tag: str, places: Sequence[int]) -> list[BrandText]:
    """Read from the facts, so that one which was undone or forgotten is gone at once."""
    review, opinion, listing = fact_reviews.c, fact_opinions.c, fact_listings.c
    query = (
        sa.select(
            sa.func.coalesce(listing.name, review.product),
            sa.func.coalesce(review.reviewer_name, review.reviewer, opinion.user),
            review.rating,
            review.is_sponsored,
            sa.func.coalesce(review.written_at, opinion.written_at),
            sa.func.coalesce(review.text, opinion.text),
        )
        .select_from(result_brand_texts)
        .outerjoin(fact_reviews, (review.shop == _listed.shop) & (review.review_id == _listed.review_id))
        .outerjoin(fact_listings, (listing.shop == review.shop) & (listing.listing_id == review.listing_id))
        .outerjoin(fact_opinions, (opinion.user == _listed.user) & (opinion.opinion_id == _listed.opinion_id))
        .where(_of(brand), _listed.tag == tag, _listed.place.in_(places))
        .where(review.review_id.is_not(None) | opinion.opinion_id.is_not(None))
        .order_by(_listed.place)
    )
    with workspace.warehouse.read() as connection:
        return list(map(BrandText._make, connection.execute(query)))


def _of(brand: str) -> sa.ColumnElement[bool]:
    return is_shown(result_brand_texts) & (_listed.brand == brand)
