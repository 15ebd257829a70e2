"""What a week's posts say: rivals' waves, and posts that speak ill of our brand."""

import sqlalchemy as sa

from ipsomun.market.digest.news import Findings, Week
from ipsomun.warehouse.products import StoredProduct
from ipsomun.warehouse.tables.blog import fact_posts, fact_search_hits
from ipsomun.warehouse.verdicts import same_post
from ipsomun.workspace import Workspace
from scoring.notes import Note


def post_findings(workspace: Workspace, product: StoredProduct, week: Week) -> Findings:
    found = Findings()
    hit, post = fact_search_hits.c, fact_posts.c
    span = sa.select(
        sa.func.min(post.posted_at).label("first"),
        sa.func.max(sa.func.coalesce(hit.observed_at, post.posted_at)).label("last"),
    ).join_from(fact_search_hits, fact_posts, same_post(fact_search_hits, fact_posts))
    [seen] = workspace.warehouse.rows(span.where(hit.product_key == product["product_key"]))
    if not seen["first"] or seen["first"].date() > week.until:
        found.gaps.append(Note("digest.gap.no_posts"))
    elif not week.is_covered_by(seen["last"].date()):
        found.gaps.append(Note("digest.gap.posts", day=seen["last"].date().isoformat()))
    else:
        found.read.append(Note("digest.source.posts"))
    return found
