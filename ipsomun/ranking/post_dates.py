"""When the posts close to a product's subject were written and seen, for a list scored on demand."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import datetime, timedelta
from typing import Self

import sqlalchemy as sa

from ipsomun.subjects.records import SubjectPost
from ipsomun.warehouse.bulk import KEYS_PER_QUERY, batched
from ipsomun.warehouse.tables.blog import fact_posts


@dataclass(frozen=True)
class PostDates:
    written: dict[tuple[str, str], datetime | None]
    seen: list[datetime]

    @classmethod
    def read(cls, connection: sa.Connection, posts: Sequence[SubjectPost]) -> Self:
        post, written = fact_posts.c, {}
        seen: list[datetime] = []
        for keys in batched(sorted((each.blog_id, each.log_no) for each in posts), KEYS_PER_QUERY):
            query = sa.select(post.blog_id, post.log_no, post.posted_at, post.observed_at).where(
                post.blog_id.in_({blog_id for blog_id, _ in keys}),
                sa.tuple_(post.blog_id, post.log_no).in_(keys),
            )
            for blog_id, log_no, posted_at, observed_at in connection.execute(query):
                written[blog_id, log_no] = posted_at
                seen += filter(None, (posted_at, observed_at))
        return cls(written, seen)

    def newest_data(self, at_most: datetime | None) -> datetime | None:
        newest = max(self.seen, default=None)
        return min(newest, at_most) if newest and at_most else newest

    def age(self, post: SubjectPost, as_of: datetime | None) -> float | None:
        """In days."""
        written = self.written.get((post.blog_id, post.log_no))
        return (as_of - written) / timedelta(days=1) if as_of and written else None
