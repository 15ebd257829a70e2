"""What a campaign asks for."""

from datetime import date
from typing import Annotated, Literal, Self

from pydantic import BaseModel, ConfigDict, Field, model_validator

from scoring.campaigns.rules import Rule
from scoring.errors import ScoringError

MOST_WON = 10**11
MOST_PLACES = 1_000
MOST_RULES = 10

Won = Annotated[int, Field(ge=0, le=MOST_WON)]
Count = Annotated[int, Field(ge=0, le=100_000)]
Words = Annotated[list[Annotated[str, Field(max_length=100)]], Field(max_length=200)]
Points = Annotated[list[Annotated[str, Field(max_length=500)]], Field(max_length=50)]


class Guide(BaseModel):
    """What bloggers are told beyond the mission. Posts are checked for its hashtags and banned claims."""

    model_config = ConfigDict(extra="forbid", frozen=True)

    selling_points: Points = []
    required_shots: Points = []
    # Naver takes 30 tags a post.
    hashtags: Annotated[list[Annotated[str, Field(max_length=100)]], Field(max_length=30)] = []
    banned_claims: Words = []
    reuse_rights: Points = []

    @property
    def tag_line(self) -> str:
        return " ".join(f"#{tag}" for tag in self.hashtags)


class Brief(BaseModel):
    model_config = ConfigDict(extra="forbid", frozen=True)

    product: str = Field(min_length=1, max_length=200)
    budget: Won
    places: int = Field(ge=1, le=MOST_PLACES)
    product_cost: Won = 0
    shipping_cost: Won = 0
    default_fee: Won = 0
    default_tax: Literal["withheld", "vat"] | None = None
    min_visitors: int = Field(0, ge=0, le=10**9)
    starts_on: date
    deadline: date | None = None
    retention_days: int = Field(180, ge=0, le=3_650)
    shop_url: str | None = Field(None, max_length=1_500)
    brand: str | None = Field(None, max_length=200)
    keywords: Words = []
    competitors: Words = []
    cool_off_days: int = Field(0, ge=0, le=3_650)
    rules: list[Rule] = Field([], max_length=MOST_RULES)
    banned_words: Words = []
    min_photos: Count = 15
    min_characters: Count = 800
    min_videos: Count = 0
    needs_map: bool = False
    title_keywords: Count = 1
    body_keywords: Count = 5
    needs_link: bool = True
    disclosure: str | None = Field(None, max_length=300)
    guide: Guide = Guide()

    @model_validator(mode="after")
    def _check_dates(self) -> Self:
        if self.deadline and self.deadline < self.starts_on:
            raise ScoringError("campaigns.brief.early_deadline", start=self.starts_on.isoformat())
        return self

    @property
    def target_words(self) -> list[str]:
        """Any of these counts as the keyword."""
        return self.keywords or [self.product]

    def cost(self, fee: int) -> int:
        return fee + self.product_cost + self.shipping_cost
