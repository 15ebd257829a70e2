"""Telling a crawl of Naver Blog what the warehouse already holds, so that it asks only for the rest."""

from datetime import datetime, timedelta

import sqlalchemy as sa

from crawlers.naver_blog.plan import BlogPlan, Hit, KnownBlog, KnownPost, ProductPlan
from crawlers.naver_blog.site import is_own_image
from crawlers.records.crawl import Outcome
from ipsomun.collecting.progress import has_good_list, latest_progress
from ipsomun.market.positions.phrases import keywords_beside
from ipsomun.warehouse.bulk import KEYS_PER_QUERY, batched
from ipsomun.warehouse.forgotten import read_forgotten
from ipsomun.warehouse.products import StoredProduct
from ipsomun.warehouse.tables import blog_views
from ipsomun.warehouse.tables.blog import fact_bloggers, fact_images, fact_posts, fact_search_hits
from ipsomun.warehouse.tables.crawls import crawl_reports
from ipsomun.warehouse.tables.rankings import rankings
from ipsomun.workspace import Workspace

IMAGES_OWED_FOR = timedelta(days=14)
DEEPENING_WINDOW = timedelta(days=30)
FEWEST_DEEPENING_REQUESTS = 3
LAST_POSITION = 1000

_post, _hit, _blog = fact_posts.c, fact_search_hits.c, fact_bloggers.c


def plan_products(workspace: Workspace, products: list[StoredProduct], now: datetime) -> BlogPlan:
    with workspace.warehouse.read() as connection:
        plans = [_plan_product(workspace, connection, product, now) for product in products]
        keywords = keywords_beside(connection, products, now.date())
    return with_knowledge(workspace, BlogPlan(products=plans, keywords=keywords), now)


def with_knowledge(workspace: Workspace, plan: BlogPlan, now: datetime) -> BlogPlan:
    with workspace.warehouse.read() as connection:
        plan.is_forgotten = read_forgotten(connection).__contains__
        plan.whole_blogs = {
            blog: posts for blog, posts in plan.whole_blogs.items() if not plan.is_forgotten(blog)
        }
        plan.posts_to_refetch = [post for post in plan.posts_to_refetch if not plan.is_forgotten(post[0])]
        blog_ids = {*plan.whole_blogs, *(blog_id for blog_id, _ in plan.posts_to_refetch)}
        for product in plan.products:
            product.leaders = [blog_id for blog_id in product.leaders if not plan.is_forgotten(blog_id)]
            blog_ids |= {*product.leaders, *(hit.blog_id for hit in product.earlier_hits)}
        if plan.products or plan.keywords:
            # A search may turn up any blog that was read or visited before.
            visited = _blog.post_list_read_at.is_not(None) | _blog.is_counter_hidden.is_not(None)
            blog_ids |= set(connection.scalars(sa.select(_blog.blog_id).where(visited)))
            blog_ids |= set(
                connection.scalars(sa.select(_post.blog_id).where(_post.page_read_at.is_not(None)))
            )
        for batch in batched(sorted(blog_ids), KEYS_PER_QUERY):
            _add_blogs(connection, plan, batch, now)
        _add_unasked_images(connection, plan)
        settled = fact_images.c.outcome.in_((Outcome.FINISHED.value, Outcome.GONE.value))
        plan.settled_images = set(connection.scalars(sa.select(fact_images.c.url).where(settled)))
    plan.owed_images = {
        post: owed
        for post, urls in plan.owed_images.items()
        if (owed := [url for url in urls if url not in plan.settled_images and is_own_image(url)])
    }
    return plan


def _plan_product(
    workspace: Workspace, connection: sa.Connection, product: StoredProduct, now: datetime
) -> ProductPlan:
    settings, name = workspace.settings.crawl, product["name"]
    # A post whose text came from a file is fetched only if a search finds it again.
    hits = (
        sa.select(_hit.blog_id, _hit.log_no, _hit.position, _post.title)
        .outerjoin(fact_posts, (_post.blog_id == _hit.blog_id) & (_post.log_no == _hit.log_no))
        .where(
            _hit.product_key == product["product_key"],
            _post.page_read_at.is_not(None) | _post.text_key.is_(None),
        )
        .order_by(_hit.position.nulls_last(), _hit.blog_id, _hit.log_no)
    )
    leaders = (
        sa.select(rankings.c.blog_id)
        .where(rankings.c.product == name, rankings.c.method == workspace.settings.ranking.method)
        .order_by(rankings.c.rank)
        .limit(settings.leaders)
    )
    spent = sa.select(sa.func.sum(crawl_reports.c.request_count)).where(
        crawl_reports.c.target == name, crawl_reports.c.ended_at > now - DEEPENING_WINDOW
    )
    share, found = settings.deepening_share, connection.execute(hits).all()
    # A product that was removed and added again starts afresh.
    last = latest_progress(connection).get(name) if found else None
    return ProductPlan(
        name=name,
        phrases=list(dict.fromkeys([name, *product["search_phrases"]])),
        earlier_hits=[
            Hit(blog, number, position or LAST_POSITION, title) for blog, number, position, title in found
        ],
        drawn=set(connection.scalars(hits.where(_hit.is_drawn))),
        aliases=list(product["aliases"]),
        is_first=last.is_first if last else not has_good_list(connection, product["product_key"]),
        is_unfinished=not last or last.state != "finished",
        deep_searches=last.deep_searches if last else {},
        leaders=list(connection.scalars(leaders)),
        deepening_requests=max(
            int((connection.scalar(spent) or 0) * share), FEWEST_DEEPENING_REQUESTS * bool(share)
        ),
    )


def _add_blogs(connection: sa.Connection, plan: BlogPlan, blog_ids: list[str], now: datetime) -> None:
    shown, is_closed = blog_views.bloggers.c, sa.func.coalesce(_blog.state, "live") != "live"
    blogs = sa.select(
        _blog.blog_id,
        _blog.blog_no,
        _blog.post_list_read_at,
        _blog.total_visitors.is_not(None) | is_closed,
        _blog.is_counter_hidden.is_not(None) | is_closed,
        shown.daily_visitors,
        _blog.neighbor_count,
    ).where(_blog.blog_id.in_(blog_ids), shown.blog_id == _blog.blog_id)
    for blog in connection.execute(blogs):
        plan.known[blog.blog_id] = KnownBlog(*blog[1:])
    posts = sa.select(
        _post.blog_id,
        _post.log_no,
        _post.posted_at,
        _post.state,
        _post.page_read_at,
        _post.comment_count,
        _post.comment_count_when_read,
        _post.like_count,
        sa.func.coalesce(_post.text_length, 0) > 0,
    ).where(_post.blog_id.in_(blog_ids))
    for row in connection.execute(posts):
        plan.known.setdefault(row.blog_id, KnownBlog()).posts[row.log_no] = KnownPost(*row[2:])
    lately_read = sa.select(_post.blog_id, _post.log_no, _post.images).where(
        _post.blog_id.in_(blog_ids), _post.page_read_at > now - IMAGES_OWED_FOR
    )
    for blog_id, log_no, images in connection.execute(lately_read):
        plan.owed_images[blog_id, log_no] = [image["url"] for image in images or ()]


def _add_unasked_images(connection: sa.Connection, plan: BlogPlan) -> None:
    """A hit's images can wait for many nights. Unlike one that failed, they stay owed until asked for."""
    if not plan.products:
        return
    is_hit = sa.exists().where(_hit.blog_id == _post.blog_id, _hit.log_no == _post.log_no)
    hits = sa.select(*_post["blog_id", "log_no", "images"]).where(_post.page_read_at.is_not(None), is_hit)
    asked = set(connection.scalars(sa.select(fact_images.c.url)))
    for blog_id, log_no, images in connection.execute(hits):
        unasked = [image["url"] for image in images or () if image["url"] not in asked]
        plan.owed_images.setdefault((blog_id, log_no), unasked)
