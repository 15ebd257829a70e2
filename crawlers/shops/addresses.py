"""Which shop and product an address names."""

import re
from typing import NamedTuple
from urllib.parse import urlsplit

from crawlers.errors import InputError

LONGEST_ADDRESS = 4_000
AMAZON_HOSTS = tuple(
    f"www.amazon.{end}" for end in ("com", "co.uk", "ca", "com.au", "in", "sg", "ae", "co.jp")
)

# For each shop: its hosts, where an address holds the product's number, and the product's page.
_SHOPS = {
    "coupang": (
        r"coupang\.com",
        r"(?:/v[pm]/products/|[?&]productId=)(?P<id>\d{1,20})",
        "https://www.coupang.com/vp/products/{id}",
    ),
    "smartstore": (
        r"(?:smartstore|brand)\.naver\.com",
        r"^/(?P<store>[\w-]{1,60})/products/(?P<id>\d{1,20})",
        "https://{host}/{store}/products/{id}",
    ),
    "oliveyoung": (
        r"oliveyoung\.co\.kr",
        r"[?&](?:amp;)?goodsNo=(?P<id>[A-Z]\d{6,20})",
        "https://www.oliveyoung.co.kr/store/goods/getGoodsDetail.do?goodsNo={id}",
    ),
    "amazon": (
        r"amazon\.(?:com?\.)?[a-z]{2,3}",
        r"/(?:dp|product-reviews|gp/product|gp/aw/d)/(?P<id>[A-Z0-9]{10})\b",
        "https://www.{host}/dp/{id}",
    ),
}
_PATTERNS = {
    shop: (re.compile(rf"(?:www\.|m\.)?({hosts})"), re.compile(number, re.IGNORECASE | re.ASCII), page)
    for shop, (hosts, number, page) in _SHOPS.items()
}


class ShopAddress(NamedTuple):
    shop: str
    listing_id: str
    url: str
    """The product's page, without tracking parameters."""


def find_shop_address(text: str) -> ShopAddress | None:
    text = text.strip(" \t\r\n\u200b\ufeff<>\"'")[:LONGEST_ADDRESS]
    try:
        parts = urlsplit(text if "://" in text[:8] else f"//{text}")
    except ValueError:
        return None
    for shop, (hosts, number, page) in _PATTERNS.items():
        host, found = hosts.fullmatch(parts.netloc.lower()), number.search(f"{parts.path}?{parts.query}")
        if host and found:
            named = found.groupdict() | {"id": found["id"].upper(), "host": host[1]}
            return ShopAddress(shop, named["id"], page.format(**named))
    return None


def parse_shop_address(text: str) -> ShopAddress:
    if (address := find_shop_address(text)) is None:
        raise InputError("collecting.address.no_product", typed=text.strip()[:200])
    return address
