"""Korean particles whose form depends on the sound that ends the word before them."""

import re

AFTER_A_VOWEL = {"은": "는", "이": "가", "을": "를", "과": "와", "으로": "로"}
_FINALS = 28
_RIEUL = 8
_DIGITS = dict(zip("0123456789", "영일이삼사오육칠팔구", strict=True))
# How a Latin word ends when a Korean reads it. Capitals, and a lone letter, are read by their names.
_SPELLED_OUT = re.compile(r"(?:(?<![A-Za-z])[a-z]|(?<![A-Z])[A-Z]{1,3})$")
_ENDS_IN_L = re.compile(r"le?$")
_ENDS_CLOSED = re.compile(r"(?:[mn]e?|ng|(?:(?<![aeiou])[aeiou]|oo)(?:ck|pp|[bckpt]))$")


def particle_after(word: str, particle: str) -> str:
    """`particle` is the form that follows a consonant. Both are given after a script that is not known."""
    word = re.sub(r"[\W_]+$", "", word[-40:])
    last = _DIGITS.get(word[-1:], word[-1:])
    if last.isascii() and last.isalpha():
        last = _latin_sound(word)
    if not "가" <= last <= "힣":
        return "(으)로" if particle == "으로" else f"{particle}({AFTER_A_VOWEL[particle]})"
    final = (ord(last) - ord("가")) % _FINALS
    return AFTER_A_VOWEL[particle] if not final or (particle, final) == ("으로", _RIEUL) else particle


def _latin_sound(word: str) -> str:
    """A syllable that ends as the word usually does."""
    if _SPELLED_OUT.search(word):
        return {"l": "엘", "r": "알", "m": "엠", "n": "엔"}.get(word[-1].lower(), "이")
    if _ENDS_IN_L.search(word.lower()):
        return "엘"
    return "엔" if _ENDS_CLOSED.search(word.lower()) else "이"
