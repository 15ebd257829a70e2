"""The two settings of the pipeline."""

from dataclasses import dataclass

from scoring.influencers.posts import scaling
from scoring.influencers.posts.scaling import Scale

# Table 3 of the paper.
TEXT_WEIGHTS = {
    "word_frequency_score": 0.05,
    "tfidf_score": 0.15,
    "noun_josa_score": 0.05,
    "length_score": 0.10,
    "image_score": 0.10,
    "video_score": 0.10,
    "gif_score": 0.20,
    "sticker_score": 0.15,
    "characters_per_image_score": 0.10,
}


@dataclass(frozen=True)
class Weights:
    reach_parts: dict[str, float]
    scores: dict[str, float]
    """Equation 3, multiplied out: alpha times the mix of text and reach, and beta."""


@dataclass(frozen=True)
class Method:
    is_literal: bool
    """Follow the paper to the letter. docs/ranking.md lists the departures of the other method."""
    scale: Scale
    scale_counts: Scale
    scale_reach: Scale
    text_weights: dict[str, float]
    weights: Weights


METHODS = {
    "paper": Method(
        is_literal=True,
        scale=scaling.min_max,
        scale_counts=scaling.min_max,
        scale_reach=scaling.ranks,
        text_weights=TEXT_WEIGHTS,
        weights=Weights(
            {"comments": 0.25, "likes": 0.25, "visitors": 0.25, "neighbours": 0.25},
            {"text_score": 0.25, "reach_score": 0.25, "tone_score": 0.5},
        ),
    ),
    "improved": Method(
        is_literal=False,
        scale=scaling.robust,
        scale_counts=scaling.robust_counts,
        scale_reach=scaling.robust_counts,
        text_weights={
            "directness_score" if part == "noun_josa_score" else part: weight
            for part, weight in TEXT_WEIGHTS.items()
        },
        weights=Weights(
            {"comments": 0.25, "likes": 0.30, "visitors": 0.35, "neighbours": 0.10},
            {"text_score": 0.2, "reach_score": 0.7, "tone_score": 0.1},
        ),
    ),
}
