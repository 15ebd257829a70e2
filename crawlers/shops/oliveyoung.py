"""Olive Young: today's review service, and the one that it replaced in December 2025."""

import re
from dataclasses import replace
from typing import Any

from selectolax.lexbor import LexborHTMLParser, LexborNode

from crawlers.engine.replies import Reply, Site, Steps, Unread, not_understood
from crawlers.notes import Note
from crawlers.records.crawl import Outcome
from crawlers.records.shop import Listing, Review
from crawlers.shops import reading
from crawlers.shops.addresses import find_shop_address, parse_shop_address
from crawlers.shops.marks import TRIAL_TYPES, derived_id, is_masked, skin_traits
from crawlers.shops.reading import Page
from crawlers.shops.visit import Fetch, Shop, Visit

NAME = "oliveyoung"
STORE, REVIEWS = "www.oliveyoung.co.kr", "m.oliveyoung.co.kr"
SERVICE = f"https://{REVIEWS}/review/api/v2/reviews"
ORIGIN = {"Origin": f"https://{STORE}"}
PAGE_SIZE = 50
"""Above this, the service reports success and gives nothing."""
NEWEST_FIRST = "DATETIME_DESC"
OTHER_ORDERS = ("RATING_ASC", "USEFUL_SCORE_DESC", "RATING_DESC")
_CANONICAL = re.compile(r"(?:canonical|og:url|saved from url)[^<>]{0,100}oliveyoung\.co\.kr")


def parse_product(reply: Reply) -> Page:
    """The store's details of a product, or the review service's totals."""
    data = _data(reply)
    asked = find_shop_address(reply.url)
    number = data.get("goodsNumber") or data.get("goodsNo") or (asked.listing_id if asked else None)
    if not number:
        raise not_understood(Note("collecting.oliveyoung.no_product"))
    category = data.get("standardCategory")
    if isinstance(category, dict):
        category = ">".join(name for key, name in category.items() if key.endswith("Name") and name)
    price = reading.price(data.get("finalPrice") or data.get("salePrice"))
    listing = Listing(
        shop=NAME,
        listing_id=number,
        url=parse_shop_address(f"{STORE}/?goodsNo={number}").url,
        name=reading.plain(data["goodsName"]),
        brand=data.get("onlineBrandName"),
        category=category or None,
        price=price,
        currency="KRW" if price else None,
        review_count=reading.count(data.get("reviewCount")),
        observed_at=reply.received_at,
    )
    return Page(listing=listing)


def parse_reviews(reply: Reply) -> Page:
    if isinstance(data := _data(reply), list):
        return Page([_review(item, reply) for item in data])
    return Page(
        [_review(item, reply) for item in data["goodsReviewList"] or ()],
        has_next=reading.flag(data.get("hasNext")),
        onward={f"cursor{part}": data.get(f"nextCursor{part}") for part in ("Id", "Score", "Count")},
        is_cut_short=bool(data.get("loginRequired")),
    )


def parse_saved(reply: Reply) -> Page | None:
    text = reply.text
    if reading.is_html(reply):
        is_ours = 'id="gdasList"' in text or _CANONICAL.search(text)
        return _old_page(reply) if is_ours else None
    if '"gdasList"' in text:
        return Page([_old_review(item, reply) for item in reply.json()["gdasList"] or ()])
    if '"goodsReviewList"' in text or '"goodsDto"' in text:
        return parse_reviews(reply)
    if '"ratingDistribution"' in text or '"onlineBrandName"' in text:
        return parse_product(reply)
    return parse_reviews(reply) if '"pageData"' in text and '"totalCnt"' in text else None


def read_product(visit: Visit) -> Steps[None]:
    url = f"https://{STORE}/goods/api/v1/detail?goodsNo={visit.errand.address.listing_id}"
    page = yield from visit.reading.get(url, parse_product)
    yield visit.product_item(page)


def read_reviews(visit: Visit) -> Steps[None]:
    url = f"{SERVICE}/{visit.errand.address.listing_id}/stats"
    totals = yield from visit.reading.get(url, parse_product, headers=ORIGIN)
    yield visit.item([], totals.listing)
    total = totals.listing.review_count if totals.listing else None
    try:
        yield from visit.walk(_pages(visit, NEWEST_FIRST, total), None)
    except Unread as unread:
        # Each order is capped apart, so the others reach older reviews. Once is enough.
        was_read = visit.errand.bookmark and visit.errand.bookmark.ending == Outcome.CAPPED
        if unread.outcome == Outcome.CAPPED and not was_read:
            yield from _read_other_orders(visit)
        raise


def _read_other_orders(visit: Visit) -> Steps[None]:
    for order in OTHER_ORDERS:
        if not visit.is_full:
            try:
                yield from visit.sweep(_pages(visit, order, None))
            except Unread as unread:
                if unread.outcome != Outcome.CAPPED:
                    raise


def _pages(visit: Visit, order: str, total: int | None) -> Fetch:
    query = {"goodsNumber": visit.errand.address.listing_id, "size": PAGE_SIZE, "sortType": order}
    query |= {"reviewType": "ALL"}

    def fetch(_number: int) -> Steps[Page]:
        page = yield from visit.reading.post(f"{SERVICE}/cursor", parse_reviews, query, headers=ORIGIN)
        query.update(page.onward)
        return replace(page, total=total)

    return fetch


def _data(reply: Reply) -> Any:
    answer = reply.json()
    if answer.get("status", "SUCCESS") != "SUCCESS":
        raise Unread(
            Outcome.FAILED, Note("collecting.oliveyoung.error", text=str(answer.get("message"))[:200])
        )
    return answer.get("data", answer)


def _review(item: dict[str, Any], reply: Reply) -> Review:
    goods, profile = item.get("goodsDto") or {}, item.get("profileDto") or {}
    codes = (profile.get("skinType"), profile.get("skinTone"), *(profile.get("skinTrouble") or ()))
    reviewer = profile.get("profileKey") or profile.get("memberNickname")
    return Review(
        shop=NAME,
        review_id=reading.review_id(item.get("reviewId")),
        listing_id=goods.get("goodsNumber"),
        product=reading.plain(goods.get("goodsName")),
        option=reading.plain(goods.get("optionName")),
        reviewer=reviewer,
        reviewer_name=profile.get("memberNickname"),
        is_reviewer_masked=is_masked(reviewer),
        is_top_reviewer=reading.flag(profile.get("isTopReviewer")),
        reviewer_traits=skin_traits(codes) or None,
        rating=reading.stars(item.get("reviewScore")),
        text=reading.plain(item.get("content")),
        written_at=reading.moment(item.get("createdDateTime")),
        is_sponsored=item["reviewType"] in TRIAL_TYPES if item.get("reviewType") else None,
        helpful_count=reading.count(item.get("recommendCount")),
        observed_at=reply.received_at,
    )


def _old_review(item: dict[str, Any], reply: Reply) -> Review:
    name = item.get("mbrNickNm") or item.get("mbrId")
    reviewer = reading.identifier(item.get("reviewerMbrNo") or name)
    return Review(
        shop=NAME,
        review_id=reading.review_id(item.get("gdasSeq")),
        listing_id=item.get("goodsNo"),
        option=reading.plain(item.get("itemNm")),
        reviewer=reviewer,
        reviewer_name=name,
        is_reviewer_masked=is_masked(reviewer),
        is_top_reviewer=bool(item["topRvrRnk"]) if "topRvrRnk" in item else None,
        reviewer_traits=skin_traits(tag.get("colDataCd") for tag in item.get("addInfoNm") or ()) or None,
        rating=reading.stars(item.get("gdasScrVal"), 10),
        title=reading.plain(item.get("shrtGdasCont")),
        text=reading.plain(item.get("gdasCont") or item.get("shrtGdasCont")),
        written_at=reading.moment(item.get("dispRegDate")),
        is_sponsored=str(item["gdasSctCd"]) in TRIAL_TYPES if item.get("gdasSctCd") else None,
        helpful_count=reading.count(item.get("recommCnt")),
        observed_at=reply.received_at,
    )


def _old_page(reply: Reply) -> Page:
    tree = LexborHTMLParser(reply.text)
    address = reading.page_address(reply, tree)
    if not (items := tree.css("#gdasList > li")):
        raise not_understood(Note("collecting.oliveyoung.not_saved"))
    reviews = [_old_markup(item, reply) for item in items]
    for review in reviews:
        review.listing_id, review.product = address and address.listing_id, reading.line(tree, ".prd_name")
        review.review_id = derived_id(review, review.listing_id)
    return Page(reviews)


def _old_markup(item: LexborNode, reply: Reply) -> Review:
    name = reading.line(item, ".info_user .id")
    return Review(
        shop=NAME,
        review_id="",
        reviewer=name,
        is_reviewer_masked=is_masked(name),
        is_top_reviewer=item.css_first(".top") is not None,
        reviewer_traits=skin_traits((reading.line(item, ".tag") or "").split()) or None,
        rating=reading.stars(reading.line(item, ".review_point .point")),
        text=reading.paragraphs(item.css_first(".txt_inner")),
        written_at=reading.moment(reading.line(item, ".date")),
        is_sponsored=item.css_first(".ico_oyGroup") is not None,
        observed_at=reply.received_at,
    )


SHOP = Shop(
    Site(
        name=NAME,
        hosts=(STORE, REVIEWS),
        refusal=reading.challenge,
        separate_hosts=(STORE,),
        least_delay_seconds=2.5,
    ),
    parse_saved,
    read_product,
    read_reviews,
    needs_product=False,
)
