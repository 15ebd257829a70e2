"""Reviews, and tables of listings. They join on the shop's product number, in whichever order they come."""

import json
import re
from contextlib import suppress
from functools import lru_cache
from typing import Any

from crawlers.errors import InputError
from crawlers.files.kinds.declaration import Kind, Source
from crawlers.files.kinds.review_columns import SCHEMA, TRAIT_FIELDS, trial_label
from crawlers.files.tables.columns import field_words, header_key
from crawlers.files.tables.rows import Row, is_contact, mobile_in_number
from crawlers.records.shop import Listing, Review
from crawlers.shops.addresses import find_shop_address
from crawlers.shops.marks import (
    TRIAL_TYPES,
    contact_id,
    derived_id,
    digest,
    is_masked,
    product_mark,
    skin_traits,
    without_trial_notice,
)
from crawlers.values import parse_amount, parse_flag, parse_number, parse_rating

UNKNOWN_SHOP = "file"
MOST_VOTES = 1_000_000
MOST_PRICE = 10**10
SHORTEST_UNIQUE_ID = 7
SHORTEST_SHOP_ID = 5
STOCK_PHRASE_CHARACTERS = 8
UNDATED_STOCK_PHRASE_CHARACTERS = 30
_SHOP_NAMES = {"쿠팡": "coupang", "올리브영": "oliveyoung", "아마존": "amazon"}
_SHOP_NAMES |= dict.fromkeys(
    ("스마트스토어", "네이버스마트스토어", "브랜드스토어", "네이버", "naver"), "smartstore"
)
_RECOMMENDATION_BANNER = "대신 이 상품은 어떤가요?"
_NOTHING_WRITTEN = re.compile(r"등록된 (?:리뷰 ?내용|헤드라인)이 없습니다\.?")
_SCRAPED_BADGES = ("icooygroup", "top")
_OLIVE_YOUNG_NUMBER = re.compile(r"[AB]\d{12}")
_ROUNDED_NUMBER = re.compile(r"\d[.,]\d+e\+\d+", re.IGNORECASE)
_find_address = lru_cache(1_000)(find_shop_address)


def read_review(row: Row, source: Source) -> list[Any]:
    row.check_is_not_total()
    listing = _listing(row, source)
    product = row.name("product")
    product = None if product == _RECOMMENDATION_BANNER else product
    if listing.shop == UNKNOWN_SHOP and product and len(listing.listing_id) < SHORTEST_UNIQUE_ID:
        listing.listing_id = ""  # A file's own 1, 2, 3 would join it to another file's products.
    if not any(map(source.sheet.has, ("text", "rating", "reviewer"))):
        source.note("files.reviews.are_listings")
        listing.name, listing.brand = product, row.name("brand")
        listing.listing_id = listing.listing_id or product or ""
        if not listing.listing_id:
            raise InputError("files.reviews.no_product")
        return [listing]
    review = _review(row, source, listing)
    review.product = source.product or product
    if not review.product and not listing.listing_id and not source.sheet.has("product"):
        review.product = source.subject_in_name or None
        source.note("files.product_in_name", name=review.product)
    review.review_id = _review_id(row, source, review, listing.listing_id)
    # After the review's id is derived, so that a file which is already stored keeps its rows.
    if (mobile := mobile_in_number(review.reviewer or "")) and not _has_shops_ids(row, listing):
        review.reviewer = contact_id(mobile)
    # Where the shop's number is unknown, the name joins the review to a table of products.
    listing.listing_id = listing.listing_id or review.product or ""
    review.listing_id = listing.listing_id or None
    is_described = listing.listing_id and (listing.url or listing.category or listing.price)
    return [review, listing] if is_described else [review]


def _has_shops_ids(row: Row, listing: Listing) -> bool:
    """Beside a shop's own review number, a reviewer's number is the shop's too, and must match a crawl's."""
    return listing.shop in _SHOP_NAMES.values() and bool(row.name("review_id"))


def _listing(row: Row, source: Source) -> Listing:
    address = _find_address(row.raw("url"))
    number = address.listing_id if address else _identifier(row, "listing_id") or ""
    named = header_key(row.name("shop") or "")
    by_number = "oliveyoung" if _OLIVE_YOUNG_NUMBER.fullmatch(number) else UNKNOWN_SHOP
    return Listing(
        shop=address.shop if address else source.sheet.layout or _SHOP_NAMES.get(named, named) or by_number,
        listing_id=number,
        url=address.url if address else None,
        category=row.name("category"),
        price=row.parsed("price", parse_amount, MOST_PRICE),
        observed_at=source.observed_at(row),
    )


def _review(row: Row, source: Source, listing: Listing) -> Review:
    _check_is_one_review(row)
    text, has_notice = without_trial_notice(_written(row, "text"))
    title = _written(row, "title")
    reviewer = row.name("reviewer")
    if reviewer and is_contact(reviewer) and not is_masked(reviewer):
        reviewer = contact_id(reviewer)
    review = Review(
        shop=listing.shop,
        review_id="",
        brand=row.name("brand"),
        option=row.name("option"),
        reviewer=reviewer,
        reviewer_name=row.name("reviewer_name"),
        is_reviewer_masked=row.flag("is_reviewer_masked") or is_masked(reviewer),
        is_top_reviewer=_mark(row, "is_top_reviewer"),
        reviewer_traits=_traits(row) or None,
        rating=row.parsed("rating", lambda cell: parse_rating(cell, _scale(source))),
        title=title,
        text=text or title,
        written_at=row.moment("written_at", listing.observed_at),
        is_sponsored=has_notice or _is_trial(row, listing.shop),
        helpful_count=row.count("helpful_count", MOST_VOTES),
        parent_review_id=_identifier(row, "parent_review_id"),
        observed_at=listing.observed_at,
    )
    is_wordless = bool(row.text("text")) and not text
    if not review.text and review.rating is None and not reviewer and not is_wordless:
        for place, cause in (row.lost or {}).items():
            raise InputError("files.about", subject=row.columns.label(place), cause=cause)
        raise InputError("files.reviews.blank")
    if not row.text("text") and len(row.cells) > 1 and not any(row.cells[1:]) and review.rating is None:
        raise InputError("files.reviews.remark")
    return review


def _check_is_one_review(row: Row) -> None:
    """A list is one review's lines only where the row says whose review it is. Else its rating is a mean."""
    count = len(row.texts("text")) if row.raw("text").startswith("[") else 1
    if count > 1 and not any(map(row.name, ("reviewer", "review_id"))):
        raise InputError("files.reviews.list", count=count)


def _written(row: Row, field: str) -> str | None:
    """Coupang crawlers fill an empty review with a notice of their own."""
    text = row.prose(field)
    return None if text and _NOTHING_WRITTEN.fullmatch(text) else text


def _traits(row: Row) -> dict[str, str]:
    with suppress(ValueError, RecursionError):
        if (cell := row.raw("reviewer_traits")) and isinstance(exported := json.loads(cell), dict):
            return {name: str(said) for name, said in exported.items() if said}
    stated = {name: said for name in ("age", "gender", "skin_type") if (said := row.name(name))}
    return stated | skin_traits(tag for field in TRAIT_FIELDS for tag in row.items(field, ",;|/") or ())


def _is_trial(row: Row, shop: str) -> bool | None:
    # The shop's own type outranks a column that somebody derived from it.
    kind = row.name("review_type") or ""
    if shop == "oliveyoung" and kind:
        return kind.upper() in TRIAL_TYPES or "체험단" in kind
    return trial_label(kind) or _mark(row, "is_sponsored")


def _mark(row: Row, field: str) -> bool | None:
    """A yes or no, or the wording of the shop's badge, such as TOP 33 or 체험단."""
    if header_key(row.header(field) or "") in _SCRAPED_BADGES:
        return row.name(field) is not None
    said = (row.name(field) or "").lower()
    if re.fullmatch(r"top ?\d+", said):
        return True
    return row.parsed(field, parse_flag) if (is_trial := trial_label(said)) is None else is_trial


def _scale(source: Source) -> int:
    """What bare ratings are out of. A stray 7 among ratings of 1 to 5 is a bad value, not another scale."""
    if "scale" not in source.seen:
        ratings = []
        for row in source.sheet.sample:
            with suppress(InputError):
                ratings.append(parse_number(row.raw("rating")) or 0)
        high = [rating for rating in ratings if 5 < rating <= 10]
        is_doubled = 10 in high and not any(rating % 2 for rating in ratings)
        is_of_ten = is_doubled or (len(high) >= 3 and len(high) * 4 > len(ratings))
        is_of_hundred = len(ratings) > 2 and all(rating in (0, 20, 40, 60, 80, 100) for rating in ratings)
        source.seen["scale"] = 10 if is_of_ten else 100 if is_of_hundred and any(ratings) else 5
        if source.seen["scale"] > 5:
            source.note("files.reviews.rescaled", most=source.seen["scale"])
    return source.seen["scale"]


def _identifier(row: Row, field: str) -> str | None:
    if (given := row.name(field)) is None:
        return None
    if _ROUNDED_NUMBER.fullmatch(given):
        raise InputError("files.reviews.rounded", field=field_words(field), given=given)
    digits = re.fullmatch(r"'?(\d+|\d{1,3}(?:,\d{3})+)(?:\.0)?", given)
    return digits[1].replace(",", "") if digits else given


def _review_id(row: Row, source: Source, review: Review, listing_id: str) -> str:
    if given := _identifier(row, "review_id"):
        is_unique = len(given) >= (SHORTEST_UNIQUE_ID if review.shop == UNKNOWN_SHOP else SHORTEST_SHOP_ID)
        return given if is_unique else f"{given}-{digest(product_mark(review, listing_id))[:8]}"
    identity = derived_id(review, listing_id)
    source.seen[identity] += 1
    stock_length = STOCK_PHRASE_CHARACTERS if review.written_at else UNDATED_STOCK_PHRASE_CHARACTERS
    if (repeat := source.seen[identity]) == 1:
        return identity
    if not review.reviewer and len(review.text or "") <= stock_length:  # Many people write just 좋아요.
        return f"{identity}-{repeat}"
    source.note("files.reviews.repeats")
    return identity


REVIEWS = Kind(SCHEMA, read_review)
