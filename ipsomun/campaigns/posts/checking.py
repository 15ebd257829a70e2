"""Finding the posts that campaigns are owed, and checking them for as long as they must stay up."""

import logging
from collections import Counter
from dataclasses import dataclass, field
from datetime import date, datetime, timedelta
from typing import NamedTuple

import sqlalchemy as sa

from crawlers.naver_blog import site
from crawlers.records.crawl import Outcome
from ipsomun.analysis.new_texts import analyse
from ipsomun.campaigns.posts.claims import claim_post, is_sought, sought_post
from ipsomun.campaigns.posts.reading import member_findings, read_posts
from ipsomun.campaigns.posts.snapshots import record_check
from ipsomun.campaigns.store import Campaign, all_campaigns, find_campaign
from ipsomun.collecting.crawl_blogs import crawl_bloggers, crawl_posts
from ipsomun.market.positions.alerts import notify_falls
from ipsomun.market.positions.phrases import unread_keywords
from ipsomun.warehouse import schema
from ipsomun.warehouse.tables.blog import fact_posts
from ipsomun.workspace import Workspace
from scoring.campaigns.events import Posted
from scoring.campaigns.mission import Post, state_of
from scoring.campaigns.standing import Standing
from scoring.notes import Note

log = logging.getLogger(__name__)

NEWEST_POSTS = 30
SEARCHED_PAST_DEADLINE = timedelta(days=60)
_CLOSED = (Outcome.GONE, Outcome.HIDDEN)


class _Stored(NamedTuple):
    log_no: str
    state: str | None
    posted_at: datetime | None
    page_read_at: datetime | None
    text_key: int | None


@dataclass
class _Crawl:
    """What this check could read. Without a crawl, what is stored is taken as it stands."""

    began_at: datetime | None = None
    lists: dict[str, Outcome] = field(default_factory=dict)
    unread_posts: set[str] = field(default_factory=set)

    def has_read(self, post: _Stored) -> bool:
        return not self.began_at or (post.page_read_at is not None and post.page_read_at >= self.began_at)


def check_campaigns(
    workspace: Workspace, name: str | None = None, *, crawl: bool = True, now: datetime | None = None
) -> dict[str, int]:
    """Check one campaign, or every post still owed, and count them by state. `now` replaces the clock."""
    moment = (now or schema.now()).replace(microsecond=0)
    with workspace.warehouse.read() as connection:
        chosen = [find_campaign(connection, name)] if name else all_campaigns(connection)[::-1]
        if name:
            chosen[0].require_frozen()
        owed = [
            (campaign, member)
            for campaign in chosen
            for member in campaign.members(connection, "hired")
            if name or _is_owed(connection, campaign, member, moment.date())
        ]
    if not owed:
        log.info(Note("campaigns.posts.none_owed"))
        return {}
    read = _crawl(workspace, owed, moment, now) if crawl else _Crawl()
    analyse(workspace, ["detect_ads"])
    states: Counter[str] = Counter()
    for campaign, earlier in owed:
        with workspace.warehouse.write() as connection:
            # A person may have dropped them, or named their post, during the crawl.
            member = campaign.standing(connection, earlier.blog_id)
            if member.role == "hired":
                member = _with_post(connection, campaign, member, moment)
                state, findings, post = _judge(connection, campaign, member, read, moment.date())
                record_check(connection, campaign, member, state, findings, post, moment)
                states[state] += 1
    if crawl:
        notify_falls(workspace, moment.date())
    return dict(states)


def _is_owed(connection: sa.Connection, campaign: Campaign, member: Standing, today: date) -> bool:
    brief, stored = campaign.brief, _stored(connection, member.blog_id, member.log_no)
    if stored and stored.posted_at:
        return not member.state or today <= stored.posted_at.date() + timedelta(days=brief.retention_days)
    return (
        today
        <= (brief.deadline or brief.starts_on + timedelta(days=brief.retention_days)) + SEARCHED_PAST_DEADLINE
    )


def _crawl(
    workspace: Workspace, owed: list[tuple[Campaign, Standing]], moment: datetime, now: datetime | None
) -> _Crawl:
    sought = sorted({member.blog_id for _, member in owed if is_sought(member)})
    reports = crawl_bloggers(workspace, sought, max_posts=NEWEST_POSTS, now=now)
    read = _Crawl(moment, dict.fromkeys(sought, Outcome.FAILED))
    read.lists |= {each.target: each.outcome for each in reports if each.source == site.POST_LISTS}
    read.unread_posts = {
        each.target
        for each in reports
        if each.source == site.POSTS and each.outcome not in (Outcome.FINISHED, *_CLOSED)
    }
    with workspace.warehouse.read() as connection:
        posts = {(member.blog_id, member.log_no) for _, member in owed if member.log_no}
        for campaign, member in owed:
            if found := sought_post(connection, campaign, member):
                posts.add((member.blog_id, found.log_no))
        keywords = unread_keywords(connection, (campaign for campaign, _ in owed), moment.date())
    crawl_posts(workspace, sorted(posts), keywords=keywords, now=now)
    return read


def _with_post(connection: sa.Connection, campaign: Campaign, member: Standing, moment: datetime) -> Standing:
    if not (found := sought_post(connection, campaign, member)):
        return member
    posted = Posted(found.log_no, "link" if campaign.tag(member.blog_id) in found.tags else "words")
    stored = _stored(connection, member.blog_id, found.log_no)
    claim_post(connection, campaign, member, posted, (stored and stored.posted_at) or moment)
    return campaign.standing(connection, member.blog_id)


def _judge(
    connection: sa.Connection, campaign: Campaign, member: Standing, read: _Crawl, today: date
) -> tuple[str, list[Note], Post | None]:
    blog_id, brief = member.blog_id, campaign.brief
    stored = _stored(connection, blog_id, member.log_no)
    if not stored or not read.has_read(stored):
        if read.lists.get(blog_id) in _CLOSED:
            return "removed", [Note("blog_closed")], None
        is_unread = (
            read.lists.get(blog_id, Outcome.FINISHED) != Outcome.FINISHED or blog_id in read.unread_posts
        )
        if member.post or is_unread:
            return "could_not_check", [Note("unread")], None
        if brief.deadline and today > brief.deadline:
            return "late", [Note("overdue", deadline=brief.deadline.isoformat())], None
        return "not_yet", [], None
    if stored.state == "gone" and not stored.posted_at and stored.text_key is None:
        # Nobody ever saw it, so its number is more likely mistyped than its post deleted.
        return "not_found", [Note("post_not_found")], None
    if stored.state in ("gone", "private"):
        kept_for = timedelta(days=brief.retention_days)
        is_over = stored.posted_at and today > stored.posted_at.date() + kept_for
        if is_over and member.state not in (None, "removed"):
            return "ended", [], None
        return "removed", [Note(f"post_{stored.state}")], None
    for post in read_posts(connection, blog_id, [stored.log_no]):
        findings = member_findings(campaign, member, post)
        return state_of(findings), findings, post
    return "could_not_check", [Note("unread")], None


def _stored(connection: sa.Connection, blog_id: str, log_no: str | None) -> _Stored | None:
    query = sa.select(*fact_posts.c[_Stored._fields]).filter_by(blog_id=blog_id, log_no=log_no)
    return next(map(_Stored._make, connection.execute(query).all()), None)
