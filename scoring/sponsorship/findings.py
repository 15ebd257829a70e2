"""Whether a disclosure meets the Fair Trade Commission's rule on the post's date. Not legal advice."""

from collections.abc import Sequence
from datetime import date
from typing import Literal, NamedTuple

from scoring.notes import Note
from scoring.sponsorship.evidence import Evidence

START_REQUIRED_FROM = date(2024, 12, 1)


class Reason(NamedTuple):
    finding: Literal["no_problem_found", "unclear", "inadequate"]
    english: str
    korean: str


# Best first: a post is judged by its best disclosure.
REASONS = {
    "in_title": Reason("no_problem_found", "Disclosed in the title.", "제목에 표시했습니다."),
    "at_start": Reason("no_problem_found", "Disclosed at the start.", "본문 첫 부분에 표시했습니다."),
    "banner_at_start": Reason(
        "no_problem_found",
        "An agency's banner stands at the start. Its wording was not read.",
        "본문 첫 부분에 체험단 업체의 배너가 있습니다. 배너의 문구는 읽지 않았습니다.",
    ),
    "at_end_in_time": Reason(
        "no_problem_found",
        "Disclosed at the end, which was allowed before 2024-12-01.",
        "본문 끝에 표시했습니다. 2024-12-01 전에는 허용된 위치입니다.",
    ),
    "late_in_title": Reason(
        "unclear",
        "Disclosed only late in a long title, where it may be cut off.",
        "긴 제목의 뒷부분에만 표시해 잘려 보일 수 있습니다.",
    ),
    "date_unknown": Reason(
        "unclear",
        "Adequate only if posted before 2024-12-01, and the post's date is unknown.",
        "2024-12-01 전의 글일 때만 적절한 표시인데, 게시일을 알 수 없습니다.",
    ),
    "images_unread": Reason(
        "unclear",
        "No adequate disclosure was seen, but an image that could hold one was not read.",
        "적절한 표시를 찾지 못했지만, 표시가 있을 수 있는 이미지를 읽지 못했습니다.",
    ),
    "not_at_start": Reason(
        "inadequate",
        "Not in the title or at the start, where it must be since 2024-12-01.",
        "2024-12-01부터는 제목이나 본문 첫 부분에 표시해야 합니다.",
    ),
    "in_middle": Reason(
        "inadequate",
        "Disclosed only in the middle of the post, at neither end.",
        "본문 첫 부분도 끝도 아닌 중간에만 표시했습니다.",
    ),
    "hedged": Reason(
        "inadequate",
        "Conditional wording such as '받을 수 있음' is not clear since 2024-12-01.",
        "2024-12-01부터 '받을 수 있음' 같은 조건부 표현은 명확한 표시가 아닙니다.",
    ),
    "vague": Reason(
        "inadequate",
        "Words such as '체험단', '선물' or 'AD' do not say that the post was paid for.",
        "'체험단', '선물', 'AD' 같은 표현만으로는 대가를 받았음을 알 수 없습니다.",
    ),
}


FINDINGS = {
    "in_title": "no_problem_found",
    "at_start": "no_problem_found",
    "banner_at_start": "no_problem_found",
    "at_end_in_time": "no_problem_found",
    "late_in_title": "unclear",
    "date_unknown": "unclear",
    "images_unread": "unclear",
    "not_at_start": "inadequate",
    "in_middle": "inadequate",
    "hedged": "inadequate",
    "vague": "inadequate",
}


def disclosure_reason(code: str) -> Note:
    return Note(f"analysis.disclosure.{code}")


def disclosure_code(paid: Sequence[Evidence], posted_on: date | None, has_unread_images: bool) -> str:
    """The key in `FINDINGS` for a post with this evidence of payment."""
    codes = {_code(evidence, posted_on) for evidence in paid}
    if has_unread_images:
        codes.add("images_unread")
    return next(code for code in FINDINGS if code in codes)


def _code(evidence: Evidence, posted_on: date | None) -> str:
    if posted_on:
        return _code_under_rule(evidence, posted_on >= START_REQUIRED_FROM)
    old, new = _code_under_rule(evidence, False), _code_under_rule(evidence, True)
    return old if FINDINGS[old] == FINDINGS[new] else "date_unknown"


def _code_under_rule(evidence: Evidence, is_new_rule: bool) -> str:
    if evidence.clarity == "vague":
        return "vague"
    if evidence.clarity == "hedged" and is_new_rule:
        return "hedged"
    if evidence.place == "start":
        return "banner_at_start" if evidence.clarity == "unread" else "at_start"
    if evidence.place in ("title", "late_in_title"):
        return "in_title" if evidence.place == "title" else "late_in_title"
    if is_new_rule:
        return "not_at_start"
    return "at_end_in_time" if evidence.place == "end" else "in_middle"
