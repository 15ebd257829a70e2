"""Coupang: its review service, and the reviews that its product page draws."""

import re
from dataclasses import replace
from typing import Any
from urllib.parse import urlencode

from selectolax.lexbor import LexborHTMLParser, LexborNode

from crawlers.engine.replies import BrowserStep, Reply, Site, Steps, Unread, not_understood
from crawlers.notes import Note
from crawlers.records.crawl import Outcome
from crawlers.records.shop import Listing, Review
from crawlers.shops import reading
from crawlers.shops.addresses import ShopAddress, find_shop_address
from crawlers.shops.marks import derived_id, is_masked, without_trial_notice
from crawlers.shops.reading import Page
from crawlers.shops.visit import Shop, Visit

NAME, HOST = "coupang", "www.coupang.com"
SERVICE = f"https://{HOST}/next-api/review"
PAGE_SIZE = 30
DRAWN_REVIEW = "article [data-review-id]"
_OLD = ".sdp-review__article__list"
_BLOCK = re.compile(
    r"<title>\s*Access Denied|errors(?:\.|&#46;)edgesuite|id=\"sec-if-cpt-container", re.IGNORECASE
)
_OURS = re.compile(
    r"(?:canonical|og:url|saved from url)[^<>]{0,100}coupang\.com/v|class=\"sdp-review__article"
)
_DATE = re.compile(r"\d{4}\.\d\d\.\d\d")


def refusal(reply: Reply) -> Unread | None:
    if reading.is_html(reply) and _BLOCK.search(reply.text) and not _OURS.search(reply.text):
        return Unread(Outcome.BLOCKED, Note("collecting.coupang.blocked"))
    return None


def parse_page(reply: Reply) -> Page:
    tree = LexborHTMLParser(reply.text)
    address = reading.page_address(reply, tree)
    listing = _listing(tree, address, reply) if address else None
    articles = [each for each in tree.css("article") if each.css_first(f"[data-review-id], {_OLD}__info")]
    if not listing and not articles:
        raise not_understood(Note("collecting.coupang.unknown_page"))
    reviews = [_drawn_review(article, address, reply) for article in articles]
    return Page(reviews, listing, listing.review_count if listing else None)


def parse_reviews(reply: Reply) -> Page:
    answer = reply.json()
    if answer.get("rCode", "RET0000") != "RET0000":
        said = str(answer.get("rMessage"))[:200]
        raise Unread(Outcome.FAILED, Note("collecting.coupang.error", number=answer["rCode"], text=said))
    paging, asked = answer["rData"]["paging"], find_shop_address(reply.url)
    reviews = [_review(item, asked, reply) for item in paging["contents"] or ()]
    return Page(reviews, total=reading.count(paging.get("totalCount")))


def parse_saved(reply: Reply) -> Page | None:
    if not reading.is_html(reply):
        return parse_reviews(reply) if '"rCode"' in reply.text else None
    if refused := refusal(reply):
        raise refused
    return parse_page(reply) if _OURS.search(reply.text) else None


def read_product(visit: Visit) -> Steps[None]:
    page = yield from visit.reading.get(visit.errand.address.url, parse_page)
    yield visit.product_item(page)


def read_reviews(visit: Visit) -> Steps[None]:
    errand = visit.errand

    def fetch(number: int) -> Steps[Page]:
        query = {
            "productId": errand.address.listing_id,
            "page": number,
            "size": PAGE_SIZE,
            "sortBy": "DATE_DESC",
        }
        query |= {"ratingSummary": "true", "ratings": errand.stars or "", "market": ""}
        page = yield from visit.reading.get(f"{SERVICE}?{urlencode(query)}", parse_reviews)
        return replace(page, total=page.total or (None if errand.stars else visit.product.total))

    try:
        yield from visit.walk(fetch, PAGE_SIZE)
    except Unread as unread:
        # The service has moved before. A block is another matter, and is never got round this way.
        if unread.outcome != Outcome.GONE:
            raise
        yield from _read_in_browser(visit)


def _read_in_browser(visit: Visit) -> Steps[None]:
    """The page's own scripts ask for the reviews, so robots.txt must allow that too."""
    seen = 0

    def fetch(number: int) -> Steps[Page]:
        nonlocal seen
        step = BrowserStep(
            DRAWN_REVIEW if number == 1 else "article",
            is_opening=number == 1,
            click=f"button[data-page='{number}']",
        )
        page = yield from visit.reading.browse(
            visit.errand.address.url, parse_page, step, script_urls=[SERVICE]
        )
        seen += len(page.reviews)
        return replace(page, has_next=page.total is None or seen < page.total)

    yield from visit.sweep(fetch)


def _listing(tree: LexborHTMLParser, address: ShopAddress, reply: Reply) -> Listing | None:
    data = reading.linked_data(tree)
    if not (product := next((each for each in data if each.get("@type") == "Product"), None)):
        return None
    crumbs = [each["name"] for each in data if each.get("@type") == "ListItem" and each.get("name")]
    offer = product.get("offers") or {}
    return Listing(
        shop=NAME,
        listing_id=address.listing_id,
        url=address.url,
        name=product.get("name"),
        brand=(product.get("brand") or {}).get("name") or None,
        category=">".join(dict.fromkeys(crumbs[1:])) or None,
        price=reading.price(offer.get("price")),
        currency=offer.get("priceCurrency"),
        review_count=reading.count((product.get("aggregateRating") or {}).get("ratingCount")),
        observed_at=reply.received_at,
    )


def _review(item: dict[str, Any], asked: ShopAddress | None, reply: Reply) -> Review:
    """`member` may hold an e-mail address, so only the name shown is read."""
    text, has_notice = without_trial_notice(reading.plain(item.get("content")))
    badges, name = str(item.get("reviewerBadges") or ""), item.get("displayName") or None
    title = reading.plain(item.get("title"))
    return Review(
        shop=NAME,
        review_id=reading.review_id(item.get("reviewId")),
        listing_id=asked.listing_id if asked else reading.identifier(item.get("productId")),
        product=reading.plain(item.get("itemName")),
        option=reading.plain(item.get("itemName")),
        reviewer=name,
        is_reviewer_masked=is_masked(name),
        is_top_reviewer="TOP_REVIEWER" in badges,
        rating=reading.stars(item.get("rating")),
        title=title,
        text=text or title,
        written_at=reading.moment(item.get("createdAt") or item.get("reviewAt")),
        is_sponsored=bool(
            has_notice or item.get("vine") or item.get("isAdventurerReview") or "체험단" in badges
        ),
        helpful_count=reading.count(item.get("helpfulTrueCount", item.get("helpfulCount"))),
        observed_at=reply.received_at,
    )


def _drawn_review(article: LexborNode, address: ShopAddress | None, reply: Reply) -> Review:
    body = article.css_first(f"span.twc-bg-white, {_OLD}__review__content")
    text, has_notice = without_trial_notice(reading.paragraphs(body))
    title = reading.line(article, f"article > div.twc-font-bold, {_OLD}__headline")
    heading = next(article.iter(), article)
    date = _DATE.search(reading.line(article, f"{_OLD}__info__product-info__reg-date") or heading.text())
    name = reading.line(article, f"span[data-member-id], {_OLD}__info__user__name")
    reviewer = reading.attribute(article, "[data-member-id]", "data-member-id") or name
    item = reading.line(article, f"article > div[class*=twc-line-clamp], {_OLD}__info__product-info__name")
    full_stars = len(article.css("i.twc-bg-full-star"))
    badges = heading.text() + " ".join(image.attributes.get("alt") or "" for image in heading.css("img"))
    review = Review(
        shop=NAME,
        review_id=reading.attribute(article, "[data-review-id]", "data-review-id") or "",
        listing_id=address.listing_id if address else None,
        product=item,
        option=item,
        reviewer=reviewer,
        reviewer_name=name,
        is_reviewer_masked=is_masked(reviewer),
        rating=reading.stars(full_stars or reading.attribute(article, "[data-rating]", "data-rating")),
        title=title,
        text=text or title,
        written_at=reading.moment(date[0]) if date else None,
        is_sponsored=has_notice or "쿠팡체험단" in badges or without_trial_notice(article.text())[1],
        helpful_count=reading.count(reading.attribute(article, "[data-count]", "data-count")),
        observed_at=reply.received_at,
    )
    review.review_id = review.review_id or derived_id(review, review.listing_id)
    return review


SHOP = Shop(
    Site(
        name=NAME,
        hosts=(HOST,),
        refusal=refusal,
        sign_in_hosts=("login.coupang.com",),
        browser_hosts=("front.coupangcdn.com", "assets.coupangcdn.com"),
    ),
    parse_saved,
    read_product,
    read_reviews,
)
