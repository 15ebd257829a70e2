"""Finding a campaign and its people in the warehouse."""

from dataclasses import dataclass
from datetime import datetime
from typing import Any

import sqlalchemy as sa

from crawlers.naver_blog.addresses import parse_address
from ipsomun.campaigns.rows import Member, StoredApplicant
from ipsomun.errors import UserError
from ipsomun.messages.suggestions import did_you_mean
from ipsomun.warehouse.database import read_rows
from ipsomun.warehouse.tables.campaigns import campaign_applicants, campaign_members, campaigns
from scoring.campaigns.brief import Brief
from scoring.text.normalise import squeezed


@dataclass(frozen=True)
class Campaign:
    code: str
    name: str
    brief: Brief
    created_at: datetime
    frozen_at: datetime | None
    versions: dict[str, str] | None

    def rows(
        self, connection: sa.Connection, table: sa.Table, *conditions: Any, **equal: object
    ) -> list[Any]:
        query = sa.select(table).where(*conditions).filter_by(code=self.code, **equal)
        return read_rows(connection, query.order_by(*table.primary_key))

    def applicants(self, connection: sa.Connection, **equal: object) -> list[StoredApplicant]:
        return self.rows(connection, campaign_applicants, **equal)

    def members(self, connection: sa.Connection, **equal: object) -> list[Member]:
        return self.rows(connection, campaign_members, **equal)

    def applicant(self, connection: sa.Connection, address: str) -> StoredApplicant:
        return self._person(connection, campaign_applicants, address, "campaigns.applicants.unknown")

    def member(self, connection: sa.Connection, address: str) -> Member:
        return self._person(connection, campaign_members, address, "campaigns.member.not_listed")

    def _person(self, connection: sa.Connection, table: sa.Table, address: str, refusal: str) -> Any:
        blog_id = parse_address(address).blog_id
        if found := self.rows(connection, table, blog_id=blog_id):
            return found[0]
        near = did_you_mean(blog_id, [row["blog_id"] for row in self.rows(connection, table)])
        raise UserError(refusal, blog_id=blog_id, name=self.name, suggestion=near)

    def update(self, connection: sa.Connection, table: sa.Table, blog_id: str, **values: Any) -> None:
        connection.execute(table.update().filter_by(code=self.code, blog_id=blog_id).values(values))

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
