"""Defining a campaign, and its workbook."""

from collections.abc import Mapping
from typing import Annotated

from fastapi import APIRouter, Depends, Request
from starlette.responses import Response

from crawlers.money import Money, typed_money
from ipsomun.campaigns.briefs import (
    COSTS,
    create_campaign,
    edit_campaign,
    get_campaign,
    list_campaigns,
    remove_campaign,
)
from ipsomun.campaigns.workbooks import campaign_workbook
from ipsomun.errors import EXPLAINED_ERRORS
from ipsomun.messages.wording import Message
from ipsomun.products.watch_list import list_products
from ipsomun.web.forms import Posted, Text
from ipsomun.web.listing import page_of
from ipsomun.web.pages.campaigns.frame import changed, show_campaign, shown_in
from ipsomun.web.previews import PostedForm
from ipsomun.web.rendering import CurrentPage, Page, download
from scoring.campaigns.brief import Brief
from scoring.text.normalise import storable

router = APIRouter()
TICKED_FIELDS = [name for name, field in Brief.model_fields.items() if field.annotation is bool]
SET_ELSEWHERE = {"guide", "rules", "cool_off_days", "default_tax"}


async def _typed_brief(request: Request) -> dict[str, str]:
    """As typed, since the step reads "200만원" and "2027.1.30". A box without a tick is not sent at all."""
    form = await request.form()
    typed = {name: storable(str(form[name])) for name in Brief.model_fields if name in form}
    return typed | {name: _as_typed(name in form) for name in TICKED_FIELDS}


def _as_typed(value: object) -> str:
    match value:
        case None:
            return ""
        case bool():
            return "true" if value else "false"
        case int():
            return f"{value:,}"
        case list():
            return ", ".join(value)
    return str(value)


def _boxes(values: Mapping[str, object]) -> dict[str, str]:
    return {name: _as_typed(value) for name, value in values.items() if name not in SET_ELSEWHERE}


TypedBrief = Annotated[dict[str, str], Depends(_typed_brief)]


@router.get("/campaigns")
def campaigns(current: CurrentPage, page: int = 1) -> Response:
    return show_campaign(current, "list", None, campaigns=page_of(list_campaigns(current.workspace), page))


@router.get("/campaigns/new")
def new(current: CurrentPage) -> Response:
    defaults = {name: field.default for name, field in Brief.model_fields.items() if not field.is_required()}
    return _brief_form(
        current, None, _boxes(defaults | {"product": current.memory.selection.get("product", "")}), {}
    )


@router.post("/campaigns/create")
def create(current: CurrentPage, typed: TypedBrief, name: Posted = "") -> Response:
    try:
        created = create_campaign(current.workspace, name, **typed)
    except EXPLAINED_ERRORS as error:
        return _brief_form(current, None, typed | {"name": name}, {}, error.note)
    return current.go("/campaign/applicants", name=created.campaign.name, done="saved")


@router.get("/campaign")
def brief(current: CurrentPage, name: Text) -> Response:
    stored = get_campaign(current.workspace, name).brief
    default_fee = typed_money(Money(stored.default_fee, stored.default_tax))
    shown = _boxes(stored.model_dump() | {"default_fee": default_fee})
    return _brief_form(current, name, shown, shown)


@router.post("/campaign/edit")
def edit(current: CurrentPage, typed: TypedBrief, name: Posted, form: PostedForm) -> Response:
    shown = shown_in(form)
    changes = changed(typed, shown)
    try:
        edited = edit_campaign(current.workspace, name, **changes)
    except EXPLAINED_ERRORS as error:
        return _brief_form(current, name, typed, shown, error.note)
    keeps_costs = edited.frozen_at and any(cost in changes for cost in COSTS)
    return current.go("/campaign", name=name, done="costs_kept" if keeps_costs else "saved")


@router.post("/campaign/remove")
def remove(current: CurrentPage, name: Posted) -> Response:
    remove_campaign(current.workspace, name)
    return current.go("/campaigns", done="removed")


@router.get("/campaign/workbook.xlsx")
def workbook(current: CurrentPage, name: Text) -> Response:
    return download(campaign_workbook(current.workspace, name, current.wording), f"{name}.xlsx")


def _brief_form(
    current: Page,
    name: str | None,
    typed: dict[str, str],
    shown: dict[str, str],
    problem: Message | None = None,
) -> Response:
    """After a refusal, the form comes back with all that was typed."""
    return show_campaign(
        current,
        "brief",
        name,
        400 if problem else 200,
        typed=typed,
        first_shown=shown,
        products=[product["name"] for product in list_products(current.workspace)],
        problem=current.wording(problem),
    )
