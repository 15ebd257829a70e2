"""One line of a list as users see it: a placing, the blogger's summary, reasons and evidence."""

from collections.abc import Iterable, Mapping, Sequence
from typing import Any

from crawlers.naver_blog.addresses import BlogAddress
from ipsomun.messages.wording import Message, Wording
from scoring.influencers.explaining.reasons import reasons_for

Row = dict[str, Any]

POSTS_SHOWN = 3
COLUMNS = (
    *("product", "rank", "blog_id", "pcr_score", "score_low", "score_high", "expected_score", "subject_fit"),
    *("basis", "post_count", "daily_visitors", "size_band", "last_post_at", "is_eligible"),
    *("method", "as_of", "run_id", "nickname", "sponsored_share", "real_comment_share", "posts_per_month"),
    *("organic_likes", "organic_comments", "sponsored_likes", "sponsored_comments"),
    *("reactions_low", "reactions_high", "expected_clicks", "clicks_low", "clicks_high"),
    *("conversion_rate", "conversion_low", "conversion_high"),
    *("reason_notes", "bars", "warnings", "evidence", "competitor_posts"),
)
_REASONS_AT = COLUMNS.index("method")
PRINTED_COLUMNS = (
    *COLUMNS[:_REASONS_AT],
    "reasons",
    *(name for name in COLUMNS[_REASONS_AT:] if name != "reason_notes"),
)


def post_url(blog_id: str, log_no: str) -> str:
    return BlogAddress(blog_id, log_no).url


def sentences(notes: Iterable[Message], wording: Wording) -> str:
    return " ".join(wording.term("ranking.note", note) for note in notes)


def reasons_of(line: Row, wording: Wording) -> str:
    return sentences([*line["bars"], *line["reason_notes"]], wording)


def as_records(columns: Mapping[str, Any]) -> list[Row]:
    """Arrays of equal length, as rows."""
    return [
        dict(zip(columns, row, strict=True))
        for row in zip(*(part.tolist() for part in columns.values()), strict=True)
    ]


def make_line(placing: Row, summary: Row, posts: Sequence[Row], nearest_product: str | None) -> Row:
    """`posts` are the blogger's on the product or else on the nearest one, with their relevance.

    A post on the product that somebody paid for was written for a competitor, unless that was the user.
    """
    row = summary | placing
    reasons = reasons_for(row, nearest_product)
    posts = sorted(posts, key=lambda post: (-post["relevance"], post["log_no"]))
    product = nearest_product or placing["product"]

    def cited(chosen: list[Row]) -> list[Row]:
        return [
            {
                "log_no": post["log_no"],
                "url": post_url(row["blog_id"], post["log_no"]),
                "title": post["title"] or None,
                "product": product,
            }
            for post in chosen[:POSTS_SHOWN]
        ]

    row |= {
        "reason_notes": reasons,
        "evidence": cited(posts),
        "competitor_posts": cited([post for post in posts if post["is_sponsored"] and not nearest_product]),
    }
    return {name: row[name] for name in COLUMNS}
