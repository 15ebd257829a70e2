"""The `[ranking]` settings."""

from datetime import date
from typing import Literal

from pydantic import BaseModel, ConfigDict, Field

Method = Literal["improved", "paper"]
# The length of a list, where none is asked for.
TOP = 10
TOP_OF_A_SIZE = 3
# A source that is missing less often than this is not worth a remark.
LEAST_MISSING_SHARE = 0.05
# The daily visitors from which each begins.
SIZE_BANDS = {"nano": 0, "micro": 100, "mid": 1_000, "macro": 5_000}


class RankingSettings(BaseModel):
    model_config = ConfigDict(extra="forbid")

    method: Method = Field("improved", description="The method used where none is named.")
    as_of: date | None = Field(None, description="The day to rank for; by default the newest observation.")
    visitor_floor_percentile: float = Field(
        10, ge=0, lt=100, description="Bloggers with fewer daily visitors than this percentile are left out."
    )
    least_relevance: float = Field(
        0.5, gt=0, le=1, description="A post less surely about a product than this does not count for it."
    )
    refit_on_outcomes: bool = Field(True, description="Let imported outcomes move the score's weights.")
