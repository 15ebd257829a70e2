"""Creating, changing and listing campaigns."""

import re
import secrets
from collections import Counter
from typing import Any

import sqlalchemy as sa
from pydantic import ValidationError

from crawlers.errors import InputError
from crawlers.files.kinds.applicants import parse_fee
from crawlers.records.outcome import CODE_DIGITS, CODE_PREFIX
from crawlers.values import parse_count, parse_flag, parse_moment
from ipsomun.campaigns.members import issue_links
from ipsomun.campaigns.store import Campaign, Row, all_campaigns, find_campaign
from ipsomun.errors import UserError
from ipsomun.warehouse.bulk import insert_rows
from ipsomun.warehouse.products import all_products, find_product, merge_product_rows
from ipsomun.warehouse.schema import now
from ipsomun.warehouse.tables.campaigns import (
    campaign_applicants,
    campaign_checks,
    campaign_members,
    campaign_rows,
    campaigns,
)
from ipsomun.workspace import Workspace
from scoring.campaigns.brief import Brief
from scoring.campaigns.links import SHORTENERS, host_of
from scoring.text.normalise import readable, squeezed

LONGEST_NAME = 100
AMOUNTS = ("budget", "product_cost", "shipping_cost", "default_fee")


def create_campaign(workspace: Workspace, name: str, **fields: Any) -> Row:
    """`fields` are those of `Brief`, as values or as typed. An unknown product is added, unwatched."""
    name = " ".join(readable(name).split())
    if not name or len(name) > LONGEST_NAME:
        raise UserError(f"A campaign needs a name of 1 to {LONGEST_NAME} characters.")
    with workspace.warehouse.write() as connection:
        known, product_count = all_campaigns(connection), len(all_products(connection))
        if any(squeezed(other.name) == squeezed(name) for other in known):
            raise UserError(
                f"The campaign {name} exists. Change it with `ipsomun campaign edit`, or choose another name."
            )
        brief = _brief(connection, {"starts_on": now().date()}, fields)
        while (code := CODE_PREFIX + secrets.token_hex(4)[:CODE_DIGITS]) in [other.code for other in known]:
            continue
        row = {"code": code, "name": name, "brief": brief.model_dump(mode="json"), "created_at": now()}
        insert_rows(connection, campaigns, [row])
        is_new_product = len(all_products(connection)) > product_count
        return _described(connection, find_campaign(connection, code)) | {"is_new_product": is_new_product}


def edit_campaign(workspace: Workspace, name: str, **fields: Any) -> Row:
    """None leaves a field as it is, and an empty text gives it its default. A frozen list keeps its costs."""
    with workspace.warehouse.write() as connection:
        campaign = find_campaign(connection, name)
        brief = _brief(connection, campaign.brief.model_dump(), fields)
        if brief.product != _product_name(connection, campaign.brief.product):
            if campaign.frozen_at:
                raise UserError(
                    "The list was frozen for this product. Unfreeze it, or create another campaign."
                )
            unvetted = {"state": "waiting", "vetting": None, "vetted_at": None}
            connection.execute(campaign_applicants.update().filter_by(code=campaign.code).values(unvetted))
        connection.execute(
            campaigns.update().filter_by(code=campaign.code).values(brief=brief.model_dump(mode="json"))
        )
        edited = find_campaign(connection, campaign.code)
        issue_links(connection, edited)
        return _described(connection, edited)


def remove_campaign(workspace: Workspace, name: str) -> None:
    """Crawled posts and imported outcomes stay."""
    with workspace.warehouse.write() as connection:
        code = find_campaign(connection, name).code
        for table in (campaign_checks, campaign_members, campaign_applicants, campaign_rows, campaigns):
            connection.execute(table.delete().filter_by(code=code))


def get_campaign(workspace: Workspace, name: str) -> Row:
    with workspace.warehouse.read() as connection:
        return _described(connection, find_campaign(connection, name))


def list_campaigns(workspace: Workspace) -> list[Row]:
    with workspace.warehouse.read() as connection:
        return [_described(connection, campaign) for campaign in all_campaigns(connection)]


def _described(connection: sa.Connection, campaign: Campaign) -> Row:
    states = Counter(connection.scalars(sa.select(campaign_applicants.c.state).filter_by(code=campaign.code)))
    posts = Counter(
        connection.scalars(sa.select(campaign_members.c.state).filter_by(code=campaign.code, role="hired"))
    )
    stage = (
        "frozen"
        if campaign.frozen_at
        else "vetting"
        if states["waiting"]
        else "vetted"
        if states
        else "defined"
    )
    return {
        "name": campaign.name,
        "code": campaign.code,
        "stage": stage,
        **campaign.brief.model_dump(),
        "applicant_count": states.total(),
        "waiting_count": states["waiting"],
        "hired_count": posts.total(),
        "live_count": posts["live"],
        "created_at": campaign.created_at,
        "frozen_at": campaign.frozen_at,
        "versions": campaign.versions,
    }


def _brief(connection: sa.Connection, before: Row, fields: Row) -> Brief:
    values = dict(before)
    for name, given in fields.items():
        try:
            if given is not None:
                values[name] = _parsed(name, given)
        except InputError as error:
            raise UserError(f"Bad {name}: {error}") from None
    values["starts_on"] = values["starts_on"] or before["starts_on"]
    try:
        brief = Brief(**{name: value for name, value in values.items() if value is not None})
    except ValidationError as error:
        problems = (
            f"Bad {'.'.join(map(str, each['loc'])) or 'dates'}: {each['msg'].removeprefix('Value error, ')}."
            for each in error.errors()
        )
        raise UserError(" ".join(problems)) from None
    return brief.model_copy(update={"product": _product_name(connection, brief.product)})


def _product_name(connection: sa.Connection, name: str) -> str:
    """Its name today, after any merge."""
    try:
        return find_product(connection, name)["name"]
    except UserError:
        merge_product_rows(connection, [{"name": name}])
        return find_product(connection, name)["name"]


def _parsed(name: str, given: Any) -> Any:
    kind = str(Brief.model_fields[name].annotation)
    if kind.startswith("list"):
        parts = re.split("[,\n]", given if isinstance(given, str) else ",".join(given))
        return list(dict.fromkeys(filter(None, map(readable, parts))))
    if not isinstance(given, str):
        return given
    if not (text := readable(given)):
        return None
    if name in AMOUNTS:
        try:
            return parse_fee(text)
        except InputError:
            return parse_count(text)
    if "date" in kind:
        return (moment := parse_moment(text)) and moment.date()
    if name == "shop_url":
        return _shop_url(text)
    return parse_flag(text) if "bool" in kind else parse_count(text) if "int" in kind else text


def _shop_url(text: str) -> str:
    url = text if "://" in text else f"https://{text}"
    if not re.fullmatch(r"https?://\S+", url, re.IGNORECASE) or "." not in host_of(url):
        raise InputError(
            "Give the address of the product's page, such as https://smartstore.naver.com/SHOP/products/1."
        )
    if host_of(url) in SHORTENERS:
        raise InputError(
            "A shortened link drops the tracking. Open it, and give the address that it leads to."
        )
    return url
