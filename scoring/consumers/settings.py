"""The `[consumers]` settings."""

from typing import Literal

from pydantic import BaseModel, ConfigDict, Field

Similarity = Literal["cosine", "pearson", "adjusted_cosine"]
Recommender = Literal[
    "auto", "blend", "blend without text", "user_cf", "item_cf", "rules", "emotion", "popularity"
]


class ConsumerSettings(BaseModel):
    model_config = ConfigDict(extra="forbid")

    recommender: Recommender = Field(
        default="auto",
        description="How products are ranked. `auto` takes what wins on your held-out reviews.",
    )
    brand_ranker: Literal["auto", "blend", "pitf", "popularity"] = Field(
        default="auto", description="How brands are ranked. `auto` takes what wins on your held-out reviews."
    )
    tendency: Literal["auto", "projection_pursuit", "lexicon", "sentiment"] = Field(
        default="auto",
        description="How a text without stars is rated. `auto` takes what wins on your rated reviews.",
    )
    similarity: Similarity = Field(default="cosine", description="The similarity of collaborative filtering.")
    list_length: int = Field(default=10, ge=1, le=50, description="Products and brands kept for each user.")
    audience_size: int = Field(
        default=200,
        ge=1,
        le=100_000,
        description="New prospects kept for each brand, and as many of its customers.",
    )
    neighbours: int = Field(default=6, ge=1, le=100, description="The k of KNN from a user to a brand.")
    min_support: float = Field(
        default=0.001, gt=0, le=1, description="The least share of baskets behind a rule."
    )
    min_confidence: float = Field(default=0.1, gt=0, le=1, description="The least confidence of a rule.")
