"""Finding the words in which a blogger says who paid.

One scan finds the trigger words, and the rule for each then reads the few words on either side of it.
"""

import re
from collections.abc import Callable
from functools import lru_cache

from scoring.sponsorship import trigger_patterns as says
from scoring.sponsorship.evidence import Clarity, Doubt, Kind, Mention
from scoring.sponsorship.passage import Passage, misreadings

Reading = tuple[Kind, Clarity] | None
_SPONSORED: Reading = ("sponsored", "clear")
_VAGUE: Reading = ("sponsored", "vague")
_SELF_PAID: Reading = ("self_paid", "clear")


def find_mentions(text: str) -> list[Mention]:
    mentions = []
    for trigger in _TRIGGER.finditer(text):
        passage = Passage(text, *trigger.span())
        rule = _RULE_OF[passage.word]
        if reading := rule(passage):
            is_open = reading[0] == "sponsored" and passage.tag is None and not passage.is_label
            doubt = _DOUBTS.get(rule, "none") if is_open else "none"
            mentions.append(Mention(*reading, *trigger.span(), doubt))
    return mentions


def denies_payment(sentence: str) -> bool:
    return any(_is_denied(Passage(sentence, *trigger.span())) for trigger in _TRIGGER.finditer(sentence))


def _is_denied(passage: Passage) -> bool:
    return passage.precedes(says.DENIED) or passage.follows(says.DENIED_BEFORE, 5)


def _is_own(passage: Passage) -> bool:
    """Neither denied, nor about other people's posts, nor the wording that a call for testers prescribes."""
    return not (_is_denied(passage) or passage.precedes(says.OF_OTHERS))


def _is_framed(passage: Passage) -> bool:
    return passage.follows(says.THIS_POST, 45) or passage.precedes(says.WRITTEN, 32)


def _is_in_formula(passage: Passage) -> bool:
    """Between 본 포스팅은 and 작성되었습니다, or the like."""
    return passage.follows(says.THIS_POST, 30) and passage.precedes(says.WRITTEN, 20)


def _clarity(passage: Passage) -> Clarity:
    return "hedged" if passage.precedes(says.HEDGED, 22) else "clear"


def _receipt(passage: Passage) -> Reading:
    """제공 and 지원 are everyday words, so they count only with enough of a disclosure round them."""
    is_of_earnings = passage.follows(says.EARNING, 8) and not passage.follows(says.GOODS_ALONE, 12)
    if is_of_earnings or not _is_own(passage):
        return None
    has_goods, has_giver = passage.follows(says.GOODS, 14), passage.follows(says.GIVER, 30)
    is_this_post = passage.follows(says.THIS_POST, 45)
    if passage.precedes(says.RECEIVED) and not passage.precedes(says.ONLY_OFFERED):
        signs = 2 * is_this_post + 2 * passage.precedes(says.WRITTEN, 32) + has_goods + has_giver
        signs += passage.precedes(says.DID_RECEIVE) + passage.follows(says.WRITTEN, 14)
        signs += passage.follows(says.GOODS_ALONE, 12) and not passage.precedes(says.RECEIVES)
        signs -= 2 * passage.follows(says.OTHER_AID, 16)
        return _SPONSORED if signs >= 2 else None
    if passage.follows(says.OTHER_AID, 16):
        return None
    if is_this_post and (has_goods or has_giver) and passage.after.startswith(("받을수", "을받을수")):
        return "sponsored", "hedged"
    if passage.precedes(says.GAVE) and (is_this_post or has_giver):
        return _SPONSORED if passage.precedes(says.WRITTEN, 20) else None
    if passage.follows(says.VOUCHER, 8) and passage.precedes(says.CLOSING_BRACKET):
        return _SPONSORED
    if passage.follows(says.SUPPLIED, 8) and (passage.tag is not None or passage.is_label):
        return _SPONSORED
    return _SPONSORED if passage.follows(says.SUPPLIED, 8) and passage.precedes(says.REVIEW) else None


def _sponsorship(passage: Passage) -> Reading:
    if not _is_own(passage):
        return None
    if passage.ends_tag(says.TAG_END):
        return None if says.ON_AIR.search(passage.tag or "") else _SPONSORED
    is_received = passage.precedes(says.RECEIVED) and not passage.precedes(says.ONLY_OFFERED)
    if passage.is_label or (is_received and _is_framed(passage)):
        return _SPONSORED
    if passage.is_near(says.ON_AIR, 22) or passage.follows(says.NOT_THIS_TIME, 14):
        return None
    is_said = is_received or passage.precedes(says.IS_SPONSORED) or passage.precedes(says.GAVE_IT)
    return _SPONSORED if is_said or _is_in_formula(passage) else None


def _payment(passage: Passage) -> Reading:
    """원고료 is pay for a post wherever it stands; 수수료, 대가 and the like only in a disclosure's frame."""
    if _is_denied(passage):
        return _SPONSORED if passage.follows(says.BESIDES_GOODS, 22) else None
    is_fee = passage.word in _FEES
    if is_fee and (passage.tag is not None or passage.is_label):
        return _SPONSORED
    if not passage.precedes(says.PAID_OUT) or passage.precedes(says.OF_OTHERS):
        return None
    is_some, is_framed = passage.follows(says.SOME, 10), _is_framed(passage)
    is_earning = says.EARNING.match(passage.word) is not None
    if passage.follows(says.AFFILIATE, 40) and not is_fee:
        is_disclosed = is_some or is_framed or passage.follows(says.PROGRAMME, 40)
        return ("affiliate", _clarity(passage)) if is_disclosed and passage.precedes(says.EARNED) else None
    is_for_post = is_framed or passage.follows(says.WRITTEN, 30) or passage.follows(says.GIVER, 20)
    if not (is_fee or (is_some and is_for_post)):
        is_commission = is_some and is_earning and passage.precedes(says.MAY_EARN)
        return ("affiliate", "hedged") if is_commission else None
    if is_earning and not (passage.is_near(says.WRITTEN_FOR, 30) or passage.follows(says.GIVER, 20)):
        return "affiliate", _clarity(passage)
    return "sponsored", _clarity(passage)


def _goods_received(passage: Passage) -> Reading:
    is_denied = passage.after.startswith("지") or passage.precedes(says.NOT_RECEIVED, 40)
    return _SPONSORED if _is_in_formula(passage) and not is_denied else None


def _something_received(passage: Passage) -> Reading:
    """소정의 상품권을 받습니다, 무상으로 받아 작성, 업체로부터 제품을 받아 작성."""
    if not passage.precedes(says.THEN_RECEIVED) or passage.precedes(says.EARNING, 16):
        return None
    if passage.precedes(says.NOT_RECEIVED, 40) or passage.precedes(says.OF_OTHERS):
        return None
    if passage.word == "소정의":
        is_said = _is_framed(passage) or passage.follows(says.WRITTEN, 30) or passage.follows(says.GIVER, 12)
        is_prize = passage.is_near(says.PRIZE, 25)
        kind: Kind = "affiliate" if passage.follows(says.PROGRAMME, 40) else "sponsored"
        return (kind, _clarity(passage)) if is_said and not is_prize else None
    is_this_post = passage.follows(says.THIS_POST, 30)
    has_goods = passage.is_near(says.GOODS, 12) or passage.word == "무상"
    is_said = is_this_post + has_goods + passage.precedes(says.WRITTEN, 32) >= 2
    is_personal = passage.follows(says.FRIEND, 8) or passage.precedes(says.HEDGED, 16)
    return _SPONSORED if is_said and not is_personal else None


def _affiliate_programme(passage: Passage) -> Reading:
    if passage.precedes(says.AFFILIATE_WORK) and not passage.precedes(says.NOT_RECEIVED, 20):
        if passage.precedes(says.EARNING, 40):
            return "affiliate", "hedged" if passage.precedes(says.HEDGED, 45) else "clear"
        if passage.word == "파트너스" or passage.follows(says.THIS_POST, 25):
            return "affiliate", "vague"
    return None


def _advert(passage: Passage) -> Reading:
    if _is_denied(passage):
        return None
    if passage.tag in ("", "유료", "협찬") and passage.ends_tag(says.TAG_END):
        return _SPONSORED
    if passage.is_near(says.PROGRAMME, 25):
        return None
    is_said = passage.precedes(says.IS_ADVERT) and (
        passage.follows(says.THIS_POST, 12) or passage.before.endswith("유료")
    )
    is_paid_for = passage.before.endswith("유료") and (passage.is_label or passage.precedes(says.WRITTEN, 25))
    is_set_off = passage.is_bracketed or passage.is_heading
    return _SPONSORED if is_said or is_set_off or (is_paid_for and _is_own(passage)) else None


def _foreign_label(passage: Passage) -> Reading:
    return _VAGUE if (passage.tag == "" and passage.ends_word) or passage.is_bracketed else None


def _trial_group(passage: Passage) -> Reading:
    """Being in a 체험단 is good evidence of sponsorship, and never an adequate disclosure."""
    if _is_denied(passage) or passage.follows(says.NOT_THIS_TIME, 16):
        return None
    if passage.precedes(says.TAKES_PART) or passage.precedes(says.WON_AFTER_APPLYING):
        return _VAGUE
    is_set_off = passage.ends_tag(says.TAG_END) or passage.is_bracketed or passage.is_heading
    if is_set_off or _is_in_formula(passage) or passage.precedes(says.TRIAL_REVIEW):
        return None if calls_for_testers(passage.text) else _VAGUE
    return None


@lru_cache(maxsize=1)  # Asked once for each hashtag of a post.
def calls_for_testers(text: str) -> bool:
    return says.CALL_FOR_TESTERS.search(text) is not None


def _gift(passage: Passage) -> Reading:
    if not (passage.follows(says.GIFT, 22) and _is_own(passage)):
        return None
    return _VAGUE if passage.precedes(says.TRIED, 30) or "브랜드" in passage.before[-22:] else None


def _own_purchase(passage: Passage) -> Reading:
    if not passage.precedes(says.NOT_BOUGHT):
        return _SELF_PAID
    is_from_brand = passage.precedes(says.FROM_BRAND, 12) and not passage.precedes(says.NOT_RECEIVED)
    return _VAGUE if is_from_brand else None


def _refund(passage: Passage) -> Reading:
    return _SPONSORED if passage.precedes(says.ON_CONDITION) and passage.is_near(says.WRITTEN, 25) else None


def _own_money(passage: Passage) -> Reading:
    if passage.word in ("내돈", "제돈") and passage.is_joined_to(says.OWN_COINAGE):
        return None if says.NOT_BOUGHT.search(passage.after[2:]) else _SELF_PAID
    is_bought = passage.precedes(says.BOUGHT) and not passage.precedes(says.NOT_BOUGHT_AFTER_ALL)
    return _SELF_PAID if is_bought else None


def _bought_directly(passage: Passage) -> Reading:
    is_said = passage.precedes(says.OWN_REVIEW) and not passage.precedes(says.NOT_BOUGHT_AFTER_ALL)
    return _SELF_PAID if is_said else None


_FEES = ("원고료", "원고비")
_RULES: dict[Callable[[Passage], Reading], str] = {
    _receipt: "제공 지원 지급 증정 후원 대여",
    _sponsorship: "협찬",
    _payment: "원고료 원고비 고료 활동비 제작비 광고비 광고료 수수료 커미션 소개비 수익 대가 댓가",
    _something_received: "소정의 무상 무료로 로부터",
    _goods_received: "제품을받 제품만받 제품만을받 상품을받 할인받 할인을받 권을받 초대받 초청받",
    _affiliate_programme: "파트너스 커넥트 쉐어링크 큐레이터 제휴마케팅 제휴링크 어필리에이트",
    _refund: "환급 페이백",
    _advert: "광고",
    _trial_group: "체험단 서포터즈 서평단 품평단 평가단 리뷰단",
    _gift: "보내주 선물",
    _own_purchase: "내돈내산 제돈제산",
    _own_money: "내돈 제돈 사비로 자비로",
    _bought_directly: "직접구매 직접구입",
}
_EVERYDAY_RULES = (_receipt, _payment, _something_received, _goods_received, _refund, _gift)
_DOUBTS: dict[Callable[[Passage], Reading], Doubt] = dict.fromkeys(_EVERYDAY_RULES, "everyday")
_DOUBTS[_sponsorship] = "little"
_FOREIGN = ("AD", "Ad", "ad", "PR", "Sponsored", "sponsored", "SPONSORED")
_RULE_OF = {word: rule for rule, words in _RULES.items() for word in words.split()}
_SPELLINGS = sorted(
    {spelt for word in _RULE_OF for spelt in misreadings(word)}, key=lambda word: (-len(word), word)
)
_RULE_OF |= {word.lower(): _foreign_label for word in _FOREIGN}
# These are so common that the scan itself passes over the uses that cannot count.
_ONLY_IF = {
    "대가": r"(?<![가-힣]대가)|(?<=[적의한런]대가)",
    "후원": "(?! ?고료)",
    "선물": r"(?=[로을]? ?(?:받|보내|해 ?주))",
    "수익": r"(?=.{0,10}(?:발생|받|얻|지급|제공))",
    **dict.fromkeys(("제공", "지원"), r"(?![합한됩된])"),
}
_TRIGGER = re.compile(
    "|".join(
        ["[ \n\u200b]?".join(word) + f"(?:{_ONLY_IF.get(word, '')})" for word in _SPELLINGS]
        + [rf"{word}(?<=[#\[<]{word})" for word in _FOREIGN]
    )
)
