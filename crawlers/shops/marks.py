"""What shops put on a review, read alike in their replies and in exported files."""

import re
from collections.abc import Iterable

import xxhash

from crawlers.records.shop import Review
from crawlers.unicode import normalised

TRIAL_TYPES = frozenset(("OL_YOUNG", "50"))
"""Olive Young's review types, new and old, for its 체험단."""

_TRIAL_NOTICE = re.compile(
    r"[※*\[( ]{0,4}쿠팡 ?체험단 이벤트로 상품을 무료[^\n.!]{0,60}?(?:니다|$)[.!\])]*", re.MULTILINE
)
_CODES = {
    "skin_type": ("A", "지성 건성 복합성 민감성 약건성 트러블성 중성"),
    "skin_tone": ("B", "쿨톤 웜톤 봄웜톤 여름쿨톤 가을웜톤 겨울쿨톤"),
    "skin_concerns": (
        "C",
        "잡티 미백 주름 각질 트러블 블랙헤드 피지과다 민감성 모공 탄력 붉은기 가려움 다크서클",
    ),
}
_BY_CODE = {
    f"{letter}{number:02}": (trait, word)
    for trait, (letter, words) in _CODES.items()
    for number, word in enumerate(words.split(), 1)
}
_TRAIT_OF = {word: trait for trait, word in reversed(_BY_CODE.values())}
_TRAIT_OF |= dict.fromkeys(("홍조", "아토피"), "skin_concerns")


def is_masked(name: str | None) -> bool | None:
    """Many people share a name such as abc****."""
    return bool(re.search(r"\*\*|\w\*\w|[가-힣]\*$", name)) if name else None


def digest(text: str) -> str:
    return xxhash.xxh3_64_hexdigest(normalised("NFC", text).encode(errors="replace"))


def contact_id(contact: str) -> str:
    """What is stored of a reviewer who is named by e-mail address or phone number."""
    return f"person-{digest(contact.lower())}"


def product_mark(review: Review, listing_id: str | None) -> str:
    return listing_id or "".join((review.product or "").casefold().split())


def derived_id(review: Review, listing_id: str | None) -> str:
    """For a review that came without one. Spacing, which spreadsheets change, does not count."""
    who_and_when = review.reviewer, review.rating, str(review.written_at)
    text = "".join((review.text or "").split())
    return digest(repr((product_mark(review, listing_id), review.option, *who_and_when, text)))


def without_trial_notice(text: str | None) -> tuple[str | None, bool]:
    """Coupang's notice is the shop's wording, and would give the label away to any model that read it."""
    if not text or "체험단" not in text:
        return text or None, False
    text, count = _TRIAL_NOTICE.subn("", text)
    return text.strip() or None, count > 0


def skin_traits(tags: Iterable[str | None]) -> dict[str, str]:
    """From Olive Young's codes or words. 민감성 is a skin type only where none came before it."""
    traits: dict[str, str] = {}
    for tag in filter(None, tags):
        trait, word = _BY_CODE.get(tag) or (_TRAIT_OF.get(tag, ""), tag)
        if tag == "민감성" and traits:
            trait = "skin_concerns"
        if trait:
            traits[trait] = f"{traits[trait]}, {word}" if trait in traits else word
    return traits
