"""What is shown of a search's hits: the blogger, the post and its matching passage."""

from datetime import datetime
from typing import TypedDict

import sqlalchemy as sa

from crawlers.naver_blog.addresses import BlogAddress
from ipsomun.ranking.stored_run import read_rulings, with_ruling
from ipsomun.subjects.finding import post_text, visitors_of
from ipsomun.subjects.search import Hit, Results
from ipsomun.warehouse import verdicts
from ipsomun.warehouse.bulk import KEYS_PER_QUERY, batched
from ipsomun.warehouse.tables.blog import fact_bloggers, fact_posts
from ipsomun.warehouse.tables.rankings import blogger_summaries
from ipsomun.workspace import Workspace
from scoring.notes import Note
from scoring.subjects.passages import Passage, PassageFinder
from scoring.text.appended_ocr import split_appended_ocr

_post = fact_posts.c


class FoundLine(TypedDict):
    """In the order of the columns that `search` prints."""

    rank: int
    blog_id: str
    score: float
    log_no: str | None
    title: str | None
    snippet: Passage | None
    nickname: str | None
    url: str
    posted_at: datetime | None
    sponsorship: str | None
    daily_visitors: float | None
    post_count: int
    is_eligible: bool | None
    bars: list[Note]


def found_lines(
    workspace: Workspace, results: Results, start: int = 0, end: int | None = None
) -> list[FoundLine]:
    """What is shown of some of the hits. Only their texts are read."""
    hits, finder = results.hits[start:end], PassageFinder(results.description)
    lines: list[FoundLine] = []
    with workspace.warehouse.read() as connection:
        rulings = read_rulings(connection)
        for batch in batched(hits, KEYS_PER_QUERY // 2):
            people, posts = _people(connection, batch), _posts(connection, batch)
            bars = _bars(connection, batch, workspace.settings.ranking.method)
            for hit in batch:
                person, post = people.get(hit.blog_id), posts.get((hit.blog_id, hit.log_no))
                ruled = with_ruling(
                    {"bars": bars.get(hit.blog_id), "warnings": None}, rulings.get(hit.blog_id)
                )
                lines.append(
                    {
                        "rank": start + len(lines) + 1,
                        "blog_id": hit.blog_id,
                        "score": hit.score,
                        "log_no": hit.log_no,
                        "title": (post.title or None) if post else None,
                        "snippet": finder.find(split_appended_ocr(post.text)[0])
                        if post and post.text
                        else None,
                        "nickname": person.nickname if person else None,
                        "url": BlogAddress(hit.blog_id, hit.log_no).url,
                        "posted_at": post.posted_at if post else None,
                        "sponsorship": post.sponsorship if post else None,
                        "daily_visitors": person.daily_visitors if person else None,
                        "post_count": hit.post_count,
                        "is_eligible": ruled["is_eligible"] if hit.blog_id in bars else None,
                        "bars": ruled["bars"],
                    }
                )
    return lines


def _people(connection: sa.Connection, hits: list[Hit]) -> dict[str, sa.Row]:
    blogger = fact_bloggers.c
    query = sa.select(blogger.blog_id, blogger.nickname, visitors_of(blogger.blog_id).label("daily_visitors"))
    rows = connection.execute(query.where(blogger.blog_id.in_({hit.blog_id for hit in hits})))
    return {row.blog_id: row for row in rows}


def _posts(connection: sa.Connection, hits: list[Hit]) -> dict[tuple[str, str | None], sa.Row]:
    keys = [(hit.blog_id, hit.log_no) for hit in hits if hit.log_no]
    query = (
        sa.select(
            *_post["blog_id", "log_no", "title", "posted_at"], verdicts.sponsorship, post_text.label("text")
        )
        .select_from(verdicts.judged_posts)
        .where(_post.blog_id.in_({key[0] for key in keys}), sa.tuple_(_post.blog_id, _post.log_no).in_(keys))
    )
    return {(row.blog_id, row.log_no): row for row in connection.execute(query)}


def _bars(connection: sa.Connection, hits: list[Hit], method: str) -> dict[str, list[Note] | None]:
    """Of those whom the published ranking knows."""
    summary = blogger_summaries.c
    query = sa.select(summary.blog_id, summary.bars).where(summary.method == method)
    rows = connection.execute(query.where(summary.blog_id.in_({hit.blog_id for hit in hits})))
    return {row.blog_id: row.bars for row in rows}
