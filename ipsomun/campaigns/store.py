"""Finding a campaign and its people in the warehouse."""

from dataclasses import dataclass
from datetime import datetime
from typing import Any

import sqlalchemy as sa

from crawlers.naver_blog.addresses import parse_address
from crawlers.records.outcome import tracking_tag
from ipsomun.errors import UserError
from ipsomun.messages.suggestions import did_you_mean
from ipsomun.warehouse.bulk import insert_rows
from ipsomun.warehouse.campaigns.log import read_standings, record_events
from ipsomun.warehouse.database import read_rows
from ipsomun.warehouse.tables.campaigns import campaign_vettings, campaigns
from scoring.campaigns.brief import Brief
from scoring.campaigns.events import Event
from scoring.campaigns.links import tracking_link
from scoring.campaigns.standing import ROLES, Role, Standing
from scoring.text.normalise import squeezed


@dataclass(frozen=True)
class Campaign:
    code: str
    name: str
    brief: Brief
    created_at: datetime
    frozen_at: datetime | None
    versions: dict[str, str] | None

    def tag(self, blog_id: str) -> str:
        return tracking_tag(self.code, blog_id)

    def link(self, member: Standing) -> str | None:
        shop_url = self.brief.shop_url if member.was_hired else None
        return shop_url and tracking_link(shop_url, self.code, self.tag(member.blog_id))

    def standings(self, connection: sa.Connection) -> dict[str, Standing]:
        return read_standings(connection, self.code)

    def standing(self, connection: sa.Connection, blog_id: str) -> Standing:
        return read_standings(connection, self.code, blog_id).get(blog_id) or Standing(blog_id)

    def members(self, connection: sa.Connection, *roles: Role) -> list[Standing]:
        """Those on the list or once on it, by role and then by place."""
        listed = [
            (ROLES.index(each.role), each.terms.place, each.blog_id, each)
            for each in self.standings(connection).values()
            if each.role and each.terms and each.role in (roles or ROLES)
        ]
        return [member for *_, member in sorted(listed)]

    def member(self, connection: sa.Connection, address: str) -> Standing:
        member = self.standing(connection, parse_address(address).blog_id)
        if not member.role:
            near = did_you_mean(member.blog_id, [each.blog_id for each in self.members(connection)])
            raise UserError(
                "campaigns.member.not_listed", blog_id=member.blog_id, name=self.name, suggestion=near
            )
        return member

    def hired(self, connection: sa.Connection, address: str) -> Standing:
        self.require_frozen()
        member = self.member(connection, address)
        if member.role != "hired":
            raise UserError("campaigns.member.not_hired", blog_id=member.blog_id, name=self.name)
        return member

    def cost(self, connection: sa.Connection) -> int:
        """Spent and owed."""
        return sum(each.cost for each in self.standings(connection).values())

    def record(
        self, connection: sa.Connection, blog_id: str, *events: Event, at: datetime | None = None
    ) -> None:
        record_events(connection, self.code, [(blog_id, event) for event in events], at)

    def note_on_applicants(self, connection: sa.Connection, values: dict[str, dict[str, Any]]) -> None:
        """Set the same columns of `campaign_vettings` for each blog id."""
        rows = [{"code": self.code, "blog_id": blog_id, **each} for blog_id, each in values.items()]
        insert_rows(connection, campaign_vettings, rows, "replace")

    def require_frozen(self) -> None:
        if not self.frozen_at:
            raise UserError("campaigns.shortlist.not_frozen", name=self.name)


def all_campaigns(connection: sa.Connection) -> list[Campaign]:
    """Newest first."""
    rows = read_rows(
        connection, sa.select(campaigns).order_by(campaigns.c.created_at.desc(), campaigns.c.code)
    )
    return [Campaign(brief=Brief(**row.pop("brief")), **row) for row in rows]


def find_campaign(connection: sa.Connection, name: str) -> Campaign:
    """By its name, whatever the spacing and letter case, or by its code."""
    known = all_campaigns(connection)
    for campaign in known:
        if squeezed(name) in (squeezed(campaign.name), campaign.code):
            return campaign
    near = did_you_mean(name, [campaign.name for campaign in known])
    raise UserError("campaigns.unknown", name=name, suggestion=near)
