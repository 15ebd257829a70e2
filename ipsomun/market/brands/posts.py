"""Posts with their main brand and verdict: those of a product, of a brand or of a blogger."""

from collections.abc import Iterable
from datetime import date, datetime
from typing import Any, Literal, NamedTuple

import sqlalchemy as sa

from ipsomun.market.brands.names import brand_of
from ipsomun.market.brands.ours import brands_of_ours
from ipsomun.warehouse import verdicts
from ipsomun.warehouse.products import find_product
from ipsomun.warehouse.samples import blogger_weights
from ipsomun.warehouse.tables.blog import fact_posts
from ipsomun.warehouse.tables.market.brands import analysis_brand_posts, brand_links, post_brand_corrections
from ipsomun.warehouse.tables.rankings import result_post_scores
from ipsomun.warehouse.tables.runs import publications
from ipsomun.warehouse.verdicts import same_post
from ipsomun.workspace import Workspace
from scoring.sponsorship.evidence import PAID

Payment = Literal["paid", "organic", "unknown"]

_post = fact_posts.c


class BrandPost(NamedTuple):
    blog_id: str
    log_no: str
    title: str | None
    posted_at: datetime | None
    brand: str | None
    sponsorship: str
    agency: str | None
    has_seen_pictures: bool
    """Its pictures were looked at for a disclosure. A file of posts brings none."""
    is_corrected: bool

    @property
    def day(self) -> date | None:
        return self.posted_at.date() if self.posted_at else None

    @property
    def payment(self) -> Payment:
        """`organic` means only that no sign of payment was found."""
        return (
            "paid" if self.sponsorship in PAID else "unknown" if self.sponsorship == "unknown" else "organic"
        )

    @property
    def url(self) -> str:
        return f"https://blog.naver.com/{self.blog_id}/{self.log_no}"

    def is_within(self, since: date | None, until: date | None) -> bool:
        """Both days count. An undated post is within no period."""
        if self.day is None:
            return not since and not until
        return (since or date.min) <= self.day <= (until or date.max)


class Market(NamedTuple):
    product: str
    posts: list[BrandPost]
    """Those that count for the product in the published ranking, the newest first."""
    ours: set[str]
    weights: dict[str, float]
    """Of bloggers who were drawn by lot, and so stand for others that a crawl has not read yet."""

    def weight_of(self, posts: Iterable[BrandPost]) -> float:
        return sum(self.weights.get(post.blog_id, 1) for post in posts)

    def is_ours(self, brand: str) -> bool | None:
        """None until somebody says which brand is."""
        return brand in self.ours if self.ours else None


def read_market(workspace: Workspace, product: str) -> Market:
    scored = result_post_scores.c
    with workspace.warehouse.read() as connection:
        found = find_product(connection, product)
        runs = {row.name: row.run_id for row in connection.execute(sa.select(publications))}
        run_id = runs.get(workspace.settings.ranking.method) or runs.get("improved") or runs.get("paper")
        counted = sa.select(scored.blog_id, scored.log_no).filter_by(
            run_id=run_id, product_key=found["product_key"]
        )
        posts = _posts(connection, sa.tuple_(_post.blog_id, _post.log_no).in_(counted))
        writers = {post.blog_id for post in posts}
        weights = {
            name: weight
            for name, weight in blogger_weights(connection).items()
            if weight > 1 and name in writers
        }
        return Market(found["name"], posts, brands_of_ours(connection, found["product_key"]), weights)


def posts_on_brand(
    workspace: Workspace, name: str, since: date | None = None, until: date | None = None
) -> list[BrandPost]:
    """Whatever the product, by any spelling, the newest first."""
    link = brand_links.c
    with workspace.warehouse.read() as connection:
        linked = sa.select(link.blog_id, link.log_no).filter_by(
            brand=brand_of(connection, name), is_main=True
        )
        posts = _posts(connection, sa.tuple_(_post.blog_id, _post.log_no).in_(linked.correlate(None)))
    return [post for post in posts if post.is_within(since, until)]


def paid_posts_of(connection: sa.Connection, blog_id: str) -> list[BrandPost]:
    return _posts(connection, _post.blog_id == blog_id, verdicts.is_paid)


def _posts(connection: sa.Connection, *conditions: Any) -> list[BrandPost]:
    joined = (
        verdicts.judged_posts.outerjoin(
            brand_links, same_post(fact_posts, brand_links) & brand_links.c.is_main
        )
        .outerjoin(analysis_brand_posts, same_post(fact_posts, analysis_brand_posts))
        .outerjoin(post_brand_corrections, same_post(fact_posts, post_brand_corrections))
    )
    query = sa.select(
        *_post["blog_id", "log_no", "title", "posted_at"],
        brand_links.c.brand,
        verdicts.sponsorship,
        analysis_brand_posts.c.agency,
        _post.images.is_not(None),
        post_brand_corrections.c.log_no.is_not(None),
    )
    newest_first = _post.posted_at.desc().nulls_last(), _post.blog_id, _post.log_no
    rows = connection.execute(query.select_from(joined).where(*conditions).order_by(*newest_first))
    return list(map(BrandPost._make, rows.all()))
