"""A name's key, and whether one in Hangul and one in Latin letters sound alike, as 엘지 and LG."""

import re
from functools import lru_cache
from string import ascii_lowercase, digits
from typing import NamedTuple
from unicodedata import normalize

# A syllable's first and last consonants, in Unicode's order.
_FIRST, _LAST = "KKNTTLMPPSS-SSSKTP-", "-KKKNNNTLKMPLLPLMPPTSNSSKTP-"
_LETTER_NAMES = """
    에이 비 씨 디 이 에프 지 에이치 아이 제이 케이 엘 엠 엔 오 피 큐 알 에스 티 유 브이 더블유 엑스 와이 제트
    제로 원 투 쓰리 포 파이브 식스 세븐 에잇 나인
"""
_SPELLED = str.maketrans(dict(zip(ascii_lowercase + digits, _LETTER_NAMES.split(), strict=True)))
_LATIN_SOUNDS = [
    (re.compile(letters), sound)
    for letters, sound in (
        ("ph", "P"),
        ("ng", "N"),
        ("gh(?=t)|r(?![aeiouy])", ""),
        ("^x|ti(?=on)|t?[cs]h|[cg](?=[eiy])|[sjz]", "S"),
        ("x", "KS"),
        ("[ckqg]", "K"),
        ("[bpfv]", "P"),
        ("[dt]", "T"),
        ("[lr]", "L"),
        ("m", "M"),
        ("n", "N"),
    )
]
_SILENT = re.compile(r"[^A-Z0-9]")
_REPEATS = re.compile(r"(.+?)\1+")


class Name(NamedTuple):
    key: str
    written: str
    """As the post most often writes it."""
    uses: int
    chance: float
    """That the post is mainly about it."""
    twin: str | None = None
    """The key of the same name in the other script, where the post gives both."""


def name_key(name: str) -> str:
    """What all spacings and letter cases of a name share."""
    return "".join(filter(str.isalnum, normalize("NFKC", name).casefold()))


@lru_cache(2**16)
def consonants(key: str) -> str:
    """Those that survive a change of script, with like ones merged."""
    for letters, sound in _LATIN_SOUNDS if re.search("[a-z]", key) else ():
        key = letters.sub(sound, key)
    sounds = "".join(_of_syllable(letter) if "가" <= letter <= "힣" else letter for letter in key)
    return _REPEATS.sub(r"\1", _SILENT.sub("", sounds))


def spelled_out(key: str) -> str:
    return key.translate(_SPELLED)


def sound_alike(one: str, other: str) -> bool:
    """For two names' keys. Short names agree by chance, so the two must also be met side by side."""
    if one.isascii() == other.isascii():
        return False
    if spelled_out(one) == spelled_out(other):
        return True
    is_same = consonants(one) == consonants(other) and len(consonants(one)) > 1
    return is_same and _opens_softly(one) == _opens_softly(other)


def _opens_softly(key: str) -> bool:
    """With a vowel or an h."""
    return _of_syllable(key[0])[0] == "-" if "가" <= key[0] <= "힣" else key[0] in "aeiouwyh"


def _of_syllable(syllable: str) -> str:
    number = ord(syllable) - ord("가")
    return _FIRST[number // 588] + _LAST[number % 28]
