"""A campaign's board, and the buttons that move a blogger on."""

from typing import Annotated, Literal

from fastapi import APIRouter, Form
from starlette.responses import Response

from crawlers.naver_blog.addresses import parse_address
from ipsomun.campaigns.board import board_rows
from ipsomun.campaigns.books.answers import record_agreement, record_refusal
from ipsomun.campaigns.books.deliveries import mark_paid, mark_shipped
from ipsomun.campaigns.briefs import get_campaign
from ipsomun.campaigns.choosing.applicants import choose
from ipsomun.campaigns.choosing.invitations import invite_bloggers
from ipsomun.campaigns.posts.claims import give_post
from ipsomun.errors import EXPLAINED_ERRORS, UserError
from ipsomun.messages.wording import Message
from ipsomun.web.forms import Posted, Text, listed
from ipsomun.web.host import CHECKING
from ipsomun.web.listing import page_of
from ipsomun.web.pages.campaigns.frame import latest_run, show_campaign
from ipsomun.web.rendering import CurrentPage, Page
from scoring.campaigns.stages import STAGES

router = APIRouter(prefix="/campaign/board")
CARDS_A_COLUMN = 12
CARDS_A_PAGE = 60
Move = Literal["agree", "decline", "reopen", "ship", "post", "pay"]


@router.get("")
def board(current: CurrentPage, name: Text, only: Text = "", page: int = 1) -> Response:
    """`only` is a stage, or `due`."""
    return _show(current, name, only, page)


@router.post("/move")
def move(
    current: CurrentPage,
    name: Posted,
    id: Posted,
    action: Annotated[Move, Form()],
    typed: Posted = "",
    only: Posted = "",
    shown_fee: Annotated[int, Form()] = 0,
) -> Response:
    """`typed` is the fee that was agreed, or the post's address. Only `shown_fee` can be paid."""
    try:
        done = _moved(current, name, id, action, typed, shown_fee)
    except EXPLAINED_ERRORS as error:
        return _show(current, name, only, 1, {id: typed}, error.note)
    if action == "post":
        current.start_run(CHECKING, {"campaign": get_campaign(current.workspace, name).name})
    return current.go("/campaign/board", name=name, only=only, done=done)


@router.post("/invite")
def invite(current: CurrentPage, name: Posted, bloggers: Posted = "", fee: Posted = "") -> Response:
    try:
        invite_bloggers(current.workspace, name, listed(bloggers), fee)
    except EXPLAINED_ERRORS as error:
        return _show(current, name, "", 1, {":bloggers": bloggers, ":fee": fee}, error.note)
    return current.go("/campaign/offers", name=name, done="picked")


def _moved(current: Page, name: str, blog_id: str, action: Move, typed: str, shown_fee: int) -> str:
    """What the next page says was done."""
    workspace = current.workspace
    match action:
        case "agree":
            record_agreement(workspace, name, blog_id, typed)
        case "decline":
            return "replaced" if record_refusal(workspace, name, blog_id) else "saved"
        case "reopen":
            choose(workspace, name, blog_id, None)
        case "ship":
            mark_shipped(workspace, name, [blog_id])
        case "post":
            if parse_address(typed).blog_id != blog_id:
                raise UserError("campaigns.board.not_their_post", blog_id=blog_id)
            return "post_moved" if give_post(workspace, name, typed) else "saved"
        case "pay":
            mark_paid(workspace, name, [blog_id], shown_fees={blog_id: shown_fee})
    return "saved"


def _show(
    current: Page,
    name: str,
    only: str,
    page: int,
    typed: dict[str, str] | None = None,
    problem: Message | None = None,
) -> Response:
    rows = board_rows(current.workspace, name)
    groups = {str(stage): [row for row in rows if row["stage"] == stage] for stage in STAGES}
    groups["due"] = sorted((row for row in rows if row["is_due"]), key=lambda row: str(row["due_on"]))
    only = only if only in groups else ""
    return show_campaign(
        current,
        "board",
        name,
        400 if problem else 200,
        groups={key: page_of(group, 1, CARDS_A_COLUMN) for key, group in groups.items()},
        only=only,
        narrowed=page_of(groups[only], page, CARDS_A_PAGE) if only else None,
        has_cards=bool(rows),
        run=latest_run(current, CHECKING, name),
        typed=typed or {},
        problem=current.wording(problem),
    )
