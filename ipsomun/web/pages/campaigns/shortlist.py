"""Choosing a campaign's bloggers, and freezing the list."""

from typing import Annotated, Literal

from fastapi import APIRouter, Depends, Form, Request
from starlette.responses import Response

from crawlers.money import Money, parse_money, typed_money
from ipsomun.campaigns.books.fees import set_fees
from ipsomun.campaigns.books.members import freeze, hire, unfreeze
from ipsomun.campaigns.choosing.applicants import DECIDING, choose, with_details
from ipsomun.campaigns.choosing.shortlists import EXTRA_WON, shortlist
from ipsomun.errors import EXPLAINED_ERRORS
from ipsomun.messages.wording import Message
from ipsomun.web.forms import Posted, Text
from ipsomun.web.listing import page_of
from ipsomun.web.pages.campaigns.frame import second_click, show_campaign
from ipsomun.web.rendering import CurrentPage, Page
from scoring.text.normalise import storable

router = APIRouter(prefix="/campaign/shortlist")
LEFT_OUT_A_PAGE = 30
# Each row has a box, and the server reads at most 1,000 fields of a form. Any others come a page at a time.
MOST_LISTED = 600
CHOICES: dict[str, Literal["pin", "ban"] | None] = {"pin": "pin", "ban": "ban", "undo": None}


async def _typed_fees(request: Request) -> dict[str, str]:
    """By blog id, the boxes that were changed. So a stale tab does not put back the fees that it shows."""
    form = await request.form()
    shown = dict(pair.partition("=")[::2] for pair in str(form.get("shown_fees", "")).split(";"))
    typed = {key[4:]: storable(str(value)).strip() for key, value in form.items() if key.startswith("fee:")}
    return {blog_id: fee for blog_id, fee in typed.items() if fee != shown.get(blog_id)}


TypedFees = Annotated[dict[str, str], Depends(_typed_fees)]


@router.get("")
def decisions(current: CurrentPage, name: Text, extra: Text = "", page: int = 1) -> Response:
    money = parse_money(extra)
    return _show(current, name, page, (money and money.won) or EXTRA_WON)


@router.post("/save")
def save(
    current: CurrentPage,
    name: Posted,
    fees: TypedFees,
    action: Posted = "",
    shown: Posted = "",
    page: Annotated[int, Form()] = 1,
) -> Response:
    """Every button of the list also saves the fees that were typed, and a refusal gives them back."""
    workspace, (verb, _, blog_id) = current.workspace, action.partition(":")
    try:
        set_fees(workspace, name, fees)
        if verb in CHOICES:
            choose(workspace, name, blog_id, CHOICES[verb])
        elif verb == "freeze":
            freeze(workspace, name, shown)
            return current.go("/campaign/posts", name=name, done="frozen")
        elif verb == "hire":
            with second_click("campaigns.member.already_hired"):
                hire(workspace, name, blog_id)
            return current.go("/campaign/member", name=name, id=blog_id, done="hired")
    except EXPLAINED_ERRORS as error:
        return _show(current, name, page, EXTRA_WON, fees, error.note)
    return current.go("/campaign/shortlist", name=name, page=page if page > 1 else None, done="redrawn")


@router.post("/unfreeze")
def reopen(current: CurrentPage, name: Posted) -> Response:
    unfreeze(current.workspace, name)
    return current.go("/campaign/shortlist", name=name, done="redrawn")


def _show(
    current: Page,
    name: str,
    page: int,
    extra: int,
    typed: dict[str, str] | None = None,
    problem: Message | None = None,
) -> Response:
    drawn = shortlist(current.workspace, name, extra, DECIDING)
    listed = [row for row in drawn.rows if row["decision"] != "left_out"][:MOST_LISTED]
    left_out = page_of(drawn.rows[len(listed) :], page, LEFT_OUT_A_PAGE)
    rows = with_details(current.workspace, name, [*listed, *left_out.rows])
    fees = {
        row["blog_id"]: typed_money(Money(row["fee"], row["tax"])) for row in rows if row["fee"] is not None
    }
    return show_campaign(
        current,
        "shortlist",
        name,
        400 if problem else 200,
        drawn=drawn,
        extra=extra,
        left_out=left_out,
        rows=rows,
        fees=fees,
        typed=typed or {},
        problem=current.wording(problem),
    )
