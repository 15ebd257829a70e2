"""Settling what a check could not."""

import sqlalchemy as sa

from ipsomun.campaigns.posts.reading import member_findings, read_posts
from ipsomun.campaigns.posts.snapshots import record_check
from ipsomun.campaigns.store import Campaign, find_campaign
from ipsomun.errors import UserError
from ipsomun.workspace import Workspace
from scoring.campaigns.events import DisclosureRuled, LinkRuled
from scoring.campaigns.mission import Post, shortened_links, state_of
from scoring.campaigns.standing import Standing
from scoring.text.normalise import content_key


def rule_on_disclosure(workspace: Workspace, name: str, blog_id: str, is_adequate: bool) -> None:
    """It stands until the post's text is edited."""
    with workspace.warehouse.write() as connection:
        campaign = find_campaign(connection, name)
        member, post = _checked(connection, campaign, blog_id)
        _rule(connection, campaign, member, post, DisclosureRuled(is_adequate, content_key(post.text)))


def rule_on_link(workspace: Workspace, name: str, blog_id: str, is_right: bool) -> None:
    """Whether a shortened link leads to the blogger's own. It stands until the post has other such links."""
    with workspace.warehouse.write() as connection:
        campaign = find_campaign(connection, name)
        member, post = _checked(connection, campaign, blog_id)
        if not (links := shortened_links(post)):
            raise UserError("campaigns.member.no_short_link", blog_id=member.blog_id)
        _rule(connection, campaign, member, post, LinkRuled(is_right, links))


def _checked(connection: sa.Connection, campaign: Campaign, blog_id: str) -> tuple[Standing, Post]:
    member = campaign.hired(connection, blog_id)
    posts = read_posts(connection, member.blog_id, [member.log_no or ""])
    if not posts or member.state not in ("live", "needs_fix", "needs_review"):
        raise UserError("campaigns.member.no_post", blog_id=member.blog_id)
    return member, posts[0]


def _rule(
    connection: sa.Connection,
    campaign: Campaign,
    member: Standing,
    post: Post,
    ruling: DisclosureRuled | LinkRuled,
) -> None:
    if ruling in (member.disclosure_ruling, member.link_ruling):
        return
    campaign.record(connection, member.blog_id, ruling)
    member = campaign.standing(connection, member.blog_id)
    findings = member_findings(campaign, member, post)
    record_check(connection, campaign, member, state_of(findings), findings, post, member.checked_at)
