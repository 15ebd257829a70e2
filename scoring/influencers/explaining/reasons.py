"""The three plain reasons for a blogger's place."""

from collections.abc import Mapping
from typing import Any

from scoring.notes import Note

REASONS_GIVEN = 3


def reasons_for(row: Mapping[str, Any], nearest_product: str | None) -> list[Note]:
    """`row` is a placing joined to the blogger's summary, with None for what is unknown."""
    reasons = [_subject(row, nearest_product)]
    if row["sponsored_likes"] is not None and row["sponsored_comments"] is not None:
        reasons.append(Note("reactions", likes=row["sponsored_likes"], comments=row["sponsored_comments"]))
    if row["daily_visitors"] is not None:
        reasons.append(Note("visitors", visitors=row["daily_visitors"]))
    if row["real_comment_share"] is not None:
        reasons.append(Note("real_comments", share=row["real_comment_share"]))
    if row["text_score"] is not None:
        reasons.append(Note("writing", score=row["text_score"]))
    return reasons[:REASONS_GIVEN]


def _subject(row: Mapping[str, Any], nearest_product: str | None) -> Note:
    if row["basis"] == "observed":
        return Note("wrote_on_it", count=row["post_count"])
    if row["basis"] == "close_posts":
        return Note("wrote_on_subject", count=row["close_post_count"])
    if row["basis"] == "similar_products":
        return Note("wrote_on_similar", product=nearest_product) if nearest_product else Note("wrote_near_it")
    return Note("like_its_bloggers" if row["basis"] == "similar_bloggers" else "far_from_it")
