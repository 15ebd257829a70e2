"""A blogger's past campaigns, and the team's notes on them."""

from typing import Annotated, Literal

from fastapi import APIRouter, Form
from starlette.responses import Response

from ipsomun.campaigns.memory.team_notes import add_note, remove_note
from ipsomun.web.forms import Posted
from ipsomun.web.rendering import CurrentPage, Page

router = APIRouter(prefix="/blogger/notes")


@router.post("/add")
def add(
    current: CurrentPage,
    id: Posted,
    text: Posted = "",
    advice: Annotated[Literal["", "rehire", "no"], Form()] = "",
    name: Posted = "",
    product: Posted = "",
) -> Response:
    blog_id = add_note(current.workspace, id, text, advice or None, current.user)
    return _back(current, blog_id, name, product)


@router.post("/remove")
def remove(
    current: CurrentPage, id: Posted, note: Posted, name: Posted = "", product: Posted = ""
) -> Response:
    remove_note(current.workspace, id, note)
    return _back(current, id, name, product)


def _back(current: Page, blog_id: str, name: str, product: str) -> Response:
    """`name` is the campaign on whose page it was written."""
    if name:
        return current.go("/campaign/member", "past", name=name, id=blog_id, done="saved")
    return current.go("/blogger", "past", id=blog_id, product=product, done="saved")
