"""Tracking links and coupon codes."""

from urllib.parse import parse_qsl, urlencode, urlsplit

import xxhash

SMART_STORE_HOSTS = ("smartstore.naver.com", "brand.naver.com", "shopping.naver.com")
SHORTENERS = ("naver.me", "bit.ly", "me2.do", "han.gl", "vo.la", "url.kr", "tinyurl.com", "buly.kr")
# Without the letters and digits that are mistaken for each other.
_COUPON_LETTERS = "ABCDEFGHJKLMNPQRSTUVWXYZ23456789"


def host_of(url: str) -> str:
    try:
        return urlsplit(url).hostname or ""
    except ValueError:
        return ""


def shop_of(shop_url: str) -> str:
    """The same for every product of one shop."""
    if _is_smart_store(shop_url):
        return "naver/" + urlsplit(shop_url).path.strip("/").partition("/")[0].lower()
    return host_of(shop_url).removeprefix("www.").removeprefix("m.")


def _is_smart_store(url: str) -> bool:
    return f".{host_of(url)}".endswith(tuple(f".{host}" for host in SMART_STORE_HOSTS))


def tracking_link(shop_url: str, campaign_code: str, tag: str) -> str:
    """Smart Store reads its own nt_ parameters, and other shops UTM. Any earlier tracking is replaced."""
    parts = urlsplit(shop_url)
    if _is_smart_store(shop_url):
        ours = {"nt_source": "naver.blog", "nt_medium": campaign_code, "nt_detail": tag}
    else:
        ours = {"utm_source": "naver_blog", "utm_medium": "influencer"}
        ours |= {"utm_campaign": campaign_code, "utm_content": tag}
    kept = [
        pair
        for pair in parts.query.split("&")
        if parse_qsl(pair, keep_blank_values=True) and not pair.lower().startswith(("nt_", "utm_", "napm="))
    ]
    return parts._replace(query="&".join([*kept, urlencode(ours)])).geturl()


def coupon_code(tag: str) -> str:
    number = xxhash.xxh3_64_intdigest(tag.encode())
    return "IP" + "".join(_COUPON_LETTERS[number >> 5 * place & 31] for place in range(8))
