"""Finding a campaign and its people in the warehouse."""

from dataclasses import dataclass
from datetime import datetime
from typing import Any

import sqlalchemy as sa

from crawlers.naver_blog.addresses import parse_address
from ipsomun.errors import UserError
from ipsomun.messages.suggestions import did_you_mean
from ipsomun.warehouse.database import read_rows
from ipsomun.warehouse.tables.campaigns import campaign_applicants, campaigns
from scoring.campaigns.brief import Brief
from scoring.text.normalise import squeezed

Row = dict[str, Any]


@dataclass(frozen=True)
class Campaign:
    code: str
    name: str
    brief: Brief
    created_at: datetime
    frozen_at: datetime | None
    versions: dict[str, str] | None

    def rows(self, connection: sa.Connection, table: sa.Table, *conditions: Any) -> list[Row]:
        query = sa.select(table).where(table.c.code == self.code, *conditions).order_by(*table.primary_key)
        return read_rows(connection, query)

    def person(self, connection: sa.Connection, table: sa.Table, address: str) -> Row:
        blog_id = parse_address(address).blog_id
        if found := self.rows(connection, table, table.c.blog_id == blog_id):
            return found[0]
        near = did_you_mean(blog_id, [row["blog_id"] for row in self.rows(connection, table)])
        among, command = (
            ("applicants", "applicants") if table is campaign_applicants else ("frozen list", "links")
        )
        raise UserError(
            f"{blog_id} is not in the {among} of {self.name}.{near} See `ipsomun campaign {command}`."
        )

    def update(self, connection: sa.Connection, table: sa.Table, blog_id: str, **values: Any) -> None:
        connection.execute(table.update().filter_by(code=self.code, blog_id=blog_id).values(values))

    def require_frozen(self) -> None:
        if not self.frozen_at:
            raise UserError(
                f"The list of {self.name} is not frozen yet. Approve it with `ipsomun campaign freeze`."
            )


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
    raise UserError(f"There is no campaign named {name}.{near} `ipsomun campaign list` shows the known ones.")
