"""Amazon: the few reviews on a product's page, and its list of all reviews where that is open."""

import re
from urllib.parse import urlencode

from selectolax.lexbor import LexborHTMLParser, LexborNode

from crawlers.engine.replies import Reply, Site, Steps, Unread, not_understood
from crawlers.notes import Note
from crawlers.records.crawl import Outcome
from crawlers.records.shop import Listing, Review
from crawlers.shops import reading
from crawlers.shops.addresses import AMAZON_HOSTS, ShopAddress
from crawlers.shops.reading import Page
from crawlers.shops.visit import Shop, Visit

NAME = "amazon"
PAGE_SIZE = 10
STAR_NAMES = ("one_star", "two_star", "three_star", "four_star", "five_star")
_CURRENCIES = dict(zip(AMAZON_HOSTS, ("USD", "GBP", "CAD", "AUD", "INR", "SGD", "AED", "JPY"), strict=True))
_OURS = re.compile(r"""<\w+ [^<>]*?(?:data-hook=["']review["']|id=["']productTitle["'])""")
_CAPTCHA = re.compile(r"""<form [^<>]*?/errors/validateCaptcha|<!--\s*To discuss automated access""")
_SIGN_IN = re.compile(r"""<form [^<>]*?name=["']signIn["']""")
_ACCOUNT = re.compile(r"amzn1\.account\.\w+")
_BYLINE = re.compile(r"^(?:Visit the|Brand ?:) | Store$")
_NUMBER = re.compile(r"\d(?:[\d,.]*\d)?")
_JAPANESE_DATE = re.compile(r"(\d{4})年(\d+)月(\d+)日")
_TITLE = "[data-hook=reviewTitle], [data-hook=review-title]"
_STARS = "[data-hook=review-star-rating], [data-hook=cmps-review-star-rating]"
_BODIES = ("reviewRichContentContainer", "reviewText", "review-collapsed", "review-body")
_AROUND_THE_TEXT = (
    ".a-expander-header, .a-teaser-describedby-collapsed, .a-teaser-describedby-expanded, .video-block, "
    ".cr-video-desktop, .cr-translated-review-content"
)
_PROMPTS = re.compile(
    r"(?:Brief|Full) content visible, double tap to read \w+ content\.|(?:Read (?:more|less)\s*)+$"
)


def refusal(reply: Reply) -> Unread | None:
    if "/ap/signin" in reply.headers.get("location", ""):
        return Unread(Outcome.SIGN_IN_WANTED, Note("collecting.amazon.sign_in"))
    if not reading.is_html(reply) or _OURS.search(reply.text):
        return None
    if _SIGN_IN.search(reply.text):
        return Unread(Outcome.SIGN_IN_WANTED, Note("collecting.amazon.sign_in_form"))
    if _CAPTCHA.search(reply.text):
        return Unread(Outcome.BLOCKED, Note("collecting.amazon.blocked"))
    return None


def parse_page(reply: Reply) -> Page:
    tree = LexborHTMLParser(reply.text)
    address, items = reading.page_address(reply, tree), tree.css("[data-hook=review]")
    counts = reading.line(tree, "[data-hook=cr-filter-info-review-rating-count]")
    if not (items or counts or tree.css_first("#productTitle")):
        raise not_understood(Note("collecting.amazon.unknown_page"))
    listing = _listing(tree, address, reply) if address else None
    total = reading.count(_NUMBER.findall(counts)[-1]) if counts and _NUMBER.search(counts) else None
    reviews = [_review(item, listing, reply) for item in items]
    return Page(reviews, listing, total, has_next=tree.css_first("li.a-last a") is not None)


def parse_saved(reply: Reply) -> Page | None:
    if refused := refusal(reply):
        raise refused
    return parse_page(reply) if reading.is_html(reply) and _OURS.search(reply.text) else None


def read_product(visit: Visit) -> Steps[None]:
    page = yield from visit.reading.get(visit.errand.address.url, parse_page)
    yield visit.product_item(page)


def read_reviews(visit: Visit) -> Steps[None]:
    errand = visit.errand
    yield visit.item(visit.product.reviews)
    url = errand.address.url.replace("/dp/", "/product-reviews/")
    query = {"sortBy": "recent"} | ({"filterByStar": STAR_NAMES[errand.stars - 1]} if errand.stars else {})
    yield from visit.walk(
        lambda number: visit.reading.get(f"{url}?{urlencode(query)}&pageNumber={number}", parse_page),
        PAGE_SIZE,
    )


def _listing(tree: LexborHTMLParser, address: ShopAddress, reply: Reply) -> Listing:
    listed_as = (reading.line(tree, "title") or "").partition("Customer reviews: ")[2]
    byline = reading.line(tree, "#bylineInfo, [data-hook=cr-product-byline] a")
    crumbs = [" ".join(link.text().split()) for link in tree.css("#wayfinding-breadcrumbs_feature_div a")]
    shown_price = reading.line(tree, "#corePrice_feature_div .a-offscreen, .priceToPay .a-offscreen")
    price = reading.price(_first_number(shown_price))
    ratings = reading.line(tree, "#acrCustomerReviewText, [data-hook=cr-filter-info-review-rating-count]")
    return Listing(
        shop=NAME,
        listing_id=address.listing_id,
        url=address.url,
        name=reading.line(tree, "#productTitle, [data-hook=product-link]") or listed_as or None,
        brand=_BYLINE.sub("", byline) if byline else None,
        category=">".join(crumbs) or None,
        price=price,
        currency=_CURRENCIES.get(address.url.split("/")[2]) if price else None,
        review_count=reading.count(_first_number(ratings)),
        observed_at=reply.received_at,
    )


def _review(item: LexborNode, listing: Listing | None, reply: Reply) -> Review:
    star_text = reading.line(item, _STARS) or ""
    rating = reading.stars(next(iter(re.findall(r"\d[.,]\d", star_text)), star_text))
    for clutter in item.css(_AROUND_THE_TEXT)[::-1]:
        clutter.decompose()
    body = next(filter(None, (item.css_first(f"[data-hook={hook}]") for hook in _BODIES)), None)
    text = _PROMPTS.sub("", reading.paragraphs(body) or "").strip()
    title = (reading.line(item, _TITLE) or "").removeprefix(star_text).strip()
    name = reading.line(item, ".a-profile-name")
    account = _ACCOUNT.search(reading.attribute(item, "a[href*='amzn1.account.']", "href") or "")
    date = reading.line(item, "[data-hook=review-date]") or ""
    japanese = _JAPANESE_DATE.search(date)
    votes = reading.line(item, "[data-hook=helpful-vote-statement]")
    is_vine = item.css_first("[data-hook*=vine]") or "Vine Customer Review of Free Product" in item.text()
    return Review(
        shop=NAME,
        review_id=reading.review_id((item.id or "").removeprefix("customer_review-")),
        listing_id=listing.listing_id if listing else None,
        product=listing.name if listing else None,
        option=reading.line(item, "[data-hook^=format-strip]"),
        reviewer=account[0] if account else name,
        reviewer_name=name,
        # With no account, the name may be the "Amazon Customer" that thousands share.
        is_reviewer_masked=account is None if name else None,
        rating=rating,
        title=title or None,
        text=text or title or None,
        written_at=reading.moment("-".join(japanese.groups()) if japanese else date.rpartition(" on ")[2]),
        is_sponsored=bool(is_vine),
        helpful_count=reading.count(_first_number(votes) or 1) if votes else 0,
        observed_at=reply.received_at,
    )


def _first_number(text: str | None) -> str | None:
    found = _NUMBER.search(text or "")
    return found[0].replace(",", "") if found else None


SHOP = Shop(Site(name=NAME, hosts=AMAZON_HOSTS, refusal=refusal), parse_saved, read_product, read_reviews)
