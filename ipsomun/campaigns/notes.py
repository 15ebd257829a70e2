"""A campaign's stored codes as messages of the catalogue, and its rows in a reader's words."""

from collections.abc import Mapping
from typing import Any

from ipsomun.messages.wording import Message, Wording
from scoring.notes import Note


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
