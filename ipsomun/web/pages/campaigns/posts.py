"""The hired bloggers: their links, their posts, and what to ask of them."""

from typing import Annotated

from fastapi import APIRouter, Form
from starlette.responses import Response

from ipsomun.campaigns.books.members import drop_out, give_post, rule_on_disclosure, set_coupon
from ipsomun.campaigns.briefs import get_campaign
from ipsomun.campaigns.progress import member_rows, snapshots
from ipsomun.web.forms import Posted, Text
from ipsomun.web.host import CHECKING
from ipsomun.web.listing import page_of
from ipsomun.web.pages.campaigns.frame import latest_run, show_campaign
from ipsomun.web.refusal import Refusal
from ipsomun.web.rendering import CurrentPage

router = APIRouter(prefix="/campaign")


@router.get("/posts")
def posts(current: CurrentPage, name: Text, page: int = 1) -> Response:
    members = member_rows(current.workspace, name)
    hired = [row for row in members if row["role"] == "hired"]
    run = latest_run(current, CHECKING, name)
    return show_campaign(current, "posts", name, members=members, hired=page_of(hired, page), run=run)


@router.get("/member")
def member(current: CurrentPage, name: Text, id: Text) -> Response:
    workspace = current.workspace
    members = {row["blog_id"]: row for row in member_rows(workspace, name)}
    if id not in members:
        raise Refusal(404, "campaigns.member.unknown", blog_id=id)
    reserves = [blog_id for blog_id, row in members.items() if row["role"] == "reserve"]
    history = snapshots(workspace, name, id)
    return show_campaign(current, "member", name, member=members[id], reserves=reserves, history=history)


@router.post("/posts/check")
def check(current: CurrentPage, name: Posted) -> Response:
    current.start_run(CHECKING, {"campaign": get_campaign(current.workspace, name).name})
    return current.go("/campaign/posts", name=name)


@router.post("/posts/give")
def give(current: CurrentPage, name: Posted, address: Posted) -> Response:
    give_post(current.workspace, name, address)
    return check(current, name)


@router.post("/member/coupon")
def coupon(current: CurrentPage, name: Posted, id: Posted, coupon: Posted = "") -> Response:
    set_coupon(current.workspace, name, id, coupon)
    return current.go("/campaign/member", name=name, id=id, done="saved")


@router.post("/member/disclosure")
def disclosure(
    current: CurrentPage, name: Posted, id: Posted, is_adequate: Annotated[bool, Form()]
) -> Response:
    rule_on_disclosure(current.workspace, name, id, is_adequate)
    return current.go("/campaign/member", name=name, id=id, done="saved")


@router.post("/member/drop")
def drop(current: CurrentPage, name: Posted, id: Posted, replacement: Posted = "") -> Response:
    if successor := drop_out(current.workspace, name, id, replacement or None):
        return current.go("/campaign/member", name=name, id=successor, done="hired")
    return current.go("/campaign/posts", name=name, done="not_replaced")
