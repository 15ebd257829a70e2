"""A week's negative posts on our brand, and the complaints that rose."""

from datetime import date, timedelta

import sqlalchemy as sa

from crawlers.records.crawl import Outcome
from ipsomun.collecting.crawl_targets import shop_pages
from ipsomun.market.digest.news import Detail, Findings, News, Week
from ipsomun.market.topics.changes import topics_are_behind
from ipsomun.market.topics.evidence import Opinionated
from ipsomun.market.topics.markets import load_market
from ipsomun.market.topics.scopes import Scope
from ipsomun.market.topics.weeks import WEEKS_BEFORE, RisingComplaint, negative_posts, rising_complaints
from ipsomun.warehouse.products import StoredProduct
from ipsomun.warehouse.tables.crawls import crawl_reports
from ipsomun.workspace import Workspace
from scoring.market.topic_tally import Writers
from scoring.notes import Note
from scoring.subjects.topics.opinions import COMMON_TOPICS

QUOTES_A_POST = 2


def read_new_opinions(workspace: Workspace) -> None:
    """For a command or a task. A page cannot wait for this, and says so instead."""
    if topics_are_behind(workspace):
        from ipsomun.market.topics.refresh import refresh_topics

        refresh_topics(workspace)


def opinion_findings(workspace: Workspace, product: StoredProduct, week: Week) -> Findings:
    found = Findings()
    if posts := negative_posts(workspace, product["name"], *week):
        brands = sorted({post.brand for post in posts if post.brand})
        text = Note("digest.negative_posts", count=len(posts), brands=brands)
        found.news.append(News("negative_posts", text, list(map(_negative_post, posts))))
    found.news += map(_complaint, rising_complaints(workspace, product["name"], *week))
    _note_reviews(workspace, product, week, found)
    if topics_are_behind(workspace):
        found.gaps.append(Note("digest.gap.opinions"))
    return found


def _negative_post(post: Opinionated) -> Detail:
    quotes = list(dict.fromkeys(each.quote for each in post.said(polarity="negative")))[:QUOTES_A_POST]
    text = Note(
        "digest.negative_post",
        day=post.written_at and post.written_at.date().isoformat(),
        title=post.title or post.blog_id,
        quotes=[Note("digest.quote", quote=quote) for quote in quotes],
    )
    return Detail(text, post.blog_id, post.log_no)


def _complaint(rising: RisingComplaint) -> News:
    scope, topic = rising.scope, rising.topic
    brand = Note("digest.our_brand", brand=scope.brand) if rising.is_ours else scope.brand
    text = Note(
        "digest.complaints",
        brand=brand or Note("positions.side.unknown"),
        topic=Note(f"topics.topic.{topic}") if topic in COMMON_TOPICS else topic,
        writers=Note(f"topics.writers.{scope.writers}"),
        hits=rising.now.hits,
        total=rising.now.total,
        earlier_hits=rising.before.hits,
        earlier_total=rising.before.total,
        weeks=WEEKS_BEFORE,
    )
    quote = Detail(Note("digest.quote", quote=rising.quote))
    return News("complaints", text, [quote], count=rising.now.hits, topic=topic, scope=scope)


def _note_reviews(workspace: Workspace, product: StoredProduct, week: Week, found: Findings) -> None:
    """Reviews are followed if their pages are crawled, or if files of them came lately."""
    pages = shop_pages(product["shop_urls"]) if product["is_watched"] else []
    report = crawl_reports.c
    crawled = sa.select(sa.func.max(report.ended_at)).where(
        report.target.in_(pages), report.outcome.in_((Outcome.FINISHED.value, Outcome.CAPPED.value))
    )
    days = Scope(Writers.BOUGHT, since=date.min).of(load_market(workspace, product["name"])).days
    if not len(days) or days.min() > week.until.toordinal():
        (found.gaps if pages else found.hints).append(Note("digest.gap.no_reviews"))
        return
    crawled_at = workspace.warehouse.scalar(crawled)
    last = max(date.fromordinal(days.max()), crawled_at.date() if crawled_at else date.min)
    if week.is_covered_by(last):
        found.read.append(Note("digest.source.reviews"))
    else:
        is_followed = pages or last >= week.since - timedelta(weeks=WEEKS_BEFORE)
        (found.gaps if is_followed else found.hints).append(Note("digest.gap.reviews", day=last.isoformat()))
