"""Records of the shops."""

from dataclasses import dataclass
from datetime import datetime


@dataclass(slots=True, kw_only=True)
class Listing:
    """A product as one shop lists it."""

    shop: str
    listing_id: str
    url: str | None = None
    name: str | None = None
    brand: str | None = None
    category: str | None = None
    price: float | None = None
    currency: str | None = None
    review_count: int | None = None
    observed_at: datetime | None = None


@dataclass(slots=True, kw_only=True)
class Review:
    shop: str
    review_id: str
    listing_id: str | None = None
    product: str | None = None
    brand: str | None = None
    option: str | None = None
    reviewer: str | None = None
    reviewer_name: str | None = None
    is_reviewer_masked: bool | None = None
    is_top_reviewer: bool | None = None
    reviewer_traits: dict[str, str] | None = None
    rating: float | None = None
    title: str | None = None
    text: str | None = None
    written_at: datetime | None = None
    is_sponsored: bool | None = None
    helpful_count: int | None = None
    parent_review_id: str | None = None
    observed_at: datetime | None = None


@dataclass(slots=True, kw_only=True)
class Bookmark:
    """The unbroken run of a listing's reviews, newest first, that crawls have read."""

    shop: str
    listing_id: str
    stars: int
    """The star filter; 0 for none."""
    newest_id: str
    newest_at: datetime | None
    read_count: int
    ending: str
    observed_at: datetime | None = None
