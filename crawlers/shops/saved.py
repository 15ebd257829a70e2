"""The shops, and recognising whose a saved page or reply is."""

import re
from dataclasses import replace
from typing import Any

from crawlers.engine.replies import Reply, SavedPage
from crawlers.shops import amazon, coupang, oliveyoung, reading, smartstore

SHOPS = {module.NAME: module.SHOP for module in (amazon, coupang, oliveyoung, smartstore)}
_BLOG_POST = re.compile(rb"se-main-container|se_component_wrap|postViewArea|viewTypeSelector")


def parse_saved(reply: Reply) -> SavedPage | None:
    """None for a reply that is no shop's. Raises `Unread` for a block page, or one that is not understood."""
    # A blog post may quote anything. A Smart Store page has the blog editor's markup too.
    if _BLOG_POST.search(reply.body) and b"__PRELOADED_STATE__" not in reply.body:
        return None
    if refused := reading.challenge(reply):
        raise refused
    for name, shop in SHOPS.items():
        if page := shop.parse_saved(reply):
            records: list[Any] = page.reviews
            if listing := page.listing:
                records = [listing, *(replace(r, product=listing.name, brand=listing.brand) for r in records)]
            return SavedPage(name, "reviews" if page.reviews or not page.listing else "product", records)
    return None
