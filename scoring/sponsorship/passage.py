"""The words round a trigger word. White space is dropped, since bloggers and OCR put it anywhere."""

import re

_REACH = 70
_SLIPS = {
    "협찬": "협잔 현찬 헙찬 협짠 혐찬 렵찬 협친",
    "제공": "제곰 재공 제콩 제꽁 계공 체공",
    "지원": "지윈 지웜",
    "원고료": "윈고료 원고로 원교료",
    "체험": "제험 채험 체혐",
    "업체": "업제 업세 얼체",
    "업체로": "입체로",
    "제품": "제줌 제풍 계품 재품",
    "부터": "무터",
    "작성": "직성 적성",
    "파트너스": "과트너스",
    "받아": "반아 밭아 받마",
    "받았": "반았 받있",
}
_GARBLED = {wrong: right for right, slips in _SLIPS.items() for wrong in slips.split()}
_GARBLE = re.compile("|".join(_GARBLED))
_TAG_START = re.compile(r"#[^\s#\u200b]*$")
_LABEL_START = re.compile(
    r"(?:^|[^\w\s]|\n|\s\s)\s*"
    r"(?:(?:제품|상품|물품|도서|식사|서비스|업체|유료|무상|무료|단순|원고료|금전적) ?)*$"
)
_LABEL_END = re.compile(r" ?(?:포함|있음|후기|리뷰|글|포스팅)? ?(?:$|\s\s|\n|[^\w\s?])")
_HEADING_START = re.compile(r"(?:^|[\n\u200b])[^\w\"'‘“]{0,4}$")
_HEADING_END = re.compile(r" ?(?:$|[\n\u200b|:)*])")
_OPENED = re.compile(r"[\[(<【〈](?:유료|협찬[/,·&]?)?$")
_CLOSED = re.compile(r"(?:포함|후기|[/,·&]?협찬)?[\])>】〉]")


def misreadings(word: str) -> list[str]:
    """The word, and what OCR often makes of it."""
    return [word, *(word.replace(right, wrong) for wrong, right in _GARBLED.items() if right in word)]


def tidied(text: str) -> str:
    """Without white space or letter case, and with OCR's usual slips put right."""
    joined = "".join(text.replace("\u200b", "").lower().split())
    return _GARBLE.sub(lambda slip: _GARBLED[slip[0]], joined)


class Passage:
    def __init__(self, text: str, start: int, end: int) -> None:
        self.text = text
        self._written_before = text[max(0, start - _REACH) : start]
        self._written_after = text[end : end + _REACH]
        self.before = tidied(self._written_before)
        self.word = tidied(text[start:end])
        self.after = tidied(self._written_after)

    def follows(self, pattern: re.Pattern[str], reach: int = _REACH) -> bool:
        """The pattern is in the last `reach` characters before the word."""
        return pattern.search(self.before, max(0, len(self.before) - reach)) is not None

    def precedes(self, pattern: re.Pattern[str], reach: int = _REACH) -> bool:
        return pattern.search(self.after, 0, reach) is not None

    def is_near(self, pattern: re.Pattern[str], reach: int = _REACH) -> bool:
        return self.follows(pattern, reach) or self.precedes(pattern, reach)

    @property
    def tag(self) -> str | None:
        """What stands between # and the word, if it is in a hashtag."""
        found = _TAG_START.search(self._written_before)
        return found[0][1:].lower() if found else None

    @property
    def is_label(self) -> bool:
        """The word stands by itself, as in [협찬] or a line that says only 제품 제공."""
        return bool(_LABEL_END.match(self._written_after) and _LABEL_START.search(self._written_before))

    @property
    def is_bracketed(self) -> bool:
        return bool(_OPENED.search(self.before[-8:]) and _CLOSED.match(self.after))

    @property
    def is_heading(self) -> bool:
        """The word opens the text or a line, and is set off from whatever follows."""
        return bool(_HEADING_END.match(self._written_after) and _HEADING_START.search(self._written_before))

    @property
    def ends_word(self) -> bool:
        return not self._written_after[:1].isalnum()

    def is_joined_to(self, rest: re.Pattern[str]) -> bool:
        return rest.match(self._written_after) is not None

    def ends_tag(self, rest: re.Pattern[str]) -> bool:
        """The word is in a hashtag, and `rest` is all that follows it there."""
        return self.tag is not None and self.is_joined_to(rest)
