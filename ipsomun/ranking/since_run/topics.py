"""Which posts count for a product today, where that is not as the run had it."""

from collections import defaultdict
from dataclasses import dataclass, field
from functools import cached_property
from typing import TYPE_CHECKING, Any

import sqlalchemy as sa

from ipsomun.ranking.post_dates import PostDates
from ipsomun.subjects.records import PostKey, SubjectPost
from ipsomun.warehouse.products import StoredProduct, merged_keys
from ipsomun.warehouse.tables.rankings import result_corrections, result_post_scores
from ipsomun.warehouse.topics import corrected_topics

if TYPE_CHECKING:
    from ipsomun.ranking.stored_run import StoredRun
    from scoring.influencers.matrix.column import Recount

_score = result_post_scores.c


@dataclass
class TopicsSince:
    stored: "StoredRun"
    _changed: dict[str, dict[PostKey, float]] = field(default_factory=dict)

    def changed(self, product: StoredProduct) -> dict[PostKey, float]:
        """Today's relevance of the posts that a correction or an edit moved: zero if they no longer count."""
        key = product["product_key"]
        if key not in self._changed:
            self._changed[key] = {} if self.stored.run["name"] == "paper" else self._read_changed(product)
        return self._changed[key]

    def undone(self, product: StoredProduct) -> dict[PostKey, float]:
        """The method's own relevance, for the posts whose correction was taken back."""
        key, least = product["product_key"], self.stored.run["settings"]["least_relevance"]
        return {
            post: row.relevance * (row.relevance >= least)
            for post, row in self._seen[key].items()
            if post not in self._said[key]
        }

    def recount(self, product: StoredProduct) -> "Recount | None":
        """For the bloggers of the changed posts."""
        from scoring.influencers.matrix.column import Recount

        if not (changed := self.changed(product)):
            return None
        stored = self.stored
        positions = stored.positions_of(blog_id for blog_id, _ in changed)
        today = self.counted([product["product_key"]]) | changed
        posts = [SubjectPost(*post, relevance) for post, relevance in today.items() if post[0] in positions]
        dates, as_of = PostDates.read(stored.connection, posts), stored.as_of(product)
        return Recount.of_posts(
            [positions[post.blog_id] for post in posts],
            [post.certainty for post in posts],
            [dates.age(post, as_of) for post in posts],
        )

    def counted(self, product_keys: list[str]) -> dict[PostKey, float]:
        """As the run had them, each at its highest relevance."""
        query = self.stored.select(result_post_scores, _score.blog_id, _score.log_no, _score.relevance)
        query = query.where(_score.product_key.in_(product_keys)).order_by(_score.relevance)
        return {(blog_id, log_no): value for blog_id, log_no, value in self.stored.connection.execute(query)}

    def _read_changed(self, product: StoredProduct) -> dict[PostKey, float]:
        key = product["product_key"]
        said, seen, changed = self._said[key], self._seen[key], self.undone(product)
        if not self.stored.is_current(product):
            changed = self._after_edit(product, changed)
        for post, is_on in said.items():
            if post in changed or post not in seen or seen[post].is_on_topic != is_on:
                changed[post] = float(is_on)
        return changed

    def _after_edit(self, product: StoredProduct, undone: dict[PostKey, float]) -> dict[PostKey, float]:
        """The posts of products merged into it come in, and those with an excluded word go."""
        from ipsomun.subjects.index import SubjectIndex
        from ipsomun.subjects.product_posts import excluded_among

        key, connection = product["product_key"], self.stored.connection
        own = self.counted([key])
        merged = self.counted([old for old, new in merged_keys(connection).items() if new == key != old])
        changed = {post: value for post, value in merged.items() if value > own.get(post, 0)} | undone
        excluded = excluded_among(SubjectIndex(self.stored.workspace, connection), product, own | changed)
        return changed | dict.fromkeys(excluded, 0.0)

    @cached_property
    def _said(self) -> dict[str, dict[PostKey, bool]]:
        said: dict[str, dict[PostKey, bool]] = defaultdict(dict)
        for topic, is_on in corrected_topics(self.stored.connection).items():
            said[topic.product_key][topic.blog_id, topic.log_no] = is_on
        return said

    @cached_property
    def _seen(self) -> dict[str, dict[PostKey, sa.Row[*tuple[Any, ...]]]]:
        seen: dict[str, dict[PostKey, Any]] = defaultdict(dict)
        for row in self.stored.connection.execute(self.stored.select(result_corrections)):
            seen[row.product_key][row.blog_id, row.log_no] = row
        return seen
