"""What ranking hands to commands, pages and campaigns. None stands for unknown."""

from datetime import datetime
from typing import TypedDict

from scoring.notes import Note


class Ruling(TypedDict):
    """A person's ban, or their leave to hire in spite of the bars."""

    blog_id: str
    is_eligible: bool
    reason: str | None
    corrected_by: str | None
    corrected_at: datetime


class Eligibility(TypedDict):
    is_eligible: bool
    bars: list[Note]
    warnings: list[Note]


class Summary(Eligibility):
    """A blogger, whatever the product. It has the other columns of result_bloggers too."""

    blog_id: str
    position: int
    nickname: str | None
    daily_visitors: float | None
    post_count: int
    posts_per_month: float | None
    sponsored_share: float | None
    real_comment_share: float | None


class Placing(TypedDict):
    """A blogger's cell for a product. It has the other figures of result_rankings too."""

    blogger: int
    rank: int | None
    pcr_score: float
    post_count: int
    nearest_key: str | None


class CitedPost(TypedDict):
    log_no: str
    url: str
    title: str | None
    product: str


class Line(TypedDict):
    """A blogger's place in a product's list, in the order of the columns that `rank` prints."""

    product: str
    rank: int | None
    blog_id: str
    pcr_score: float
    score_low: float
    score_high: float
    expected_score: float
    subject_fit: float
    basis: str
    post_count: int
    daily_visitors: float | None
    size_band: str | None
    last_post_at: datetime | None
    is_eligible: bool
    reason_notes: list[Note]
    method: str
    as_of: datetime | None
    run_id: str | None
    nickname: str | None
    sponsored_share: float | None
    real_comment_share: float | None
    posts_per_month: float | None
    organic_likes: float | None
    organic_comments: float | None
    sponsored_likes: float | None
    sponsored_comments: float | None
    reactions_low: float | None
    reactions_high: float | None
    expected_clicks: float | None
    clicks_low: float | None
    clicks_high: float | None
    conversion_rate: float | None
    conversion_low: float | None
    conversion_high: float | None
    bars: list[Note]
    warnings: list[Note]
    evidence: list[CitedPost]
    competitor_posts: list[CitedPost]
    niche: list[str] | None
    reactions_for_size: float | None
    ad_like_share: float | None
    is_provisional: bool
    close_post_count: int


class Part(TypedDict):
    part: str
    value: float


class Movement(TypedDict):
    as_of_before: datetime | None
    rank_before: int | None
    score_before: float | None
    changes: list[Part]
    notes: list[Note]


class Copy(TypedDict):
    log_no: str
    url: str
    earlier_url: str
    overlap: float


class LabelledComment(TypedDict):
    text: str
    is_real: bool | None
    is_positive: bool | None
    is_owner: bool | None


class ExplainedPost(TypedDict):
    """It also has the post's counts, and the scores of result_post_scores."""

    log_no: str
    product: str | None
    sponsorship_evidence: Note | None
    comments: list[LabelledComment]


class Explanation(Line):
    parts: list[Part]
    weights: dict[str, dict[str, float]]
    posts: list[ExplainedPost]
    close_log_nos: list[str]
    """Their posts that count as close to the subject."""
    unknown: list[Note]
    movement: Movement | None
    copies: list[Copy]
