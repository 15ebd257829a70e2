"""Reading what the consumer models published. Light: pages and commands call these."""

from typing import Any

import sqlalchemy as sa

from ipsomun.errors import UserError
from ipsomun.messages.suggestions import did_you_mean
from ipsomun.warehouse.database import read_rows
from ipsomun.warehouse.publishing import recent_runs
from ipsomun.warehouse.tables.consumer_results import (
    RUN_NAME,
    result_audiences,
    result_brand_preferences,
    result_brands,
    result_consumers,
    result_recommendations,
    result_rules,
)
from ipsomun.warehouse.tables.runs import publications
from ipsomun.workspace import Workspace
from scoring.text.normalise import squeezed, storable

Row = dict[str, Any]

NOTHING_PUBLISHED = (
    "There are no consumer results yet. Import reviews or opinions, then run `ipsomun consumers refresh`."
)


def consumers_run(workspace: Workspace) -> Row | None:
    """The published run. Its `summary` has `counts`, `methods`, `trials`, `notes` and `weights`."""
    with workspace.warehouse.read() as connection:
        return next(iter(recent_runs(connection, RUN_NAME)), None)


def brand_rows(workspace: Workspace) -> list[Row]:
    """Every brand, without its cloud, the most written about first."""
    brand = result_brands.c
    query = _select(result_brands, "cloud").order_by(brand.text_count.desc(), brand.brand)
    return workspace.warehouse.rows(query)


def brand_profile(workspace: Workspace, brand: str) -> Row:
    """One brand with its cloud, whatever the letter case and spacing of `brand`."""
    with workspace.warehouse.read() as connection:
        _require_run(connection)
        names = connection.scalars(sa.select(result_brands.c.brand).where(_is_shown(result_brands))).all()
        name = next((name for name in names if squeezed(name) == squeezed(brand)), None)
        if name is None:
            raise UserError(
                f"There is no brand {brand}.{did_you_mean(brand, names)} "
                "`ipsomun consumers list` shows them, and `ipsomun import brands` adds one."
            )
        return read_rows(connection, _select(result_brands).where(result_brands.c.brand == name))[0]


def require_tags(brand: Row) -> list[str]:
    if not brand["tags"]:
        raise UserError(
            f"{brand['brand']} has no tags, and too few reviews to draw any from. "
            "Give it tags or a description with `ipsomun import brands`."
        )
    return brand["tags"]


def audience_rows(
    workspace: Workspace, brand: str, top: int | None = 20, *, only_new: bool = False
) -> list[Row]:
    profile, audience = brand_profile(workspace, brand), result_audiences.c
    require_tags(profile)
    query = _select(result_audiences).where(audience.brand == profile["brand"])
    if only_new:
        query = query.where(~audience.is_customer)
    return workspace.warehouse.rows(query.order_by(audience.rank).limit(top))


def user_rows(workspace: Workspace, search: str = "", top: int | None = 20) -> list[Row]:
    """Users whose name holds `search`, the most active first."""
    user = result_consumers.c
    query = _select(result_consumers).where(user.user.icontains(storable(search).strip(), autoescape=True))
    order = user.product_count.desc(), user.text_count.desc(), user.user
    return workspace.warehouse.rows(query.order_by(*order).limit(top))


def user_profile(workspace: Workspace, user: str) -> Row:
    name, column = storable(user).strip().removeprefix("@"), result_consumers.c.user
    with workspace.warehouse.read() as connection:
        _require_run(connection)
        for is_meant in (column == name, sa.func.lower(column) == name.lower()):
            if found := read_rows(connection, _select(result_consumers).where(is_meant).order_by(column)):
                return found[0]
    if "*" in name:
        raise UserError(f"{user} is a masked name, which many people share. Ask about a full name or id.")
    raise UserError(f"There is no user {user}. `ipsomun consumers users` lists those who are known.")


def preference_rows(workspace: Workspace, user: str, top: int | None = 10) -> list[Row]:
    """The brands that the user wrote about, then the `top` that they are likely to try."""
    row = result_brand_preferences.c
    query = _select(result_brand_preferences).where(row.user == user_profile(workspace, user)["user"])
    if top is not None:
        query = query.where((row.basis == "observed") | (row.rank <= top))
    return workspace.warehouse.rows(query.order_by(row.basis, row.rank))


def recommendation_rows(workspace: Workspace, user: str, top: int | None = 10) -> list[Row]:
    row = result_recommendations.c
    query = _select(result_recommendations).where(row.user == user_profile(workspace, user)["user"])
    return workspace.warehouse.rows(query.order_by(row.rank).limit(top))


def rule_rows(workspace: Workspace, level: str = "product", top: int | None = 20) -> list[Row]:
    query = _select(result_rules).where(result_rules.c.level == level).order_by(result_rules.c.rank)
    return workspace.warehouse.rows(query.limit(top))


def _is_shown(results: sa.Table) -> sa.ColumnElement[bool]:
    run_id = sa.select(publications.c.run_id).where(publications.c.name == RUN_NAME)
    return results.c.run_id == run_id.scalar_subquery()


def _select(results: sa.Table, *left_out: str) -> sa.Select[Any]:
    columns = [column for column in results.c if column.name not in ("run_id", *left_out)]
    return sa.select(*columns).where(_is_shown(results))


def _require_run(connection: sa.Connection) -> None:
    if connection.scalar(sa.select(publications.c.run_id).where(publications.c.name == RUN_NAME)) is None:
        raise UserError(NOTHING_PUBLISHED)
