"""The `[ranking]` settings."""

from datetime import date
from typing import Literal

from pydantic import BaseModel, ConfigDict, Field

Method = Literal["improved", "paper"]


class RankingSettings(BaseModel):
    model_config = ConfigDict(extra="forbid")

    method: Method = Field("improved", description="The method used where none is named.")
    as_of: date | None = Field(None, description="The day to rank for; by default the newest observation.")
