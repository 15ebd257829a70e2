"""One line of a list as users see it: a placing, the blogger's summary, reasons and evidence."""

from collections.abc import Iterable, Mapping, Sequence
from typing import Any, cast

from crawlers.naver_blog.addresses import BlogAddress
from ipsomun.messages.wording import Message, Wording
from ipsomun.ranking.records import (
    CitedPost,
    Line,
)
from scoring.influencers.explaining.reasons import reasons_for

POSTS_SHOWN = 3
PRINTED_COLUMNS = tuple("reasons" if name == "reason_notes" else name for name in Line.__annotations__)


def post_url(blog_id: str, log_no: str) -> str:
    return BlogAddress(blog_id, log_no).url


def sentences(notes: Iterable[Message], wording: Wording) -> str:
    return " ".join(wording.term("ranking.note", note) for note in notes)


def reasons_of(line: Line, wording: Wording) -> str:
    return sentences([*line["bars"], *line["reason_notes"]], wording)


def as_records(columns: Mapping[str, Any]) -> list[dict[str, Any]]:
    """Arrays of equal length, as rows."""
    return [
        dict(zip(columns, row, strict=True))
        for row in zip(*(part.tolist() for part in columns.values()), strict=True)
    ]


def make_line(row: dict[str, Any], posts: Sequence[dict[str, Any]], nearest_product: str | None) -> Line:
    """`row` is a placing joined to its blogger's summary and its run.

    `posts` are the blogger's on the product or else on the nearest one, with their relevance.
    A post on the product that somebody paid for was written for a competitor, unless that was the user.
    """
    reasons = reasons_for(row, posts, nearest_product)
    posts = sorted(posts, key=lambda post: (-post["relevance"], post["log_no"]))
    product = nearest_product or row["product"]

    def cited(chosen: list[dict[str, Any]]) -> list[CitedPost]:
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
        "is_provisional": row.get("is_provisional", False),
        "reason_notes": reasons,
        "evidence": cited(posts),
        "competitor_posts": cited([post for post in posts if post["is_sponsored"] and not nearest_product]),
    }
    return cast(Line, {name: row[name] for name in Line.__annotations__})
