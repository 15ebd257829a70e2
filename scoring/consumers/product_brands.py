"""The brand that a shop's name for a product gives away."""

import re
from collections.abc import Iterable

from scoring.text.normalise import squeezed

MOST_WORDS_OF_A_BRAND = 5
# Shops put the brand first. Further on, or run into the next word, a shorter one is as likely a common word.
SHORTEST_LOOSE_BRAND = 3

_WORD = re.compile(r"[^\W_]+")
_BRACKETED = re.compile(r"[\[(【]([^\[\]()【】]*)[\])】]")
_FITS_ANOTHER_BRAND = re.compile(r"호환|\bcompatible\b|\breplacement\b", re.IGNORECASE)
_BEFORE_ANOTHER_BRAND = frozenset(("for", "fits", "with"))


def names_of(brand: str) -> list[str]:
    """닥터지(Dr.G) goes by either name."""
    return [name.strip() for name in _BRACKETED.split(brand) if _key(name)]


class BrandNames:
    def __init__(self, brands: Iterable[str]) -> None:
        """Of two that are spelled alike, the later is given."""
        self._brands = {_key(name): brand for brand in brands for name in names_of(brand)}

    def brand_in(self, product: str) -> str | None:
        """Brackets hold offers and gifts, so a brand counts there only if it is all that they hold."""
        if _FITS_ANOTHER_BRAND.search(product):
            return None
        words = [squeezed(word) for word in _WORD.findall(_BRACKETED.sub(" ", product))]
        bracketed = (self._brands.get(_key(part)) for part in _BRACKETED.findall(product))
        return (
            self._starting(words, 1)
            or next(filter(None, bracketed), None)
            or self._run_into(words[0] if words else "")
            or self._further_on(words)
        )

    def _starting(self, words: list[str], shortest: int) -> str | None:
        keys = ("".join(words[:count]) for count in range(MOST_WORDS_OF_A_BRAND, 0, -1))
        return next((self._brands[key] for key in keys if len(key) >= shortest and key in self._brands), None)

    def _run_into(self, word: str) -> str | None:
        """As 닥터지 in 닥터지수분크림. With less after it, the word is another brand's name."""
        ends = range(len(word) - SHORTEST_LOOSE_BRAND, SHORTEST_LOOSE_BRAND - 1, -1)
        keys = (word[:end] for end in ends if not word[end - 1 : end + 1].isascii())
        return next((self._brands[key] for key in keys if key in self._brands), None)

    def _further_on(self, words: list[str]) -> str | None:
        """Only if no other is named, as a bundle or a comparison would."""
        found = {
            self._starting(words[start : start + MOST_WORDS_OF_A_BRAND], SHORTEST_LOOSE_BRAND)
            for start in range(1, len(words))
            if words[start - 1] not in _BEFORE_ANOTHER_BRAND
        } - {None}
        return found.pop() if len(found) == 1 else None


def _key(name: str) -> str:
    return "".join(_WORD.findall(squeezed(name)))
