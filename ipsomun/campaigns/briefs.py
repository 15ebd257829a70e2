"""Creating, changing and listing campaigns."""

import re
import secrets
from collections import Counter
from collections.abc import Callable, Mapping
from contextlib import suppress
from dataclasses import dataclass
from datetime import date
from typing import Any, NamedTuple, get_origin

import sqlalchemy as sa
from pydantic import ValidationError

from crawlers.errors import InputError
from crawlers.money import parse_money
from crawlers.records.outcome import CODE_DIGITS, CODE_PREFIX
from crawlers.values import parse_count, parse_flag, parse_moment
from ipsomun.campaigns.choosing.applicants import stored_applicants
from ipsomun.campaigns.letters import require_adequate_disclosure
from ipsomun.campaigns.store import Campaign, all_campaigns, find_campaign
from ipsomun.errors import UserError
from ipsomun.messages.validation import broken_rule
from ipsomun.messages.wording import Message
from ipsomun.warehouse.bulk import insert_rows
from ipsomun.warehouse.products import all_products, find_product
from ipsomun.warehouse.provenance.product_log import merge_product_rows
from ipsomun.warehouse.schema import now
from ipsomun.warehouse.tables.campaigns import (
    campaign_log,
    campaign_vettings,
    campaigns,
    fact_answers,
    fact_applications,
)
from ipsomun.workspace import Workspace
from scoring.campaigns.brief import Brief
from scoring.campaigns.links import SHORTENERS, host_of
from scoring.notes import Note
from scoring.text.normalise import readable, squeezed

LONGEST_NAME = 100
COSTS = ("product_cost", "shipping_cost", "default_fee")
AMOUNTS = ("budget", *COSTS)


@dataclass(frozen=True)
class Overview(Campaign):
    stage: str
    applicant_count: int
    waiting_count: int
    hired_count: int
    live_count: int


class Created(NamedTuple):
    campaign: Overview
    is_new_product: bool


def create_campaign(workspace: Workspace, name: str, **fields: Any) -> Created:
    """`fields` are those of `Brief`, as values or as typed. An unknown product is added, unwatched."""
    return _create(workspace, name, {"starts_on": now().date()}, fields)


def copy_campaign(workspace: Workspace, name: str, new_name: str) -> Overview:
    """It starts today, and allows as many days to post. People, money and links stay behind."""
    with workspace.warehouse.read() as connection:
        brief, today = find_campaign(connection, name).brief, now().date()
    dates = {"starts_on": today, "deadline": brief.deadline and today + (brief.deadline - brief.starts_on)}
    return _create(workspace, new_name, brief.model_dump() | dates, {}).campaign


def _create(workspace: Workspace, name: str, base: Mapping[str, Any], fields: Mapping[str, Any]) -> Created:
    name = " ".join(readable(name).split())
    if not name or len(name) > LONGEST_NAME:
        raise UserError("campaigns.brief.bad_name", most=LONGEST_NAME)
    with workspace.warehouse.write() as connection:
        known, product_count = all_campaigns(connection), len(all_products(connection))
        if any(squeezed(other.name) == squeezed(name) for other in known):
            raise UserError("campaigns.brief.exists", name=name)
        brief = _brief(connection, base, fields)
        while (code := CODE_PREFIX + secrets.token_hex(4)[:CODE_DIGITS]) in [other.code for other in known]:
            continue
        row = {"code": code, "name": name, "brief": brief.model_dump(mode="json"), "created_at": now()}
        insert_rows(connection, campaigns, [row])
        is_new_product = len(all_products(connection)) > product_count
        return Created(_described(connection, find_campaign(connection, code)), is_new_product)


def edit_campaign(workspace: Workspace, name: str, **fields: Any) -> Overview:
    """None leaves a field as it is, and an empty text gives it its default. A frozen list keeps its costs."""
    with workspace.warehouse.write() as connection:
        campaign = find_campaign(connection, name)
        brief = _brief(connection, campaign.brief.model_dump(), fields)
        _require_room(connection, campaign, brief)
        if brief.product != _product_name(connection, campaign.brief.product):
            if campaign.frozen_at:
                raise UserError("campaigns.brief.product_frozen")
            unvetted = {"state": "waiting", "vetting": None, "vetted_at": None}
            connection.execute(campaign_vettings.update().filter_by(code=campaign.code).values(unvetted))
        connection.execute(
            campaigns.update().filter_by(code=campaign.code).values(brief=brief.model_dump(mode="json"))
        )
        return _described(connection, find_campaign(connection, campaign.code))


def remove_campaign(workspace: Workspace, name: str) -> None:
    """Crawled posts and imported outcomes stay."""
    with workspace.warehouse.write() as connection:
        code = find_campaign(connection, name).code
        for table in (campaign_log, campaign_vettings, fact_answers, fact_applications, campaigns):
            connection.execute(table.delete().filter_by(code=code))


def get_campaign(workspace: Workspace, name: str) -> Overview:
    with workspace.warehouse.read() as connection:
        return _described(connection, find_campaign(connection, name))


def list_campaigns(workspace: Workspace) -> list[Overview]:
    with workspace.warehouse.read() as connection:
        return [_described(connection, campaign) for campaign in all_campaigns(connection)]


def _require_room(connection: sa.Connection, campaign: Campaign, brief: Brief) -> None:
    """The limits cannot be cut below what a frozen list has promised."""
    cost, hired = campaign.cost(connection), len(campaign.members(connection, "hired"))
    if brief.budget < min(cost, campaign.brief.budget):
        raise UserError("campaigns.brief.under_cost", cost=cost)
    if brief.places < min(hired, campaign.brief.places):
        raise UserError("campaigns.brief.under_hired", count=hired)


def _described(connection: sa.Connection, campaign: Campaign) -> Overview:
    states = Counter(row["state"] for row in stored_applicants(connection, campaign, parts=()))
    posts = Counter(member.state for member in campaign.members(connection, "hired"))
    vetted_stage = "vetting" if states["waiting"] else "vetted" if states else "defined"
    return Overview(
        **vars(campaign),
        stage="frozen" if campaign.frozen_at else vetted_stage,
        applicant_count=states.total(),
        waiting_count=states["waiting"],
        hired_count=posts.total(),
        live_count=posts["live"],
    )


def _brief(connection: sa.Connection, before: Mapping[str, Any], fields: Mapping[str, Any]) -> Brief:
    values = dict(before)
    for name, given in fields.items():
        try:
            if given is not None:
                values[name] = _parsed(name, given)
        except InputError as error:
            raise UserError("common.sentences", notes=[_bad_field(name, error.note)]) from None
    if isinstance(typed_fee := fields.get("default_fee"), str):
        fee = parse_money(readable(typed_fee))
        values["default_tax"] = fee and fee.on_terms(before.get("default_tax")).tax
    values["starts_on"] = values["starts_on"] or before["starts_on"]
    try:
        brief = Brief(**{name: value for name, value in values.items() if value is not None})
    except ValidationError as error:
        problems = [_bad_field(str(each["loc"][0]), broken_rule(each)) for each in error.errors()]
        raise UserError("common.sentences", notes=problems) from None
    require_adequate_disclosure(brief, before.get("disclosure"))
    if brief.cool_off_days and not brief.competitors:
        raise UserError("campaigns.rules.cool_off_alone")
    return brief.model_copy(update={"product": _product_name(connection, brief.product)})


def _bad_field(name: str, cause: Message) -> Note:
    return Note("campaigns.brief.bad_field", field=Note(f"campaigns.column.{name}"), cause=cause)


def _product_name(connection: sa.Connection, name: str) -> str:
    """Its name today, after any merge. Naming it here keeps it if the import that made it is undone."""
    with suppress(UserError):
        name = find_product(connection, name)["name"]
    merge_product_rows(connection, [{"name": name}])
    return find_product(connection, name)["name"]


def _parsed(name: str, given: Any) -> Any:
    kind = Brief.model_fields[name].annotation
    if get_origin(kind) is list:
        parts = re.split("[,\n]", given if isinstance(given, str) else ",".join(given))
        return list(dict.fromkeys(filter(None, map(readable, parts))))
    if not isinstance(given, str):
        return given
    parse = _FIELD_PARSERS.get(name) or _TYPE_PARSERS.get(kind, str)
    return parse(text) if (text := readable(given)) else None


def _amount(text: str) -> int | None:
    return money.won if (money := parse_money(text)) else None


def _day(text: str) -> date | None:
    return moment.date() if (moment := parse_moment(text)) else None


def _shop_url(text: str) -> str:
    url = text if "://" in text else f"https://{text}"
    if not re.fullmatch(r"https?://\S+", url, re.IGNORECASE) or "." not in host_of(url):
        raise InputError("campaigns.brief.not_a_page")
    if host_of(url) in SHORTENERS:
        raise InputError("campaigns.brief.shortened")
    return url


_Parser = Callable[[str], object]
_FIELD_PARSERS: dict[str, _Parser] = {**dict.fromkeys(AMOUNTS, _amount), "shop_url": _shop_url}
_TYPE_PARSERS: dict[object, _Parser] = {bool: parse_flag, int: parse_count, date: _day, date | None: _day}
