"""Finding a disclosure in text that OCR has garbled.

A banner is one formula in many variants. Where the trigger rules find nothing, its parts are looked for
letter by letter (ㅈㅔㄱㅗㅇ), because OCR seldom gets more than one letter of a syllable wrong.
"""

import re
import unicodedata
from functools import lru_cache

from rapidfuzz import fuzz, process

from scoring.sponsorship.evidence import PAID, Kind, Mention
from scoring.sponsorship.trigger_rules import find_mentions

_PARTS = {
    "receipt": "제공받아 제공받았 제공받고 지원받아 지원받았 지급받아 지급받았 "
    "협찬받아 협찬을받 원고료를 소정의원고",
    "goods": "제품또는서비스 제품만을 이용권을 체험권을 무상으로 소정의 체험단을통해",
    "giver": "업체로부터 로부터제품 업체에서 해당업체 통해본업체",
    "subject": "본포스팅은 이포스팅은 해당포스팅 본리뷰는 본후기는",
    "writing": "작성되었 작성하였 작성된글 작성된리뷰 작성된후기 작성한후기 "
    "작성된컨텐츠 작성된포스팅 작성한리뷰 솔직하게작성 후기입니다 리뷰입니다 포스팅입니다",
    "denial": "어떠한대가 어떠한지원 어떠한협찬 받지않고 받지않은 받지않았 내돈내산 직접구매 순수한후기",
    "commission": "파트너스활동 일정액의수수료 커넥트활동",
}
_PART_OF = {
    unicodedata.normalize("NFD", phrase): part
    for part, phrases in _PARTS.items()
    for phrase in phrases.split()
}
_PHRASES = list(_PART_OF)
_LEAST_LIKENESS = 80
_SHORTEST_PHRASE = 4
_FEWEST_SYLLABLES = 7
# In a longer text, parts may be found far apart by chance.
_SYLLABLES_AT_ONCE = 80
_NOT_HANGUL = re.compile("[^가-힣]+")
_AGENCY_LOGO = re.compile("^(?!.*(?:모집|신청|응모|이벤트|발표|안내|아[닙님닌])).{2,25}체험단$")
_DENIAL = re.compile("받지|않[고은았습]|아[닙님닌]|없[이는습]|내돈|제돈|사비|구[매입][한하해후]|모집")


@lru_cache(maxsize=4096)
def banner_mention(text: str) -> Mention | None:
    mentions = find_mentions(text) if len(text) > 1 else []
    if paid := [mention for mention in mentions if mention.kind in PAID]:
        return min(paid, key=lambda mention: (mention.kind != "sponsored", mention.clarity != "clear"))
    if mentions:
        return mentions[0]
    syllables = _NOT_HANGUL.sub("", text)
    if _AGENCY_LOGO.search(syllables) and (at := text.rfind("체험단")) >= 0:
        return Mention("sponsored", "vague", at, at + 3)
    for start in range(0, len(syllables) - _FEWEST_SYLLABLES + 1, _SYLLABLES_AT_ONCE // 2):
        if kind := _kind_of(syllables[start : start + _SYLLABLES_AT_ONCE]):
            offsets = [found.start() for found in re.finditer("[가-힣]", text)][
                start : start + _SYLLABLES_AT_ONCE
            ]
            return Mention(kind, "unread", offsets[0], offsets[-1] + 1)
    return None


def is_disclosure(text: str) -> bool:
    mention = banner_mention(text)
    return mention is not None and mention.kind in PAID


def banner_likeness(text: str) -> int:
    """How many parts of the formula the text has."""
    return len(_parts_in(_NOT_HANGUL.sub("", text)))


def has_denial(text: str) -> bool:
    syllables = _NOT_HANGUL.sub("", text)
    return bool(_DENIAL.search(syllables)) or "denial" in _parts_in(syllables)


def _parts_in(syllables: str) -> set[str]:
    if len(syllables) < _SHORTEST_PHRASE:
        return set()
    letters = unicodedata.normalize("NFD", syllables)
    alike = process.extract(
        letters, _PHRASES, scorer=fuzz.partial_ratio, score_cutoff=_LEAST_LIKENESS, limit=None
    )
    return {_PART_OF[phrase] for phrase, _, _ in alike}


def _kind_of(syllables: str) -> Kind | None:
    parts = _parts_in(syllables)
    if len(parts) < 2 or has_denial(syllables):
        return None
    if "commission" in parts:
        return "affiliate"
    is_about_post = not parts.isdisjoint(("subject", "writing"))
    if "receipt" in parts:
        return "sponsored" if is_about_post or "giver" in parts else None
    return "sponsored" if is_about_post and not parts.isdisjoint(("giver", "goods")) else None
