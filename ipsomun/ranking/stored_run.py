"""A stored run, opened for reading. NumPy is loaded only when a cell has to be scored on demand."""

from collections.abc import Iterable, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass, field
from datetime import datetime
from functools import cached_property
from typing import TYPE_CHECKING, Any, cast, get_args

import sqlalchemy as sa

from ipsomun.errors import UserError
from ipsomun.ranking.post_dates import PostDates
from ipsomun.ranking.records import (
    Eligibility,
    Ruling,
    Summary,
)
from ipsomun.ranking.since_run import shares
from ipsomun.ranking.since_run.topics import TopicsSince
from ipsomun.subjects.records import SubjectPost
from ipsomun.warehouse.bulk import KEYS_PER_QUERY, batched
from ipsomun.warehouse.database import read_rows
from ipsomun.warehouse.products import StoredProduct, all_products, subject_key
from ipsomun.warehouse.publishing import recent_runs
from ipsomun.warehouse.tables.blog import fact_bloggers
from ipsomun.warehouse.tables.corrections import blogger_overrides
from ipsomun.warehouse.tables.rankings import (
    OF_NO_PRODUCT,
    result_bloggers,
    result_close_posts,
    result_corrections,
    result_models,
    result_products,
)
from ipsomun.workspace import Workspace
from scoring.influencers.settings import Method
from scoring.notes import Note
from scoring.text.normalise import content_key

if TYPE_CHECKING:
    import numpy as np

    from scoring.influencers.matrix.column import CloseWriters, Target
    from scoring.influencers.matrix.model import RankingModel

MODELS_KEPT = 6
SHARES = {"sponsored_share": shares.sponsored_shares, "real_comment_share": shares.real_comment_shares}
# A run's id is a hash of its content, so what was unpacked for it never goes stale.
_unpacked: dict[tuple[str, str], Any] = {}


def chosen_method(workspace: Workspace, method: str | None) -> str:
    if method not in (None, *get_args(Method)):
        raise UserError("ranking.error.no_method", name=method, methods=get_args(Method))
    return method or workspace.settings.ranking.method


def allowed_key(blog_ids: Iterable[str]) -> str:
    """Tells whether the same bloggers have their bars overruled, without naming them."""
    return f"{content_key(' '.join(sorted(blog_ids))):x}"


def read_rulings(connection: sa.Connection) -> dict[str, Ruling]:
    return {row["blog_id"]: cast(Ruling, row) for row in read_rows(connection, sa.select(blogger_overrides))}


def with_ruling(summary: Mapping[str, Any], ruling: Ruling | None) -> Eligibility:
    """A summary's bars and warnings after a person's ruling, which no run has to see first."""
    bars, warnings = summary["bars"] or [], summary["warnings"] or []
    if ruling and not ruling["is_eligible"]:
        bars = [Note("banned", reason=ruling["reason"] or "-"), *bars]
    elif ruling and bars:
        bars, warnings = [], [Note("allowed", reason=ruling["reason"] or "-"), *bars, *warnings]
    return {"bars": bars, "warnings": warnings, "is_eligible": not bars}


@dataclass
class StoredRun:
    workspace: Workspace
    connection: sa.Connection
    run: dict[str, Any]
    _close_posts: dict[str, list[SubjectPost] | None] = field(default_factory=dict)
    _dates: dict[str, PostDates] = field(default_factory=dict)

    def select(self, table: sa.Table, *columns: Any) -> Any:
        return sa.select(*columns or table.c).where(table.c.run_id == self.run["run_id"])

    def rows_among(self, query: Any, column: Any, values: Iterable[Any]) -> list[dict[str, Any]]:
        batches = batched(sorted(set(values)), KEYS_PER_QUERY)
        return [
            row for batch in batches for row in read_rows(self.connection, query.where(column.in_(batch)))
        ]

    def earlier(self) -> "StoredRun | None":
        runs = recent_runs(self.connection, self.run["name"])
        return StoredRun(self.workspace, self.connection, runs[1]) if len(runs) > 1 else None

    @cached_property
    def products(self) -> dict[str, StoredProduct]:
        """Today's products, by key."""
        return {product["product_key"]: product for product in all_products(self.connection)}

    @cached_property
    def positions(self) -> dict[str, int]:
        query = self.select(result_products, result_products.c.product_key, result_products.c.position)
        return {row.product_key: row.position for row in self.connection.execute(query)}

    @cached_property
    def rulings(self) -> dict[str, Ruling]:
        return read_rulings(self.connection)

    @cached_property
    def topics(self) -> TopicsSince:
        return TopicsSince(self)

    @cached_property
    def model(self) -> "RankingModel":
        from scoring.influencers.matrix.model import RankingModel

        return self.arrays("model", RankingModel)

    def arrays(self, part: str, kind: Any) -> Any:
        from scoring.influencers.matrix.model import unpack

        key = self.run["run_id"], part
        if (found := _unpacked.get(key)) is None:
            query = self.select(result_models, result_models.c.content).where(result_models.c.part == part)
            found = _unpacked[key] = unpack(kind, self.connection.scalar(query))
            for old in list(_unpacked)[:-MODELS_KEPT]:
                _unpacked.pop(old, None)
        return found

    def summaries(self, by: str, values: Iterable[Any]) -> dict[Any, Summary]:
        """Bloggers' summaries by blog_id or position, with their nicknames and today's rulings and labels."""
        blogger = result_bloggers.c
        query = self.select(result_bloggers, *blogger, fact_bloggers.c.nickname).outerjoin_from(
            result_bloggers, fact_bloggers, fact_bloggers.c.blog_id == blogger.blog_id
        )
        rows = self.rows_among(query, blogger[by], values)
        relabelled = {row["blog_id"]: row for row in rows if row["blog_id"] in self._relabelled}
        for name, read in SHARES.items():
            for blog_id, share in read(self.connection, relabelled, self.run["as_of"]).items():
                relabelled[blog_id][name] = share
        return {
            row[by]: cast(Summary, row | with_ruling(row, self.rulings.get(row["blog_id"]))) for row in rows
        }

    @cached_property
    def is_known(self) -> "np.ndarray":
        """By position: the blogger has a score, and has not been forgotten since."""
        import numpy as np

        if not self.run["summary"].get("is_fall_expected"):
            return self.model.has_posts
        left = self.connection.scalars(self.select(result_bloggers, result_bloggers.c.position)).all()
        return self.model.has_posts & np.isin(np.arange(len(self.model.has_posts)), left)

    @cached_property
    def is_eligible(self) -> "np.ndarray":
        is_eligible = self.model.is_unbarred.copy()
        for summary in self.summaries("blog_id", self.rulings).values():
            is_eligible[summary["position"]] = summary["is_eligible"]
        return is_eligible & self.is_known

    @cached_property
    def sponsored_shares(self) -> "np.ndarray":
        """By position, with today's corrections."""
        values = self.model.sponsored_share.copy()
        for summary in self.summaries("blog_id", self._relabelled).values():
            values[summary["position"]] = summary["sponsored_share"]
        return values

    def is_current(self, product: StoredProduct) -> bool:
        """The run knew the product, and nothing said of its subject has changed since."""
        key = product["product_key"]
        return key in self.positions and self._subject_keys[key] in (None, subject_key(product))

    def is_provisional(self, product: StoredProduct) -> bool:
        query = self.select(result_products, result_products.c.is_provisional)
        return bool(
            self.connection.scalar(query.where(result_products.c.product_key == product["product_key"]))
        )

    def close_posts(self, product: StoredProduct) -> list[SubjectPost] | None:
        """The run's, or else the index's now. None for the paper's method, and before the first index."""
        key = product["product_key"]
        if key not in self._close_posts:
            posts, changed = self._read_close_posts(product), self.topics.changed(product)
            # A post whose correction was taken back may not count, and yet be close.
            undone = self.topics.undone(product)
            gone = {post for post, relevance in changed.items() if relevance or post not in undone}
            self._close_posts[key] = posts and [post for post in posts if post[:2] not in gone]
        return self._close_posts[key]

    def as_of(self, product: StoredProduct) -> datetime | None:
        """The date of the product's own data. For one added since the run, that of its subject's posts."""
        if self.run["name"] == "paper":
            return cast(datetime | None, self.run["as_of"])
        query = self.select(result_products, result_products.c.as_of)
        stored = self.connection.scalar(query.where(result_products.c.product_key == product["product_key"]))
        return stored or self._close_dates(product).newest_data(self.run["as_of"])

    def target(self, product: StoredProduct) -> "Target":
        """A product added since the run is placed by its name, description and properties."""
        from scoring.influencers.matrix.column import Target

        close, recount = self._close_writers(product), self.topics.recount(product)
        if product["product_key"] in self.positions:
            return Target(self.positions[product["product_key"]], close=close, recount=recount)
        return Target(-1, self._lenders(product), close, recount)

    def targets_among(self, products: Iterable[StoredProduct], blog_ids: Iterable[str]) -> list["Target"]:
        """Good for these bloggers alone: a product's close posts are read only if one is theirs."""
        from scoring.influencers.matrix.column import Target

        close = result_close_posts.c
        rows = self.rows_among(self.select(result_close_posts, close.product_key), close.blog_id, blog_ids)
        near = {row["product_key"] for row in rows}
        return [
            self.target(product)
            if product["product_key"] in near or not self.is_current(product) or self.topics.changed(product)
            else Target(self.positions[product["product_key"]], recount=self.topics.recount(product))
            for product in products
        ]

    @cached_property
    def _relabelled(self) -> set[str]:
        """The bloggers with a corrected verdict or comment, now or when the run was made."""
        seen = result_corrections.c
        before = self.select(result_corrections, seen.blog_id).where(seen.product_key == OF_NO_PRODUCT)
        return {*self.connection.scalars(before), *self.connection.scalars(shares.relabelled_posts)}

    @cached_property
    def _subject_keys(self) -> dict[str, str | None]:
        query = self.select(result_products, *result_products.c["product_key", "subject_key"])
        return {row.product_key: row.subject_key for row in self.connection.execute(query)}

    def _read_close_posts(self, product: StoredProduct) -> list[SubjectPost] | None:
        key = product["product_key"]
        if self.run["name"] == "paper" or (key in self.positions and not self._subject_keys[key]):
            return None
        if self.is_current(product) and all(self.topics.undone(product).values()):
            close = result_close_posts.c
            query = self.select(result_close_posts, *close[SubjectPost._fields]).where(
                close.product_key == key
            )
            return [SubjectPost(*row) for row in self.connection.execute(query)]
        from ipsomun.subjects.index import SubjectIndex
        from ipsomun.subjects.product_posts import posts_on_subject

        index = SubjectIndex(self.workspace, self.connection)
        if not index.size:
            return None
        judged = self.topics.counted([key])
        return [post for post in posts_on_subject(index, product, self._hireable) if post[:2] not in judged]

    def positions_of(self, blog_ids: Iterable[str]) -> dict[str, int]:
        blogger = result_bloggers.c
        query = self.select(result_bloggers, blogger.blog_id, blogger.position)
        return {row["blog_id"]: row["position"] for row in self.rows_among(query, blogger.blog_id, blog_ids)}

    def _hireable(self, blog_ids: set[str]) -> set[str]:
        return {blog_id for blog_id, at in self.positions_of(blog_ids).items() if self.is_eligible[at]}

    def _close_writers(self, product: StoredProduct) -> "CloseWriters | None":
        from scoring.influencers.matrix.column import CloseWriters

        if (posts := self.close_posts(product)) is None:
            return None
        positions = self.positions_of(post.blog_id for post in posts)
        known = [post for post in posts if post.blog_id in positions]
        dates, as_of = self._close_dates(product), self.as_of(product)
        return CloseWriters.of_posts(
            [positions[post.blog_id] for post in known],
            [post.certainty for post in known],
            [dates.age(post, as_of) for post in known],
        )

    def _close_dates(self, product: StoredProduct) -> PostDates:
        key = product["product_key"]
        if key not in self._dates:
            self._dates[key] = PostDates.read(self.connection, self.close_posts(product) or [])
        return self._dates[key]

    def _lenders(self, product: StoredProduct) -> "tuple[np.ndarray, np.ndarray]":
        from ipsomun.analysis.user_dictionary import user_dictionary
        from scoring.influencers.matrix.similarity import Catalogue, lenders_for
        from scoring.influencers.product import Product

        described = Product.from_row(product, user_dictionary(self.workspace))
        catalogue, is_literal = self.arrays("catalogue", Catalogue), self.run["name"] == "paper"
        return lenders_for(described, catalogue, self.model.has_cells, is_literal)


@contextmanager
def published_run(workspace: Workspace, method: str | None) -> Iterator[StoredRun]:
    name = chosen_method(workspace, method)
    with workspace.warehouse.read() as connection:
        if not (runs := recent_runs(connection, name)):
            if name == workspace.settings.ranking.method:
                raise UserError("ranking.error.unpublished", method=name)
            raise UserError("ranking.error.method_unpublished", method=name)
        yield StoredRun(workspace, connection, runs[0])
