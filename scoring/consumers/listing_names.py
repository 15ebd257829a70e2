"""A shop lists one product many times, in each size, bundle and offer."""

import re

# One person can well write "좋아요" of two products. A longer text under two listings is one review.
SHORTEST_COPY = 20

_OFFER = re.compile(
    r"\[[^\]]*\]|\([^)]*(?:\+|증정|\d\s*(?:ml|g|매|개|ea))[^)]*\)|\d+\s*\+\s*\d+(?!\d*\s*(?:ml|g))"
    r"|[+*x]?\s*\d[\d.]*\s*(?:ml|g|kg|oz|매|개입|개|ea|입)(?![a-z가-힣])|\S*기획\S*|단품|대용량|리필|더블|듀오|본품|한정|증정",
    re.IGNORECASE,
)


def without_offers(name: str) -> str:
    return _OFFER.sub(" ", name)
