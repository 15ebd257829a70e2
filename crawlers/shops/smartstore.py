"""Naver Smart Store and Brand Store."""

import json
import re
from typing import Any
from urllib.parse import urlsplit

from crawlers.engine.replies import BrowserStep, Reply, Site, Steps, Unread, not_understood
from crawlers.notes import Note
from crawlers.records.crawl import Outcome
from crawlers.records.shop import Listing, Review
from crawlers.shops import reading
from crawlers.shops.addresses import find_shop_address
from crawlers.shops.marks import is_masked
from crawlers.shops.reading import Page
from crawlers.shops.visit import Shop, Visit

NAME = "smartstore"
SERVICES = {"smartstore.naver.com": "i", "brand.naver.com": "n"}
PAGE_SIZE = 20
_STATE = re.compile(r"__PRELOADED_STATE__\s*=\s*(?=\{)")
_UNDEFINED = re.compile(r'("(?:[^"\\]|\\.)*+")|\bundefined\b')
_SHOPPING_BLOCK = re.compile(r"쇼핑 서비스 접속이 일시적으로 제한")
_BLOCK = re.compile(
    r"접속이 (?:일시적으로 제한|불가)|보안 확인을 완료|(?:id|class|src)=[\"'][^\"']{0,200}captcha"
)
_TRAITS = {14: "skin_type", 17: "skin_concerns"}


def refusal(reply: Reply) -> Unread | None:
    if reading.is_html(reply) and not _STATE.search(reply.text) and _BLOCK.search(reply.text):
        return Unread(Outcome.BLOCKED, Note("collecting.smartstore.blocked"))
    return None


def parse_product_page(reply: Reply) -> Page | None:
    """None where the page is a shell that scripts have yet to fill."""
    if not (start := _STATE.search(reply.text)):
        return None
    script = reply.text[start.end() :].partition("</script")[0]
    state = json.JSONDecoder(strict=False).raw_decode(_UNDEFINED.sub(lambda word: word[1] or "null", script))[
        0
    ]
    return _product(state, reply)


def parse_reviews(reply: Reply) -> Page:
    answer = reply.json()
    if isinstance(answer, list):
        return Page([_review(item, reply) for item in answer])
    pages = answer.get("totalPages")
    return Page(
        [_review(item, reply) for item in answer["contents"]],
        total=answer.get("totalElements"),
        has_next=not answer.get("last") and (pages is None or answer.get("page", 0) < pages),
    )


def parse_saved(reply: Reply) -> Page | None:
    text = reply.text
    if reading.is_html(reply):
        if _SHOPPING_BLOCK.search(text) and (refused := refusal(reply)):
            raise refused
        return parse_product_page(reply) if any(host in text for host in SERVICES) else None
    if '"reviewScore"' in text and '"reviewContent"' in text and '"createDate"' in text:
        return parse_reviews(reply)
    if '"totalElements"' in text and '"contents"' in text:
        return parse_reviews(reply)
    return _product(reply.json(), reply) if '"productNo"' in text and '"channel"' in text else None


def read_product(visit: Visit) -> Steps[None]:
    url = visit.errand.address.url
    page = yield from visit.reading.get(url, parse_product_page)
    if page is None:
        page = yield from visit.reading.browse(
            url, _rendered_product, BrowserStep("#content h3", is_opening=True)
        )
    yield visit.product_item(page)


def read_reviews(visit: Visit) -> Steps[None]:
    errand = visit.errand
    host = urlsplit(errand.address.url).netloc
    url = f"https://{host}/{SERVICES[host]}/v1/contents/reviews/query-pages"
    if not all(visit.product.onward.values()):
        raise not_understood(Note("collecting.smartstore.no_seller"))
    query = visit.product.onward | {"pageSize": PAGE_SIZE, "reviewSearchSortType": "REVIEW_CREATE_DATE_DESC"}
    query |= {"reviewScore": errand.stars} if errand.stars else {}
    yield from visit.walk(
        lambda page: visit.reading.post(url, parse_reviews, query | {"page": page}), PAGE_SIZE
    )


def _rendered_product(reply: Reply) -> Page:
    if (page := parse_product_page(reply)) is None:
        raise not_understood(Note("collecting.smartstore.empty_page"))
    return page


def _product(state: Any, reply: Reply) -> Page:
    objects = list(reading.objects_in(state))
    products = [each for each in objects if each.get("productNo") and each.get("name") and each.get("id")]
    if not products:
        raise not_understood(Note("collecting.smartstore.no_product"))
    asked = find_shop_address(reply.url)
    product = next((each for each in products if asked and str(each["id"]) == asked.listing_id), products[0])
    sellers = (each.get("payReferenceKey") or each.get("naverPaySellerNo") for each in objects)
    discounted = product.get("discountedSalePrice") or (product.get("benefitsView") or {}).get(
        "discountedSalePrice"
    )
    listing = Listing(
        shop=NAME,
        listing_id=str(product["id"]),
        url=asked.url if asked else product.get("productUrl"),
        name=reading.plain(product["name"]),
        brand=(product.get("naverShoppingSearchInfo") or {}).get("brandName"),
        category=(product.get("category") or {}).get("wholeCategoryName"),
        price=reading.price(discounted or product.get("salePrice")),
        currency="KRW",
        review_count=reading.count((product.get("reviewAmount") or {}).get("totalReviewCount")),
        observed_at=reply.received_at,
    )
    # Reviews are filed under the origin number, which is not the one in the address.
    onward = {
        "originProductNo": product["productNo"],
        "checkoutMerchantNo": next(filter(None, sellers), None),
    }
    return Page(listing=listing, onward=onward)


def _review(item: dict[str, Any], reply: Reply) -> Review:
    writer = item.get("maskedWriterId") or item.get("writerId") or None
    said: dict[str, list[str]] = {}
    for value in item.get("reviewUserInfoValues") or ():
        if value.get("itemId") in _TRAITS and value.get("itemValue"):
            said.setdefault(_TRAITS[value["itemId"]], []).append(value["itemValue"])
    return Review(
        shop=NAME,
        review_id=reading.review_id(item.get("id")),
        listing_id=reading.identifier(item.get("productNo")),
        product=reading.plain(item.get("productName")),
        option=reading.plain(item.get("productOptionContent")),
        reviewer=writer,
        is_reviewer_masked=is_masked(writer),
        reviewer_traits={trait: ", ".join(words) for trait, words in said.items()} or None,
        rating=reading.stars(item.get("reviewScore")),
        text=reading.plain(item.get("reviewContent")),
        written_at=reading.moment(item.get("createDate")),
        is_sponsored=reading.flag(item.get("freeTrial")),
        helpful_count=reading.count(item.get("helpCount")),
        parent_review_id=reading.identifier(item.get("parentReviewId")),
        observed_at=reply.received_at,
    )


SHOP = Shop(
    Site(
        name=NAME,
        hosts=tuple(SERVICES),
        refusal=refusal,
        sign_in_hosts=("nid.naver.com",),
        browser_hosts=("shopping.pstatic.net", "ssl.pstatic.net"),
    ),
    parse_saved,
    read_product,
    read_reviews,
)
