"""Reading what the consumer models published. Light: pages and commands call these."""

from typing import Any, cast

import sqlalchemy as sa

from ipsomun.consumers.rows import (
    AudienceRow,
    BrandProfile,
    BrandRow,
    PreferenceRow,
    RecommendationRow,
    RuleRow,
    UserRow,
)
from ipsomun.errors import UserError
from ipsomun.messages.suggestions import did_you_mean
from ipsomun.messages.wording import Message
from ipsomun.warehouse.database import read_rows
from ipsomun.warehouse.publishing import recent_runs
from ipsomun.warehouse.tables.consumers.results import (
    RUN_NAME,
    result_audiences,
    result_brand_preferences,
    result_brands,
    result_consumers,
    result_recommendations,
    result_rules,
)
from ipsomun.warehouse.tables.runs import Run, publications
from ipsomun.workspace import Workspace
from scoring.notes import Note
from scoring.text.normalise import squeezed, storable


def consumers_run(workspace: Workspace) -> Run | None:
    """The published run. Its `summary` has `counts`, `methods`, `trials`, `notes` and `weights`."""
    with workspace.warehouse.read() as connection:
        return cast(Run | None, next(iter(recent_runs(connection, RUN_NAME)), None))


def require_run(workspace: Workspace) -> Run:
    if (run := consumers_run(workspace)) is None:
        raise UserError("consumers.error.nothing_published")
    return run


def run_notes(run: Run) -> list[Message]:
    return [_as_note(note) for note in run["summary"]["notes"]]


def why_nobody(run: Run | None) -> Message | None:
    """Where no text has a writer who can be told from others, every list of people is empty."""
    counts = run["summary"]["counts"] if run else {}
    is_nameless = counts.get("nameless") and not counts["users"]
    return Note("consumers.no_reviewers", count=counts["nameless"]) if is_nameless else None


def why_no_audience(run: Run | None, brand: BrandRow) -> Message:
    if cause := why_nobody(run):
        return cause
    if not brand["tags"]:
        return Note("consumers.audience.no_tags")
    if brand["text_count"] and not brand["customer_count"]:
        return Note("consumers.audience.no_reviewers", count=brand["text_count"])
    return Note("consumers.audience.only_customers" if brand["audience_count"] else "consumers.audience.none")


def brand_rows(workspace: Workspace, search: str = "") -> list[BrandRow]:
    """The brands whose name or tags hold `search`, without their clouds, the most written about first."""
    brand = result_brands.c
    query = _select(result_brands, "cloud").order_by(brand.text_count.desc(), brand.brand)
    return [
        row
        for row in _rows(workspace, query)
        if any(squeezed(search) in squeezed(word) for word in (row["brand"], *(row["tags"] or ())))
    ]


def brand_profile(workspace: Workspace, brand: str) -> BrandProfile:
    """One brand with its cloud, whatever the letter case and spacing of `brand`."""
    require_run(workspace)
    with workspace.warehouse.read() as connection:
        names = connection.scalars(sa.select(result_brands.c.brand).where(is_shown(result_brands))).all()
        name = next((name for name in names if squeezed(name) == squeezed(brand)), None)
        if name is None:
            raise UserError("consumers.error.no_brand", brand=brand, suggestion=did_you_mean(brand, names))
        [row] = read_rows(connection, _select(result_brands).where(result_brands.c.brand == name))
    return cast(BrandProfile, row)


def require_tags(brand: BrandRow) -> list[str]:
    if not brand["tags"]:
        raise UserError("consumers.error.no_tags", brand=brand["brand"])
    return brand["tags"]


def audience_rows(
    workspace: Workspace, brand: str, top: int | None = 20, *, only_new: bool = False
) -> list[AudienceRow]:
    profile, audience = brand_profile(workspace, brand), result_audiences.c
    if not why_nobody(consumers_run(workspace)):
        require_tags(profile)
    query = _select(result_audiences).where(audience.brand == profile["brand"])
    if only_new:
        query = query.where(~audience.is_customer)
    return _rows(workspace, query.order_by(audience.rank).limit(top))


def user_rows(workspace: Workspace, search: str = "", top: int | None = 20) -> list[UserRow]:
    """Users whose name holds `search`, the most active first."""
    user = result_consumers.c
    query = _select(result_consumers).where(user.user.icontains(storable(search).strip(), autoescape=True))
    order = user.product_count.desc(), user.text_count.desc(), user.user
    return _rows(workspace, query.order_by(*order).limit(top))


def user_profile(workspace: Workspace, user: str) -> UserRow:
    name, column = storable(user).strip().removeprefix("@"), result_consumers.c.user
    require_run(workspace)
    for is_meant in (column == name, sa.func.lower(column) == name.lower()):
        if found := _rows(workspace, _select(result_consumers).where(is_meant).order_by(column)):
            return found[0]
    in_a_shop = column.istartswith(f"{name} (", autoescape=True)
    if namesakes := _rows(workspace, _select(result_consumers).where(in_a_shop).order_by(column)):
        raise UserError("consumers.error.namesakes", user=name, names=[row["user"] for row in namesakes])
    raise UserError("consumers.error.masked" if "*" in name else "consumers.error.no_user", user=user)


def preference_rows(workspace: Workspace, user: str, top: int | None = 10) -> list[PreferenceRow]:
    """The brands that the user wrote about, then the `top` that they are likely to try."""
    row = result_brand_preferences.c
    query = _select(result_brand_preferences).where(row.user == user_profile(workspace, user)["user"])
    if top is not None:
        query = query.where((row.basis == "observed") | (row.rank <= top))
    return _rows(workspace, query.order_by(row.basis, row.rank))


def recommendation_rows(workspace: Workspace, user: str, top: int | None = 10) -> list[RecommendationRow]:
    row = result_recommendations.c
    query = _select(result_recommendations).where(row.user == user_profile(workspace, user)["user"])
    return _rows(workspace, query.order_by(row.rank).limit(top))


def rule_rows(workspace: Workspace, level: str = "product", top: int | None = 20) -> list[RuleRow]:
    query = _select(result_rules, "level").where(result_rules.c.level == level).order_by(result_rules.c.rank)
    return _rows(workspace, query.limit(top))


def is_shown(results: sa.Table) -> sa.ColumnElement[bool]:
    run_id = sa.select(publications.c.run_id).where(publications.c.name == RUN_NAME)
    return results.c.run_id == run_id.scalar_subquery()


def _select(results: sa.Table, *left_out: str) -> sa.Select[Any]:
    columns = [column for column in results.c if column.name not in ("run_id", *left_out)]
    return sa.select(*columns).where(is_shown(results))


def _rows(workspace: Workspace, query: sa.Select[Any]) -> list[Any]:
    rows = workspace.warehouse.rows(query)
    for row in rows:
        if "reason" in row:
            row["reason"] = _as_note(row.pop("reason_note") or row["reason"])
    return rows


def _as_note(stored: Message | str) -> Message:
    """A run published under revision 0003 holds English text, until the next refresh replaces it."""
    return Note("common.text", text=stored) if isinstance(stored, str) else stored
