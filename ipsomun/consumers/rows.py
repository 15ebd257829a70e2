"""The rows that pages and commands are given. warehouse/tables/consumers/results.py describes each field."""

from typing import TypedDict

from ipsomun.messages.wording import Message

AUDIENCE_COLUMNS = ("rank", "user", "compatibility", "mention_count", "is_customer", "reason")


class BrandRow(TypedDict):
    brand: str
    tags: list[str]
    tag_source: str | None
    text_count: int
    customer_count: int
    rating: float | None
    sentiment: float | None
    audience_count: int
    favourable_count: int


class BrandProfile(BrandRow):
    cloud: list[tuple[str, int, float]]


class UserRow(TypedDict):
    user: str
    text_count: int
    product_count: int
    calm: float | None
    joy: float | None
    intensity: float | None
    angle: float | None
    mood: str | None
    price_emphasis: float
    quality_emphasis: float
    look_emphasis: float
    nearest_brand: str | None


class RankedRow(TypedDict):
    user: str
    rank: int
    reason: Message


class AudienceRow(RankedRow):
    brand: str
    compatibility: float
    mention_count: int
    is_customer: bool


class PreferenceRow(RankedRow):
    basis: str
    brand: str
    score: float | None
    positive_tags: list[str]
    negative_tags: list[str]
    potential_tags: list[str]


class RecommendationRow(RankedRow):
    product: str
    brand: str | None
    score: float
    predicted_rating: float | None
    need_satisfaction: float | None


class RuleRow(TypedDict):
    rank: int
    antecedent: list[str]
    consequent: str
    basket_count: int
    support: float
    confidence: float
    lift: float


class TrialRow(TypedDict):
    """One measure of one method, over `count` held-out cases."""

    task: str
    method: str
    measure: str
    value: float
    count: int


class WarehouseTrial(TrialRow):
    is_in_use: bool
