"""The hired bloggers: how their posts stand."""

from fastapi import APIRouter
from starlette.responses import Response

from ipsomun.campaigns.briefs import get_campaign
from ipsomun.campaigns.posts.claims import give_post
from ipsomun.campaigns.progress import member_rows
from ipsomun.web.forms import Posted, Text
from ipsomun.web.host import CHECKING
from ipsomun.web.listing import page_of
from ipsomun.web.pages.campaigns.frame import latest_run, show_campaign
from ipsomun.web.rendering import CurrentPage

router = APIRouter(prefix="/campaign")


@router.get("/posts")
def posts(current: CurrentPage, name: Text, page: int = 1) -> Response:
    members = member_rows(current.workspace, name)
    hired = [row for row in members if row["role"] == "hired"]
    run = latest_run(current, CHECKING, name)
    return show_campaign(current, "posts", name, members=members, hired=page_of(hired, page), run=run)


@router.post("/posts/check")
def check(current: CurrentPage, name: Posted) -> Response:
    current.start_run(CHECKING, {"campaign": get_campaign(current.workspace, name).name})
    return current.go("/campaign/posts", name=name)


@router.post("/posts/give")
def give(current: CurrentPage, name: Posted, address: Posted) -> Response:
    losers = give_post(current.workspace, name, address)
    check(current, name)
    return current.go("/campaign/posts", name=name, done="post_moved" if losers else None)
