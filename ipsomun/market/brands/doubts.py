"""What a person is asked before a change to brands that is more likely a slip than meant."""

import re

import sqlalchemy as sa

from ipsomun.errors import Doubt, UserError
from ipsomun.market.brands.names import brand_of, known_brands
from ipsomun.messages.suggestions import did_you_mean
from ipsomun.warehouse.tables.campaigns import campaigns
from ipsomun.warehouse.tables.market.brands import own_brands

# Among thousands of brands, almost any name is somewhat like another. This allows about one wrong letter.
SLIP_LIKENESS = 0.8


def doubt_new_name(connection: sa.Connection, name: str, apart_from: str | None = None) -> None:
    if brand_of(connection, name):
        return
    if re.search("[,，/]", name):
        raise Doubt("brands.doubt.several", name=name)
    others = (brand for brand in known_brands(connection) if brand != apart_from)
    if suggestion := did_you_mean(name, others, SLIP_LIKENESS):
        raise Doubt("brands.doubt.new_name", name=name, suggestion=suggestion)


def doubt_giving_ours_away(connection: sa.Connection, brand: str, into: str) -> None:
    if _is_ours(connection, brand) and not _is_ours(connection, into):
        raise Doubt("brands.doubt.ours_merged", name=brand, into=into)


def require_not_ours(connection: sa.Connection, brand: str) -> None:
    if _is_ours(connection, brand):
        raise UserError("brands.error.ours_rejected", name=brand)


def _is_ours(connection: sa.Connection, brand: str) -> bool:
    """For any product, since a change applies to all."""
    briefed = (brief.get("brand") for brief in connection.scalars(sa.select(campaigns.c.brief)).all())
    names = [*connection.scalars(sa.select(own_brands.c.name)), *filter(None, briefed)]
    return any(brand_of(connection, name) == brand for name in names)
