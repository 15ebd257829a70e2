"""Inviting the bloggers who were ticked in a ranking or a search."""

from typing import Annotated

from fastapi import APIRouter, Form, Query
from starlette.responses import Response

from ipsomun.campaigns.briefs import list_campaigns
from ipsomun.campaigns.choosing.invitations import invite_bloggers, offer_rows
from ipsomun.campaigns.memory.past import pasts_of
from ipsomun.web.forms import Posted, Text
from ipsomun.web.listing import page_of
from ipsomun.web.pages.campaigns.frame import show_campaign
from ipsomun.web.refusal import Refusal
from ipsomun.web.rendering import CurrentPage

router = APIRouter(prefix="/campaign")
OFFERS_A_PAGE = 20


@router.get("/pick")
def ask(current: CurrentPage, id: Annotated[list[Text], Query(default_factory=list)]) -> Response:
    if not id:
        raise Refusal(400, "campaigns.applicants.none_picked")
    names = [campaign.name for campaign in list_campaigns(current.workspace)]
    return current.show(
        "campaigns/pick",
        blog_ids=list(dict.fromkeys(id)),
        campaigns=names,
        pasts=pasts_of(current.workspace, id),
    )


@router.post("/invite")
def invite(
    current: CurrentPage,
    name: Posted,
    id: Annotated[list[Text], Form(default_factory=list)],
    fee: Posted = "",
) -> Response:
    """Vetting crawls, so it waits for its own button."""
    invite_bloggers(current.workspace, name, id, fee)
    return current.go("/campaign/offers", name=name, done="picked")


@router.get("/offers")
def offers(current: CurrentPage, name: Text, id: Text = "", page: int = 1) -> Response:
    rows = [row for row in offer_rows(current.workspace, name) if id in ("", row["blog_id"])]
    return show_campaign(current, "offers", name, offers=page_of(rows, page, OFFERS_A_PAGE))
