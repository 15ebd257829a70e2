"""The practice site's four shops."""

import json
from collections.abc import Callable
from datetime import UTC
from html import escape
from typing import Any

from crawlers.shops import amazon, coupang, oliveyoung, smartstore
from ipsomun.demo.site.post_pages import page
from ipsomun.demo.site.server import Request, Response, Route, json_response
from ipsomun.demo.site.shop_stock import PracticeListing, PracticeReview, Stock

REAL_ROBOTS: dict[str, str | int] = {
    **dict.fromkeys(
        (*smartstore.SERVICES, oliveyoung.STORE, oliveyoung.REVIEWS), "User-agent: *\nDisallow: /\n"
    ),
    coupang.HOST: 403,
    "www.amazon.com": "User-agent: *\nDisallow: /ap/signin\nDisallow: /gp/profile/\n",
}
ORIGIN_OFFSET = 1_000
SELLER = "500000001"
TRIAL_NOTICE = "쿠팡체험단 이벤트로 상품을 무료 제공 받아 작성한 리뷰입니다."
DRAWN_PAGE_SIZE = 10
_DRAWING = """<section id="reviews"></section><script>
async function draw(number) {
  const reply = await fetch(`${location.pathname}/drawn?page=${number}`);
  document.querySelector("#reviews").innerHTML = await reply.text();
}
draw(1);
</script>"""
_ORDERS: dict[str, Callable[[PracticeReview], int]] = {
    "DATETIME_DESC": lambda review: -review.number,
    "RATING_ASC": lambda review: review.stars,
    "RATING_DESC": lambda review: -review.stars,
    "USEFUL_SCORE_DESC": lambda review: review.shopper,
}


class ShopRoutes:
    def __init__(self, stock: Stock, *, is_amazon_list_open: bool) -> None:
        self._stock, self._is_amazon_list_open = stock, is_amazon_list_open
        stores, amazon_host = "|".join(smartstore.SERVICES), r"www\.amazon\.com"
        self.routes: list[Route] = [
            (coupang.HOST, r"/vp/products/(\d+)", self._listed("coupang", _coupang_page)),
            (coupang.HOST, r"/vp/products/(\d+)/drawn", self._listed("coupang", _coupang_drawn)),
            (coupang.HOST, "/next-api/review", self._listed("coupang", _coupang_reviews, "productId")),
            (stores, r"/\w+/products/(\d+)", self._listed("smartstore", _smartstore_page)),
            (stores, "/[in]/v1/contents/reviews/query-pages", self._smartstore_reviews),
            (
                oliveyoung.STORE,
                "/goods/api/v1/detail",
                self._listed("oliveyoung", _oliveyoung_details, "goodsNo"),
            ),
            (
                oliveyoung.REVIEWS,
                r"/review/api/v2/reviews/(\w+)/stats",
                self._listed("oliveyoung", _oliveyoung_totals),
            ),
            (
                oliveyoung.REVIEWS,
                "/review/api/v2/reviews/cursor",
                _from_the_store(self._listed("oliveyoung", _oliveyoung_reviews, "goodsNumber")),
            ),
            (amazon_host, r"/dp/(\w+)", self._listed("amazon", _amazon_page)),
            (amazon_host, r"/product-reviews/(\w+)", self._listed("amazon", self._amazon_list)),
        ]

    def _listed(
        self, shop: str, respond: Callable[..., Response], parameter: str = ""
    ) -> Callable[..., Response]:
        def answer(request: Request, listing_id: str = "") -> Response:
            asked = json.loads(request.body) if request.body else request.query
            listing = self._stock.find(shop, listing_id or asked[parameter])
            return respond(listing, asked) if listing else Response("No such product.", 404, "text/plain")

        return answer

    def _smartstore_reviews(self, request: Request) -> Response:
        asked = json.loads(request.body)
        listing = self._stock.find("smartstore", int(asked["originProductNo"]) - ORIGIN_OFFSET)
        if not listing or str(asked["checkoutMerchantNo"]) != SELLER:
            raise KeyError("originProductNo")
        number, size = asked["page"], asked["pageSize"]
        reviews, total = _page_of(listing, number, size, asked.get("reviewScore"))
        items = [
            {"id": review.number, "reviewScore": review.stars, "reviewContent": review.text}
            | {"createDate": review.written_at.astimezone(UTC).isoformat(), "freeTrial": review.is_trial}
            | {"maskedWriterId": f"ma{review.shopper % 10}****", "productOrderNo": f"2025{review.number:012}"}
            | {"productNo": listing.address.listing_id, "productName": listing.name}
            for review in reviews
        ]
        pages = -(-total // size)
        return json_response({"contents": items, "page": number, "totalElements": total, "totalPages": pages})

    def _amazon_list(self, listing: PracticeListing, asked: dict[str, str]) -> Response:
        if not self._is_amazon_list_open:
            return Response(status=302, headers={"Location": "/ap/signin"})
        stars = amazon.STAR_NAMES.index(asked["filterByStar"]) + 1 if "filterByStar" in asked else None
        number = int(asked.get("pageNumber", 1))
        reviews, total = _page_of(listing, number, amazon.PAGE_SIZE, stars)
        counts = (
            f'<div data-hook="cr-filter-info-review-rating-count">{total} ratings, {total} with reviews</div>'
        )
        has_next = _page_of(listing, number + 1, amazon.PAGE_SIZE, stars)[0]
        onward = f'<ul><li class="a-last">{"<a>Next page</a>" if has_next else "Next page"}</li></ul>'
        return Response(page(f"Customer reviews: {listing.name}", counts + _amazon_reviews(reviews) + onward))


def _page_of(
    listing: PracticeListing, number: Any, size: Any, stars: Any = None
) -> tuple[list[PracticeReview], int]:
    reviews = [review for review in listing.reviews if not stars or review.stars == int(stars)]
    start = (int(number) - 1) * int(size)
    return reviews[: listing.shown_reviews][start : start + int(size)], len(reviews)


def _markup(review: PracticeReview) -> str:
    return escape(review.text).replace("\n", "<br>")


def _script_data(value: Any) -> str:
    return json.dumps(value, ensure_ascii=False).replace("<", "\\u003c")


def _coupang_page(listing: PracticeListing, _asked: Any) -> Response:
    crumbs = [{"@type": "ListItem", "name": name} for name in ("쿠팡 홈", "연습", listing.product)]
    data = [
        {"@type": "Product", "name": listing.name, "brand": {"name": listing.brand}}
        | {"offers": {"price": str(listing.price), "priceCurrency": "KRW"}}
        | {"aggregateRating": {"ratingCount": str(len(listing.reviews))}},
        {"@type": "BreadcrumbList", "itemListElement": [crumbs[0], crumbs[1:]]},
    ]
    head = "".join(f'<script type="application/ld+json">{_script_data(each)}</script>' for each in data)
    return Response(page(listing.name, _DRAWING, f'<link rel="canonical" href="{listing.url}">{head}'))


def _coupang_drawn(listing: PracticeListing, asked: dict[str, str]) -> Response:
    onward = int(asked["page"]) + 1
    star = '<i class="twc-bg-full-star"></i>'
    articles = "".join(
        f'<article><div><span data-member-id="{review.shopper + 1}">'
        f"{review.nickname}</span>{star * review.stars}"
        f"<div>{review.written_at:%Y.%m.%d}</div></div><div>"
        f'<span class="twc-bg-white">{_markup(review)}</span></div>'
        f'{TRIAL_NOTICE * review.is_trial}<div data-review-id="{review.number}" data-count="0">'
        "</div></article>"
        for review in _page_of(listing, asked["page"], DRAWN_PAGE_SIZE)[0]
    )
    return Response(f'{articles}<button data-page="{onward}" onclick="draw({onward})">{onward}</button>')


def _coupang_reviews(listing: PracticeListing, asked: dict[str, str]) -> Response:
    reviews, total = _page_of(listing, asked["page"], asked["size"], asked.get("ratings"))
    items = [
        {"reviewId": review.number, "rating": review.stars, "itemName": listing.name, "vine": review.is_trial}
        | {"content": f"{TRIAL_NOTICE}\n" * review.is_trial + review.text, "helpfulTrueCount": 0}
        | {"createdAt": int(review.written_at.timestamp()) * 1000, "displayName": review.nickname}
        | {"member": {"email": f"shopper{review.shopper}@example.com"}}
        for review in reviews
    ]
    return json_response({"rCode": "RET0000", "rData": {"paging": {"contents": items, "totalCount": total}}})


def _smartstore_page(listing: PracticeListing, _asked: Any) -> Response:
    number = int(listing.address.listing_id)
    product = (
        {
            "id": number,
            "productNo": str(number + ORIGIN_OFFSET),
            "name": listing.name,
            "salePrice": listing.price,
        }
        | {"naverShoppingSearchInfo": {"brandName": listing.brand}}
        | {"category": {"wholeCategoryName": f"연습>{listing.product}"}}
        | {"reviewAmount": {"totalReviewCount": len(listing.reviews)}}
    )
    state = {"product": {"A": product}, "smartStoreV2": {"channel": {"payReferenceKey": SELLER}}}
    script = f"<script>window.__PRELOADED_STATE__={_script_data(state)}</script>"
    body = f'<div id="content"><h3>{escape(listing.name)}</h3></div>{script}'
    return Response(page(listing.name, body, f'<link rel="canonical" href="{listing.url}">'))


def _from_the_store(respond: Callable[[Request], Response]) -> Callable[[Request], Response]:
    return lambda request: respond(request) if "origin" in request.headers else Response("Forbidden", 403)


def _oliveyoung_answer(data: Any) -> Response:
    return json_response({"status": "SUCCESS", "code": 200, "data": data, "totalCnt": None, "pageData": None})


def _oliveyoung_details(listing: PracticeListing, _asked: Any) -> Response:
    return _oliveyoung_answer(
        {
            "goodsName": listing.name,
            "onlineBrandName": listing.brand,
            "standardCategory": f"연습>{listing.product}",
        }
        | {"salePrice": listing.price + 5_000, "finalPrice": listing.price}
    )


def _oliveyoung_totals(listing: PracticeListing, _asked: Any) -> Response:
    about = {"goodsNumber": listing.address.listing_id, "goodsName": listing.name}
    return _oliveyoung_answer(about | {"reviewCount": len(listing.reviews), "ratingDistribution": {}})


def _oliveyoung_reviews(listing: PracticeListing, asked: dict[str, Any]) -> Response:
    ordered = sorted(listing.reviews, key=_ORDERS[asked["sortType"]])[: listing.shown_reviews]
    is_cut_short = len(ordered) > (listing.signed_out_reviews or len(ordered))
    ordered = ordered[: listing.signed_out_reviews]
    numbers = [review.number for review in ordered]
    start = numbers.index(asked["cursorId"]) + 1 if asked.get("cursorId") else 0
    reviews = ordered[start : start + asked["size"]] if asked["size"] <= oliveyoung.PAGE_SIZE else []
    goods = {"goodsNumber": listing.address.listing_id, "goodsName": listing.name}
    items = [
        {"reviewId": review.number, "content": review.text, "reviewScore": review.stars, "goodsDto": goods}
        | {"createdDateTime": f"{review.written_at:%Y.%m.%d}", "recommendCount": 0}
        | {
            "reviewType": "OL_YOUNG" if review.is_trial else "NORMAL",
            "profileDto": _oliveyoung_profile(review),
        }
        for review in reviews
    ]
    onward = {"nextCursorId": reviews[-1].number if reviews else None, "nextCursorScore": 0}
    has_next = start + len(reviews) < len(ordered)
    state = {"hasNext": has_next, "loginRequired": is_cut_short and not has_next}
    return _oliveyoung_answer({"goodsReviewList": items} | onward | state)


def _oliveyoung_profile(review: PracticeReview) -> dict[str, Any]:
    names = {"memberNickname": review.nickname, "profileKey": f"madeup{review.shopper}"}
    return names | {"isTopReviewer": review.shopper < 10, "skinType": f"A0{review.shopper % 7 + 1}"}


def _amazon_page(listing: PracticeListing, _asked: Any) -> Response:
    body = (
        f'<span id="productTitle">{escape(listing.name)}</span>'
        f'<a id="bylineInfo">Visit the {listing.brand} Store</a>'
        f'<div id="wayfinding-breadcrumbs_feature_div"><a>연습</a><a>{listing.product}</a></div>'
        f'<span class="priceToPay"><span class="a-offscreen">${listing.price:,}.00</span></span>'
        f'<span id="acrCustomerReviewText">{len(listing.reviews)} ratings</span>'
    )
    head = f'<link rel="canonical" href="{listing.url}">'
    return Response(page(listing.name, body + _amazon_reviews(listing.reviews[:8]), head))


def _amazon_reviews(reviews: list[PracticeReview]) -> str:
    return "".join(
        f'<div data-hook="review" id="{review.number}">'
        f'<a href="/gp/profile/amzn1.account.MADEUP{review.shopper}">'
        f'<span class="a-profile-name">{review.nickname}</span></a>'
        f'<i data-hook="review-star-rating">{review.stars}.0 out of 5 stars</i>'
        f'<span data-hook="review-date">Reviewed in the United States on {review.written_at:%B %d, %Y}</span>'
        f"{'<span>Vine Customer Review of Free Product</span>' * review.is_trial}"
        f'<span data-hook="review-body">{_markup(review)}</span></div>'
        for review in reviews
    )
