"""Inviting bloggers who have not applied. The marketer sends each offer herself."""

from collections.abc import Sequence
from contextlib import suppress

import sqlalchemy as sa

from crawlers.money import parse_fee
from crawlers.naver_blog.addresses import parse_address
from ipsomun.campaigns.choosing.unanswered import read_unanswered
from ipsomun.campaigns.letters import Letters
from ipsomun.campaigns.rows import OfferLine
from ipsomun.campaigns.store import Campaign, find_campaign
from ipsomun.errors import UserError
from ipsomun.ranking.named_blogger import known_blogger
from ipsomun.warehouse.bulk import rows_by_key
from ipsomun.warehouse.campaigns.log import record_events
from ipsomun.warehouse.forgotten import read_forgotten
from ipsomun.warehouse.products import find_product
from ipsomun.warehouse.tables.blog import fact_bloggers, fact_posts
from ipsomun.workspace import Workspace
from scoring.campaigns.events import Event, Offered
from scoring.campaigns.standing import Standing
from scoring.text.phrases import find_phrases

MOST_INVITED = 500


def invite_bloggers(
    workspace: Workspace, name: str, bloggers: Sequence[str], fee: str = ""
) -> list[OfferLine]:
    """Make them applicants whom no sheet takes out, and return an offer for each who is not on the list yet.

    `fee` is as typed. Without one, an earlier offer stands.
    """
    if not bloggers:
        raise UserError("campaigns.applicants.none_picked")
    if len(bloggers) > MOST_INVITED:
        raise UserError("campaigns.invite.too_many", most=MOST_INVITED)
    money = parse_fee(fee)
    offer = Offered(*money) if money else Offered()
    with workspace.warehouse.write() as connection:
        campaign = find_campaign(connection, name)
        blog_ids = dict.fromkeys(_blog_id(connection, blogger) for blogger in bloggers)
        standings, events = campaign.standings(connection), list[tuple[str, Event]]()
        for blog_id in blog_ids:
            standing = standings.get(blog_id) or Standing(blog_id)
            if standing.role != "hired" and (not standing.offer or (money and standing.offer != offer)):
                events.append((blog_id, offer))
        record_events(connection, campaign.code, events)
        standings = campaign.standings(connection)
        return _offers(connection, campaign, [standings[blog_id] for blog_id in blog_ids])


def offer_rows(workspace: Workspace, name: str) -> list[OfferLine]:
    """For those who were invited and are not hired, or have yet to answer. The latest first."""
    with workspace.warehouse.read() as connection:
        campaign = find_campaign(connection, name)
        return _offers(connection, campaign, list(campaign.standings(connection).values())[::-1])


def _blog_id(connection: sa.Connection, blogger: str) -> str:
    """A whole address may be of a blog that was never read. An unknown bare id is more likely a slip."""
    if "blog.naver.com" in blogger.lower():
        blog_id = parse_address(blogger).blog_id
        if blog_id not in read_forgotten(connection):
            return blog_id
    return known_blogger(connection, blogger)


def _offers(connection: sa.Connection, campaign: Campaign, standings: list[Standing]) -> list[OfferLine]:
    unanswered = read_unanswered(connection, campaign)
    invited = [
        (each, each.agreed or each.offer)
        for each in standings
        if each.offer and (not each.was_hired or each.blog_id in unanswered)
    ]
    blogs = rows_by_key(connection, fact_bloggers, [(each.blog_id,) for each, _ in invited])
    titles = _noticed_titles(connection, campaign, [each.blog_id for each, _ in invited])
    lines = []
    for standing, said in invited:
        assert said
        blog_id, nickname = standing.blog_id, blogs.get((standing.blog_id,), {}).get("nickname")
        fee, tax = said.fee, said.tax
        if fee is None:
            fee, tax = campaign.brief.default_fee or None, campaign.brief.default_tax
        letter = Letters(campaign.brief, nickname or blog_id, None, bool(fee))
        offer = letter.offer(fee, tax, titles.get(blog_id))
        lines.append(OfferLine(blog_id=blog_id, nickname=nickname, fee=fee, offer=offer))
    return lines


def _noticed_titles(connection: sa.Connection, campaign: Campaign, blog_ids: list[str]) -> dict[str, str]:
    """Of each one's latest public post whose title names the product."""
    names, post = [campaign.brief.product, *campaign.brief.keywords], fact_posts.c
    with suppress(UserError):
        names += find_product(connection, campaign.brief.product)["aliases"]
    query = sa.select(post.blog_id, post.title).where(
        post.blog_id.in_(blog_ids), post.title.is_not(None), sa.func.coalesce(post.state, "live") == "live"
    )
    titles: dict[str, str] = {}
    for blog_id, title in connection.execute(query.order_by(post.posted_at.desc().nulls_last(), post.log_no)):
        if blog_id not in titles and find_phrases(names, title):
            titles[blog_id] = title
    return titles
