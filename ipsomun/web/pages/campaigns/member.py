"""One blogger on a campaign's list: their link, their post, what to ask of them, and what has gone out."""

from typing import Annotated

from fastapi import APIRouter, Form
from starlette.responses import Response

from ipsomun.campaigns.books.coupons import set_coupon
from ipsomun.campaigns.books.deliveries import mark_paid, mark_shipped
from ipsomun.campaigns.books.members import drop_out
from ipsomun.campaigns.memory.past import past_of
from ipsomun.campaigns.posts.rulings import rule_on_disclosure, rule_on_link
from ipsomun.campaigns.progress import event_rows, member_rows, snapshots
from ipsomun.web.forms import Posted, Text, Ticked
from ipsomun.web.pages.campaigns.frame import second_click, show_campaign
from ipsomun.web.refusal import Refusal
from ipsomun.web.rendering import CurrentPage, Page

router = APIRouter(prefix="/campaign/member")
Shown = Annotated[int, Form()]


@router.get("")
def member(current: CurrentPage, name: Text, id: Text) -> Response:
    workspace = current.workspace
    members = {row["blog_id"]: row for row in member_rows(workspace, name)}
    if id not in members:
        raise Refusal(404, "campaigns.member.unknown", blog_id=id)
    return show_campaign(
        current,
        "member",
        name,
        member=members[id],
        reserves=[blog_id for blog_id, row in members.items() if row["role"] == "reserve"],
        past=past_of(workspace, id),
        history=snapshots(workspace, name, id),
        events=event_rows(workspace, name, id),
    )


@router.post("/coupon")
def coupon(
    current: CurrentPage, name: Posted, id: Posted, coupon: Posted = "", move: Ticked = False
) -> Response:
    set_coupon(current.workspace, name, id, coupon, move=move)
    return _saved(current, name, id)


@router.post("/disclosure")
def disclosure(current: CurrentPage, name: Posted, id: Posted, is_adequate: Ticked) -> Response:
    rule_on_disclosure(current.workspace, name, id, is_adequate)
    return _saved(current, name, id)


@router.post("/link")
def link(current: CurrentPage, name: Posted, id: Posted, is_right: Ticked) -> Response:
    rule_on_link(current.workspace, name, id, is_right)
    return _saved(current, name, id)


@router.post("/shipped")
def shipped(
    current: CurrentPage, name: Posted, id: Posted, day: Posted = "", undo: Ticked = False
) -> Response:
    mark_shipped(current.workspace, name, [id], day, undo=undo)
    return _saved(current, name, id)


@router.post("/paid")
def paid(
    current: CurrentPage,
    name: Posted,
    id: Posted,
    shown_fee: Shown,
    shown_paid: Shown,
    total: Posted = "",
    day: Posted = "",
) -> Response:
    mark_paid(current.workspace, name, [id], total, day, shown_fees={id: shown_fee}, shown_paid=shown_paid)
    return _saved(current, name, id)


@router.post("/drop")
def drop(current: CurrentPage, name: Posted, id: Posted, replacement: Posted = "") -> Response:
    with second_click("campaigns.member.already_dropped"):
        drop_out(current.workspace, name, id, replacement or None)
    members = member_rows(current.workspace, name)
    places = [row["place"] for row in members if row["blog_id"] == id]
    for row in members:
        if row["role"] == "hired" and row["place"] in places:
            return current.go("/campaign/member", name=name, id=row["blog_id"], done="hired")
    return current.go("/campaign/posts", name=name, done="not_replaced")


def _saved(current: Page, name: str, blog_id: str) -> Response:
    return current.go("/campaign/member", name=name, id=blog_id, done="saved")
