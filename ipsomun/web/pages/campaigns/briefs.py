"""Defining a campaign, and its workbook."""

from typing import Annotated, Any

from fastapi import APIRouter, Depends, Request
from starlette.responses import Response

from ipsomun.campaigns.briefs import (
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
from ipsomun.web.pages.campaigns.frame import show_campaign
from ipsomun.web.rendering import CurrentPage, Page, download
from scoring.campaigns.brief import Brief
from scoring.text.normalise import storable

router = APIRouter()
TICKED_FIELDS = [name for name, field in Brief.model_fields.items() if field.annotation is bool]


async def _typed_brief(request: Request) -> dict[str, Any]:
    """As typed, since the step reads "200만원" and "2027.1.30". A box without a tick is not sent at all."""
    form = await request.form()
    typed = {name: storable(str(form[name])) for name in Brief.model_fields if name in form}
    return typed | {name: name in form for name in TICKED_FIELDS}


TypedBrief = Annotated[dict[str, Any], Depends(_typed_brief)]


@router.get("/campaigns")
def campaigns(current: CurrentPage, page: int = 1) -> Response:
    return show_campaign(current, "list", None, campaigns=page_of(list_campaigns(current.workspace), page))


@router.get("/campaigns/new")
def new(current: CurrentPage) -> Response:
    defaults = {name: field.default for name, field in Brief.model_fields.items() if not field.is_required()}
    return _brief_form(current, None, defaults | {"product": current.memory.selection.get("product", "")})


@router.post("/campaigns/create")
def create(current: CurrentPage, typed: TypedBrief, name: Posted = "") -> Response:
    try:
        created = create_campaign(current.workspace, name, **typed)
    except EXPLAINED_ERRORS as error:
        return _brief_form(current, None, typed | {"name": name}, error.note)
    return current.go("/campaign/applicants", name=created.campaign.name, done="saved")


@router.get("/campaign")
def brief(current: CurrentPage, name: Text) -> Response:
    return _brief_form(current, name, get_campaign(current.workspace, name).brief.model_dump())


@router.post("/campaign/edit")
def edit(current: CurrentPage, typed: TypedBrief, name: Posted) -> Response:
    try:
        edit_campaign(current.workspace, name, **typed)
    except EXPLAINED_ERRORS as error:
        return _brief_form(current, name, typed, error.note)
    return current.go("/campaign", name=name, done="saved")


@router.post("/campaign/remove")
def remove(current: CurrentPage, name: Posted) -> Response:
    remove_campaign(current.workspace, name)
    return current.go("/campaigns", done="removed")


@router.get("/campaign/workbook.xlsx")
def workbook(current: CurrentPage, name: Text) -> Response:
    return download(campaign_workbook(current.workspace, name, current.wording), f"{name}.xlsx")


def _brief_form(
    current: Page, name: str | None, typed: dict[str, Any], problem: Message | None = None
) -> Response:
    """After a refusal, the form comes back with all that was typed."""
    return show_campaign(
        current,
        "brief",
        name,
        400 if problem else 200,
        typed=typed,
        products=[product["name"] for product in list_products(current.workspace)],
        problem=current.wording(problem),
    )
