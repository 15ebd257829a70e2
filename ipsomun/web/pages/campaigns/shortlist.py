"""Choosing a campaign's bloggers, and freezing the list."""

from typing import Annotated, Literal

from fastapi import APIRouter, Form
from starlette.responses import Response

from ipsomun.campaigns.books.members import freeze, hire, unfreeze
from ipsomun.campaigns.choosing.applicants import choose, set_fee
from ipsomun.campaigns.choosing.shortlists import EXTRA_WON, shortlist
from ipsomun.web.forms import Count, Posted, Text
from ipsomun.web.listing import page_of
from ipsomun.web.pages.campaigns.frame import show_campaign
from ipsomun.web.rendering import CurrentPage

router = APIRouter(prefix="/campaign/shortlist")
LEFT_OUT_A_PAGE = 30


@router.get("")
def decisions(current: CurrentPage, name: Text, extra: Count = None, page: int = 1) -> Response:
    extra = extra or EXTRA_WON
    drawn = shortlist(current.workspace, name, extra)
    left_out = [row for row in drawn.rows if row["decision"] == "left_out"]
    return show_campaign(
        current,
        "shortlist",
        name,
        drawn=drawn,
        extra=extra,
        left_out=page_of(left_out, page, LEFT_OUT_A_PAGE),
    )


@router.post("/choose")
def pin_or_ban(
    current: CurrentPage, name: Posted, id: Posted, choice: Annotated[Literal["pin", "ban", "undo"], Form()]
) -> Response:
    choose(current.workspace, name, id, None if choice == "undo" else choice)
    return current.go("/campaign/shortlist", name=name, done="redrawn")


@router.post("/fee")
def agree_fee(current: CurrentPage, name: Posted, id: Posted, fee: Posted = "") -> Response:
    set_fee(current.workspace, name, id, fee.strip() or None)
    return current.go("/campaign/shortlist", name=name, done="redrawn")


@router.post("/freeze")
def approve(current: CurrentPage, name: Posted) -> Response:
    freeze(current.workspace, name)
    return current.go("/campaign/posts", name=name, done="frozen")


@router.post("/hire")
def fill_a_place(current: CurrentPage, name: Posted, id: Posted) -> Response:
    return current.go("/campaign/member", name=name, id=hire(current.workspace, name, id), done="hired")


@router.post("/unfreeze")
def reopen(current: CurrentPage, name: Posted) -> Response:
    unfreeze(current.workspace, name)
    return current.go("/campaign/shortlist", name=name, done="redrawn")
