"""The plain reasons for a blogger's place."""

from collections.abc import Mapping, Sequence
from datetime import datetime
from math import log1p
from typing import Any

from scoring.notes import Note

PAPER_REASONS = 3
LONGEST_TITLE = 60
# Reactions within these multiples of what blogs of their size get are told as usual.
USUAL_FOR_SIZE = (0.75, 1.3)

Row = Mapping[str, Any]


def reasons_for(row: Row, posts: Sequence[Row], nearest_product: str | None) -> list[Note]:
    """`row` is a placing joined to the blogger's summary and the method, with None for what is unknown.

    `posts` are theirs on the product or its subject, with title, posted_at, like_count and relevance.
    """
    if row["method"] == "paper":
        return [_subject(row, nearest_product), *_figures(row)][:PAPER_REASONS]
    own = posts if row["basis"] in ("observed", "close_posts") else ()
    reasons = [
        _history(row, own) or _subject(row, nearest_product),
        _best_post(own),
        Note("niche", words=row["niche"]) if row["niche"] else None,
        _audience(row),
        _unknown(row),
    ]
    return [reason for reason in reasons if reason]


def _subject(row: Row, nearest_product: str | None) -> Note:
    if row["basis"] == "observed":
        return Note("wrote_on_it", count=row["post_count"])
    if row["basis"] == "close_posts":
        return Note("wrote_on_subject", count=row["close_post_count"])
    if row["basis"] == "similar_products":
        return Note("wrote_on_similar", product=nearest_product) if nearest_product else Note("wrote_near_it")
    return Note("like_its_bloggers" if row["basis"] == "similar_bloggers" else "far_from_it")


def _history(row: Row, posts: Sequence[Row]) -> Note | None:
    """How long and how lately. An undated post may lie outside the span, so then only the last is told."""
    dates = [post["posted_at"] for post in posts if post["posted_at"]]
    if not dates:
        return None
    about = Note("ranking.about_product" if row["basis"] == "observed" else "ranking.about_subject")
    first, last = _month(min(dates)), _month(max(dates))
    if len(dates) < len(posts):
        return Note("wrote_once_in", count=len(posts), about=about, last=last)
    if first == last:
        return Note("wrote_in", count=len(posts), about=about, last=last)
    return Note("wrote_between", count=len(posts), about=about, first=first, last=last)


def _month(moment: datetime) -> Note:
    return Note("ranking.month", year=moment.year, month=moment.month)


def _best_post(posts: Sequence[Row]) -> Note | None:
    titled = [post for post in posts if (post["title"] or "").strip()]
    if not titled:
        return None
    best = max(titled, key=_merit)
    title = " ".join(best["title"].split())
    if len(title) > LONGEST_TITLE:
        title = title[: LONGEST_TITLE - 1].rstrip() + "…"
    return Note("best_post" if len(posts) > 1 else "only_post", title=title)


def _merit(post: Row) -> tuple[float, float, str]:
    """Likes, as far as the post is on the subject. Comments would favour a giveaway."""
    liked = post["relevance"] * (1 + log1p(max(post["like_count"] or 0, 0)))
    return liked, post.get("pcr_score") or 0, post["log_no"]


def _audience(row: Row) -> Note | None:
    visitors, times = row["daily_visitors"], row["reactions_for_size"]
    if times is None:
        return None if visitors is None else Note("visitors", visitors=visitors)
    low, high = USUAL_FOR_SIZE
    code = "below_size" if times < low else "above_size" if times > high else "usual_for_size"
    return Note(code, visitors=visitors, times=times)


def _unknown(row: Row) -> Note | None:
    figures = {"visitors": "daily_visitors", "likes": "organic_likes", "comments": "organic_comments"}
    unknown = [Note(f"ranking.figure.{name}") for name, column in figures.items() if row[column] is None]
    return Note("unknown_figures", figures=unknown) if unknown else None


def _figures(row: Row) -> list[Note]:
    reasons = []
    if row["sponsored_likes"] is not None and row["sponsored_comments"] is not None:
        code = "unread_reactions" if row["real_comment_share"] is None else "reactions"
        reasons.append(Note(code, likes=row["sponsored_likes"], comments=row["sponsored_comments"]))
    if row["daily_visitors"] is not None:
        reasons.append(Note("visitors", visitors=row["daily_visitors"]))
    if row["real_comment_share"] is not None:
        reasons.append(Note("real_comments", share=row["real_comment_share"]))
    if row["text_score"] is not None:
        reasons.append(Note("writing", score=row["text_score"]))
    return reasons
