"""A campaign's stored codes as messages of the catalogue, and its rows in a reader's words."""

from collections.abc import Mapping, Sequence
from typing import Any

from ipsomun.messages.wording import LANGUAGES, Message, Wording
from scoring.campaigns.rules import Rule
from scoring.notes import Note

VETTING_COLUMNS = (
    *("state_text", "decision_text", "place", "why_text", "score", "score_low", "score_high", "basis_text"),
    *("fee", "cost", "daily_visitors", "visitor_trend", "size_band", "band_percentile", "last_post_at"),
    *("posts_per_month", "post_count", "sponsored_share", "organic_reactions", "sponsored_reactions"),
    *("real_comment_share", "search_position", "brand_fit", "reasons", "flags", "evidence", "collected_at"),
    *("past", "search_record"),
)
ADDED_COLUMNS = ("blog_id", *VETTING_COLUMNS, "link", "coupon")


def headings(fields: Sequence[str], wording: Wording) -> dict[str, str]:
    return {field: wording(f"campaigns.column.{field}") for field in fields}


def added_headings() -> list[dict[str, str]]:
    """Of the columns that a returned applicant sheet gains, in each language."""
    return [headings(ADDED_COLUMNS, Wording(language)) for language in LANGUAGES]


def as_message(stored: Message, section: str = "campaigns.note") -> Note:
    code = stored["code"]
    if code.startswith(("state.", "role.")):
        section = "campaigns"
    return Note(f"{section}.{code}", **_values(stored))


def as_note(stored: Message | None) -> Note | None:
    """What was stored with its whole code."""
    return Note(stored["code"], **_values(stored)) if stored else None


def state_note(state: str, first_row: int | None = None) -> Note:
    return Note(f"campaigns.state.{state}", first_row=first_row)


def rule_note(rule: Rule) -> Note:
    return Note(
        f"campaigns.rules.rule.{rule.kind}",
        heading=rule.column or Note("campaigns.column.size_band"),
        values=[value if rule.column else Note(f"ranking.name.{value}") for value in rule.values],
        count=rule.count,
    )


def finding_note(finding: Message, disclosure_code: str | None) -> Note:
    """A finding on the disclosure is explained by the code that its snapshot keeps."""
    return as_message(
        {**finding, "reason": disclosure_code and Note(f"analysis.disclosure.{disclosure_code}")}
    )


def in_words(row: Mapping[str, object], wording: Wording) -> dict[str, Any]:
    return {name: _said(value, wording) for name, value in row.items()}


def _values(stored: Message) -> dict[str, Any]:
    return {name: value for name, value in stored.items() if name != "code"}


def _said(value: object, wording: Wording) -> object:
    if isinstance(value, list):
        return [_said(each, wording) for each in value]
    return wording(value) if isinstance(value, Note) else value
