"""Small made-up facts, and ways to look at a whole warehouse."""

from datetime import date, datetime, timedelta

import sqlalchemy as sa

from crawlers.korean_time import SEOUL
from crawlers.records.blog import Blogger, Comment, Image, Post, SearchHit, VisitorReading
from crawlers.records.shop import Review
from ipsomun.warehouse.records import store_records
from ipsomun.warehouse.schema import load_declarations


def day(number):
    return datetime(2024, 3, 1, 9, tzinfo=SEOUL) + timedelta(days=number)


def blog_records(blog_id, log_no="100"):
    picture = {
        "url": f"https://postfiles.pstatic.net/{blog_id}.png",
        "place": "end",
        "is_sticker": False,
        "text_offset": 0,
    }
    return [
        Blogger(blog_id=blog_id, nickname=f"별명 {blog_id}", neighbor_count=40, observed_at=day(1)),
        Post(
            blog_id=blog_id,
            log_no=log_no,
            title="우산 후기",
            text=f"{blog_id}의 우산은 가볍습니다.\t100% '방수' \\ 😀",
            posted_at=day(0),
            like_count=3,
            tags=["우산", "장마"],
            images=[picture],
            claims_own_purchase=True,
            observed_at=day(1),
        ),
        Image(
            url=picture["url"], outcome="finished", content=b"\x00\xff" + blog_id.encode(), observed_at=day(1)
        ),
        SearchHit(product="우산", blog_id=blog_id, log_no=log_no, position=1, observed_at=day(1)),
        Comment(blog_id=blog_id, log_no=log_no, text=f"{blog_id}님 어디서 사셨어요?", author_id="reader"),
        VisitorReading(blog_id=blog_id, day=date(2024, 3, 1), visitors=120, observed_at=day(1)),
        Review(shop="coupang", review_id=blog_id, reviewer=blog_id, rating=4.0, text=f"{blog_id} 튼튼해요"),
    ]


def fill(workspace, *blog_ids):
    store_records(workspace.warehouse, [record for blog in blog_ids for record in blog_records(blog)])


def contents(workspace, *, without=(), only=None):
    """Every row of every table that has any, in a form that compares across databases."""
    found = {}
    for table in load_declarations().sorted_tables:
        if only and table.name not in only:
            continue
        rows = workspace.warehouse.rows(
            sa.select(*(column for column in table.c if column.name not in without))
        )
        if rows:
            found[table.name] = sorted(
                rows, key=lambda row: [str(row[key.name]) for key in table.primary_key]
            )
    return found
