"""What a disclosure says of the pay, and whether a sentence will do as one."""

import re
from functools import lru_cache

from scoring.sponsorship import verdict
from scoring.sponsorship.findings import FINDINGS, START_REQUIRED_FROM
from scoring.sponsorship.mentions import weighed_mentions
from scoring.text.normalise import squeezed

_SENTENCE = re.compile(r"[^\n.!?]+")
# These match text with no spaces.
_MONEY = "(?:고료|광고비|광고료|제작비|활동비|작성비|사례비|사례금|수수료|지원금|현금|금전|[\\d만천]원을)"
_NAMES_MONEY = re.compile(f"{_MONEY}|경제적대가|유료")
_DENIES_MONEY = re.compile(
    f"{_MONEY}(?:나|이나|등|적인?|대가|보상|지원|지급|[은는이가을를도의]|일절|일체|전혀|따로|별도로?)*"
    "(?:없|안받|미지급|(?:제공|지급|지원)?받(?:지[는도]?않|은[바적것].?없))"
)
_NAMES_GOODS = re.compile("제품|상품|물품|샘플|서비스|식사|이용권|체험권|무상|무료")
# The guide gives this to those who have no fee, so its [광고] does not stand for one.
_GUIDES_GOODS_ONLY = "에서제품을무료로제공받아작성했습니다"


def hides_fee(title: str, text: str) -> bool:
    """It denies a fee, or names only goods without saying 광고. A disclosure in an image is not seen."""
    said = "\n".join(squeezed(each) for part in (title, text) for each in _disclosing_sentences(part))
    if _NAMES_MONEY.search(_DENIES_MONEY.sub("", said)):
        return False
    if _DENIES_MONEY.search(said) or _GUIDES_GOODS_ONLY in said:
        return True
    return "광고" not in said and bool(_NAMES_GOODS.search(said))


@lru_cache(maxsize=256)
def will_do(sentence: str, *, has_fee: bool = False) -> bool:
    """Whether a post that opens with it passes the check of its disclosure."""
    code = verdict.judge(verdict.Post(sentence, "", START_REQUIRED_FROM, images=[])).disclosure_code
    is_adequate = code is not None and FINDINGS[code] == "no_problem_found"
    return is_adequate and not (has_fee and hides_fee("", sentence))


def _disclosing_sentences(text: str) -> list[str]:
    """Each with the next one, if that speaks of money."""
    mentions = [each for each in weighed_mentions(text, len(text)) if each.kind == "sponsored"]
    found, follows_one = [], False
    for sentence in _SENTENCE.finditer(text):
        discloses = any(each.start < sentence.end() and sentence.start() < each.end for each in mentions)
        if discloses or (follows_one and _NAMES_MONEY.search(squeezed(sentence[0]))):
            found.append(sentence[0])
        follows_one = discloses or (follows_one and not sentence[0].strip())
    return found
