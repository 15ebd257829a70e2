"""Whether a disclosure meets the Fair Trade Commission's rule on the post's date. Not legal advice."""

from collections.abc import Sequence
from datetime import date

from scoring.notes import Note
from scoring.sponsorship.evidence import Evidence

START_REQUIRED_FROM = date(2024, 12, 1)

# Best first: a post is judged by its best disclosure.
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
