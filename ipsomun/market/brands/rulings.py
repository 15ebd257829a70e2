"""A person's word on brands: merging, renaming or rejecting a name, and naming a post's brand."""

from datetime import datetime
from typing import NamedTuple

import sqlalchemy as sa

from ipsomun.errors import UserError
from ipsomun.market.brands.doubts import doubt_giving_ours_away, doubt_new_name, require_not_ours
from ipsomun.market.brands.names import brand_of, find_brand, spellings_of, typed_name
from ipsomun.market.brands.upkeep import settle_brands
from ipsomun.warehouse.bulk import insert_rows
from ipsomun.warehouse.schema import now
from ipsomun.warehouse.tables.blog import fact_posts
from ipsomun.warehouse.tables.market.brands import brand_rulings, post_brand_corrections
from ipsomun.workspace import Workspace
from scoring.subjects.brands.names import name_key

_ruling = brand_rulings.c


class BrandRuling(NamedTuple):
    name: str
    brand: str | None
    """None where the name is no brand."""
    corrected_by: str | None
    corrected_at: datetime


def rule_on_brand(
    workspace: Workspace, name: str, into: str | None, by: str | None = None, *, is_sure: bool = False
) -> str | None:
    """Merge into a known brand, rename to a new name, or with None reject. Returns what it now is.

    A brand's own name takes all its spellings along. A lesser spelling goes alone, and so is split off.
    """
    name, into = typed_name(name), None if into is None else typed_name(into)
    with workspace.warehouse.write() as connection:
        brand, keys = find_brand(connection, name), {name_key(name)}
        if keys == {name_key(brand)}:
            name, ruled = brand, set(connection.scalars(sa.select(_ruling.name_key)))
            keys |= set(map(name_key, spellings_of(connection, brand))) - ruled
            if into == brand:
                raise UserError("brands.error.same_name", name=brand)
            if into is None:
                require_not_ours(connection, brand)
        if into and (other := brand_of(connection, into)) not in (None, brand):
            into = other
            if name == brand and not is_sure:
                doubt_giving_ours_away(connection, brand, other)
        elif into and not is_sure:
            doubt_new_name(connection, into, apart_from=brand)
        number = (connection.scalar(sa.select(sa.func.max(_ruling.number))) or 0) + 1
        row = {"name": name, "brand": into, "number": number, "corrected_by": by, "corrected_at": now()}
        insert_rows(connection, brand_rulings, [row | {"name_key": key} for key in sorted(keys)], "replace")
        settle_brands(connection)
        return into and (brand_of(connection, into) or into)


def take_back_ruling(workspace: Workspace, name: str) -> None:
    with workspace.warehouse.write() as connection:
        number = connection.scalar(sa.select(_ruling.number).where(_ruling.name_key == name_key(name)))
        if number is None:
            raise UserError("brands.error.no_ruling", name=name)
        connection.execute(brand_rulings.delete().where(_ruling.number == number))
        settle_brands(connection)


def all_rulings(workspace: Workspace) -> list[BrandRuling]:
    """The latest first."""
    query = (
        sa.select(_ruling.number, *_ruling[BrandRuling._fields]).distinct().order_by(_ruling.number.desc())
    )
    with workspace.warehouse.read() as connection:
        return [BrandRuling(*row[1:]) for row in connection.execute(query)]


def correct_post_brand(
    workspace: Workspace,
    blog_id: str,
    log_no: str,
    brand: str | None,
    by: str | None = None,
    *,
    is_sure: bool = False,
) -> None:
    """None says that the post is about no brand."""
    post = {"blog_id": blog_id, "log_no": log_no}
    with workspace.warehouse.write() as connection:
        if not connection.scalar(sa.select(fact_posts.c.log_no).filter_by(**post)):
            raise UserError("brands.error.no_post", **post)
        if brand is not None:
            brand = brand_of(connection, brand) or typed_name(brand)
            require_not_rejected(connection, brand)
            if not is_sure:
                doubt_new_name(connection, brand)
        row = post | {"brand": brand, "corrected_by": by, "corrected_at": now()}
        insert_rows(connection, post_brand_corrections, [row], "replace")
        settle_brands(connection)


def take_back_post_brand(workspace: Workspace, blog_id: str, log_no: str) -> None:
    with workspace.warehouse.write() as connection:
        if not connection.execute(
            post_brand_corrections.delete().filter_by(blog_id=blog_id, log_no=log_no)
        ).rowcount:
            raise UserError("brands.error.no_ruling", name=f"{blog_id}/{log_no}")
        settle_brands(connection)


def require_not_rejected(connection: sa.Connection, name: str) -> None:
    if connection.scalar(sa.select(_ruling.name).filter_by(name_key=name_key(name), brand=None)):
        raise UserError("brands.error.rejected", name=name)
