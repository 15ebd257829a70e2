"""Wording that shows what kind of post this is. None of it names a product.

A phrase of four letters or more matches whatever its spacing. 2 marks a phrase that few others would write,
and 1 a phrase that a reviewer may also use now and then.
"""


def _weighed(sure: str, likely: str = "") -> dict[str, int]:
    lists = ((likely, 1), (sure, 2))
    return {phrase.strip(): weight for text, weight in lists for phrase in text.split(",") if phrase.strip()}


GIVEAWAY = _weighed(
    """나눔 이벤트, 댓글 이벤트, 이웃 이벤트, 당첨자 발표, 추첨을 통해, 추첨하여, 추첨해서, 응모 방법,
    응모 기간, 체험단 모집, 나눔 신청, 나눔합니다, 나눔해요, 공유 이벤트, 스크랩 이벤트""",
    "참여 방법, 이벤트 기간, 당첨 인원, 모집 인원, 신청 방법, 비밀 댓글로, 당첨되신",
)
GIVEAWAY_TITLE = "나눔|이벤트|당첨자|체험단 ?모집|(?i:event|giveaway)"

ALL_PHRASES = sorted(GIVEAWAY)
