"""Rivals' waves among a week's posts."""

from datetime import date, timedelta

import sqlalchemy as sa

from ipsomun.market.brands.posts import read_market
from ipsomun.market.brands.waves import Wave, waves_in
from ipsomun.market.digest.news import Detail, Findings, News, Week
from ipsomun.operations.freshness import freshness
from ipsomun.warehouse.products import StoredProduct
from ipsomun.warehouse.tables.blog import fact_posts, fact_search_hits
from ipsomun.warehouse.verdicts import same_post
from ipsomun.workspace import Workspace
from scoring.notes import Note


def post_findings(workspace: Workspace, product: StoredProduct, week: Week) -> Findings:
    market = read_market(workspace, product["name"])
    waves = [wave for wave in waves_in(market, *week) if not wave.is_ours]
    # A wave can take more than a week to stand out, and is new when it first does.
    known = waves_in(market, None, week.since - timedelta(days=1)) if waves else []
    found = Findings([_wave_news(wave, known) for wave in waves])
    if gap := _gap(workspace, product, week):
        found.gaps.append(gap)
    else:
        found.read.append(Note("digest.source.posts"))
    return found


def _gap(workspace: Workspace, product: StoredProduct, week: Week) -> Note | None:
    first, last = _collected(workspace, product)
    if not first or not last or first > week.until:
        return Note("digest.gap.no_posts")
    if not week.is_covered_by(last):
        return Note("digest.gap.posts", day=last.isoformat())
    # Brands and topics are found in the posts that the published ranking counts.
    run = freshness(workspace).ranking
    if not run or not week.is_covered_by(run["published_at"].date()):
        return Note("digest.gap.not_computed")
    return None


def _collected(workspace: Workspace, product: StoredProduct) -> tuple[date | None, date | None]:
    """The day of its first post, and the last on which posts were collected for it."""
    hit, post = fact_search_hits.c, fact_posts.c
    span = sa.select(
        sa.func.min(post.posted_at).label("first"),
        sa.func.max(sa.func.coalesce(hit.observed_at, post.posted_at)).label("last"),
    ).join_from(fact_search_hits, fact_posts, same_post(fact_search_hits, fact_posts))
    [seen] = workspace.warehouse.rows(span.where(hit.product_key == product["product_key"]))
    return seen["first"] and seen["first"].date(), seen["last"] and seen["last"].date()


def _wave_news(wave: Wave, known: list[Wave]) -> News:
    was_known = any(other.brand == wave.brand and other.end >= wave.start for other in known)
    text = Note(
        "digest.wave.earlier" if was_known else "digest.wave.new",
        brand=wave.brand,
        count=wave.blogger_count,
        start=wave.start.isoformat(),
        end=wave.end.isoformat(),
        disclosure=wave.note,
    )
    details = [
        Detail(
            Note("digest.post", day=str(post.day), title=post.title or post.url), post.blog_id, post.log_no
        )
        for post in wave.posts
    ]
    return News("wave", text, details, brand=wave.brand, period=(wave.start, wave.end))
