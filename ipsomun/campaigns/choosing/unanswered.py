"""Who was invited to a campaign and has not answered."""

import sqlalchemy as sa

from ipsomun.campaigns.choosing.sheets import read_asked
from ipsomun.campaigns.store import Campaign
from ipsomun.warehouse.tables.campaigns import campaign_vettings
from scoring.campaigns.stages import is_unanswered


def read_unanswered(connection: sa.Connection, campaign: Campaign, *, with_dropped: bool = False) -> set[str]:
    """A list may hold a place and money for them, but nothing is owed to them yet."""
    standings = campaign.standings(connection).values()
    if not (
        invited := [each for each in standings if each.offer and (with_dropped or each.role != "dropped")]
    ):
        return set()
    query = sa.select(*campaign_vettings.c["blog_id", "choice"]).filter_by(code=campaign.code)
    choices = {row.blog_id: row.choice for row in connection.execute(query)}
    applied = read_asked(connection, campaign.code)
    return {
        each.blog_id
        for each in invited
        if is_unanswered(each, choices.get(each.blog_id), each.blog_id in applied)
    }
