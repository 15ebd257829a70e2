"""Which post is a campaign's. A post belongs to one campaign at most."""

from contextlib import suppress
from datetime import datetime

import sqlalchemy as sa

from crawlers.naver_blog.addresses import parse_address
from crawlers.records.outcome import tracking_tag
from ipsomun.campaigns.posts.reading import read_posts
from ipsomun.campaigns.store import Campaign, find_campaign
from ipsomun.errors import UserError
from ipsomun.warehouse.campaigns.log import record_events, standings_everywhere
from ipsomun.warehouse.products import find_product
from ipsomun.workspace import Workspace
from scoring.campaigns.events import Posted, PostWithdrawn
from scoring.campaigns.mission import Post, find_post
from scoring.campaigns.standing import Standing


def give_post(workspace: Workspace, name: str, url: str) -> list[str]:
    """Name a hired blogger's post, and return the names of the campaigns that lose it.

    The blog's own address has the post looked for again.
    """
    blog_id, log_no = parse_address(url)
    with workspace.warehouse.write() as connection:
        campaign = find_campaign(connection, name)
        member = campaign.hired(connection, blog_id)
        others = [PostWithdrawn(post.log_no) for post in member.posts if post.log_no != log_no]
        campaign.record(connection, blog_id, *others)
        losers = claim_post(connection, campaign, member, Posted(log_no, "person")) if log_no else []
        return [find_campaign(connection, code).name for code in losers]


def is_sought(member: Standing) -> bool:
    """A post that falls short may be a teaser, or may have been put up again under a new number."""
    return not member.post or (member.post.found_by != "person" and member.state != "live")


def sought_post(connection: sa.Connection, campaign: Campaign, member: Standing) -> Post | None:
    """Words can only give a campaign its first post. The blogger's own link can also replace a guess."""
    if not is_sought(member):
        return None
    brief, tag = campaign.brief, campaign.tag(member.blog_id)
    claims = {
        post.log_no: (code, post)
        for code, other in standings_everywhere(connection, member.blog_id).items()
        for post in other.posts
        if code != campaign.code
    }
    posts = [
        post
        for post in read_posts(connection, member.blog_id)
        if (
            _may_yield(claims.get(post.log_no), post, member.blog_id)
            if tag in post.tags
            else post.log_no not in claims and not member.post
        )
    ]
    names = [brief.product, *brief.keywords]
    with suppress(UserError):
        names += find_product(connection, brief.product)["aliases"]
    return find_post(posts, tag, names, brief)


def _may_yield(claim: tuple[str, Posted] | None, post: Post, blog_id: str) -> bool:
    """Another campaign's guess gives way, unless the post has that campaign's link too."""
    return not claim or (claim[1].found_by == "words" and tracking_tag(claim[0], blog_id) not in post.tags)


def claim_post(
    connection: sa.Connection,
    campaign: Campaign,
    member: Standing,
    posted: Posted,
    at: datetime | None = None,
) -> list[str]:
    """The codes of the campaigns that had it until now."""
    blog_id = member.blog_id
    losers = [
        code
        for code, other in standings_everywhere(connection, blog_id).items()
        if code != campaign.code and any(post.log_no == posted.log_no for post in other.posts)
    ]
    for code in losers:
        record_events(connection, code, [(blog_id, PostWithdrawn(posted.log_no))])
    if posted != member.post:
        campaign.record(connection, blog_id, posted, at=at)
    return losers
