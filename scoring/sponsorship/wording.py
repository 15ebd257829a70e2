"""Finding the words in which a blogger says who paid."""

import re

from scoring.sponsorship.evidence import Kind, Mention

_RULES: dict[Kind, re.Pattern[str]] = {
    "affiliate": re.compile(r"파트너스 ?활동|활동의 ?일환.{0,30}수수료"),
    "sponsored": re.compile(r"(?:제공|협찬|원고료|제품을? ?지원)[을를]? ?받(?!지|을 ?수)"),
    "self_paid": re.compile(r"내 ?돈 ?내 ?산(?![은이]? ?아)"),
}


def find_mentions(text: str) -> list[Mention]:
    return [
        Mention(kind, "clear", *found.span())
        for kind, rule in _RULES.items()
        for found in rule.finditer(text)
    ]
