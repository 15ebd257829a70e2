"""What a campaign stores of a blogger, and the lines that pages, commands and workbooks show."""

from datetime import datetime
from typing import TypedDict

from ipsomun.messages.wording import Message
from scoring.notes import Note


class ClosePost(TypedDict):
    url: str
    title: str | None


class Measures(TypedDict, total=False):
    nickname: str | None
    score: float | None
    score_low: float | None
    score_high: float | None
    basis: str | None
    post_count: int | None
    daily_visitors: float | None
    visitor_trend: float | None
    size_band: str | None
    band_percentile: float | None
    posts_per_month: float | None
    sponsored_share: float | None
    real_comment_share: float | None
    organic_reactions: float | None
    sponsored_reactions: float | None
    search_position: int | None
    brand_fit: float | None


class Vetting(Measures, total=False):
    """Stored as JSON, so its times are text."""

    last_post_at: str | None
    collected_at: str | None
    evidence: list[ClosePost]
    reasons: list[Message]
    bars: list[Message]
    warnings: list[Message]
    flags: list[Message]
    search_record: list[Message]
    rivals: dict[str, list[str] | None]
    """For each competitor, the day and number of the latest paid post that names it."""


class StoredApplicant(TypedDict):
    blog_id: str
    row_number: int | None
    state: str
    fee: int | None
    """The one that counts. None where the sheet's is unclear and nobody has entered one."""
    tax: str | None
    cost: int | None
    choice: str | None
    vetted_at: datetime | None
    vetting: Vetting | None


class SheetLine(TypedDict):
    row_number: int
    blog_id: str | None
    state: str
    state_text: Note


class Cautions(TypedDict):
    past: list[Note]
    """Other campaigns, and the team's notes."""
    cautions: list[Note]
    """The flags that do not come from vetting."""
    hold: Message | None
    """Why only a pin can put them on the shortlist."""
    rules_met: list[int]
    """Places in the brief's rules."""


class ApplicantLine(Measures, Cautions):
    row_number: int | None
    blog_id: str
    state: str
    state_text: Note
    basis_text: Note | None
    fee: int | None
    tax: str | None
    cost: int | None
    choice: str | None
    is_eligible: bool | None
    reasons: list[Note]
    flags: list[Note]
    search_record: list[Note]
    evidence: list[ClosePost]
    last_post_at: datetime | None
    collected_at: datetime | None


class ShortlistLine(ApplicantLine):
    decision: str
    place: int | None
    why: str
    why_note: Message
    decision_text: Note
    why_text: Note


class OfferLine(TypedDict):
    blog_id: str
    nickname: str | None
    fee: int | None
    offer: str


class EventLine(TypedDict):
    at: datetime
    blog_id: str
    event: str
    event_text: Note
    detail: dict[str, object]


class CheckLine(TypedDict):
    state: str
    state_text: Note
    checked_at: datetime | None
    post_url: str | None
    title: str | None
    findings: list[Note]
    disclosure_evidence: Note | None


class Snapshot(CheckLine):
    text: str | None


class MemberLine(CheckLine):
    blog_id: str
    role: str
    place: int
    score: float | None
    daily_visitors: float | None
    fee: int
    cost: int
    """For a reserve, what hiring them would cost."""
    paid: int
    due: int
    is_unanswered: bool
    shipped_at: datetime | None
    link: str | None
    coupon: str | None
    earlier_coupons: list[str]
    has_short_link: bool
    nickname: str | None
    role_text: Note
    posted_at: datetime | None
    like_count: int | None
    comment_count: int | None
    disclosure_text: Note | None
    request: str | None
    invitation: str | None
