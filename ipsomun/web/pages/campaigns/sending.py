"""Shipping products and paying fees: a sheet for each, and the record that it was done."""

from collections.abc import Callable
from typing import Annotated

from fastapi import APIRouter, Form
from starlette.responses import Response

from ipsomun.campaigns.books.deliveries import mark_paid, mark_shipped
from ipsomun.campaigns.papers.payouts import still_owed
from ipsomun.campaigns.papers.sheets import Joined, courier_sheet, payout_sheet
from ipsomun.collecting.imports import chosen_columns
from ipsomun.collecting.preview.understanding import Reading
from ipsomun.web.forms import Posted, Text, lines
from ipsomun.web.pages.campaigns.applicants import Sheet
from ipsomun.web.pages.campaigns.frame import show_campaign
from ipsomun.web.refusal import Refusal
from ipsomun.web.rendering import CurrentPage, Page, download
from ipsomun.web.uploads import saved

router = APIRouter(prefix="/campaign/sending")
Ticks = Annotated[list[Text], Form(default_factory=list)]


@router.get("")
def sending(current: CurrentPage, name: Text) -> Response:
    return show_campaign(current, "sending", name, owed=still_owed(current.workspace, name))


@router.post("/courier")
def courier(
    current: CurrentPage, name: Posted, id: Ticks, sheet: Sheet, columns: Posted = "", encoding: Posted = ""
) -> Response:
    content = _joined(courier_sheet, current, name, id, sheet, _reading(columns, encoding))
    return download(content, f"{name} {current.wording('papers.courier.title')}.xlsx")


@router.post("/payout")
def payout(
    current: CurrentPage, name: Posted, id: Ticks, sheet: Sheet, columns: Posted = "", encoding: Posted = ""
) -> Response:
    content = _joined(payout_sheet, current, name, id, sheet, _reading(columns, encoding))
    return download(content, f"{name} {current.wording('papers.payout.title')}.xlsx")


@router.post("/shipped")
def shipped(current: CurrentPage, name: Posted, id: Ticks, day: Posted = "") -> Response:
    mark_shipped(current.workspace, name, list(_ticked(id)), day)
    return current.go("/campaign/sending", name=name, done="saved")


@router.post("/paid")
def paid(current: CurrentPage, name: Posted, id: Ticks, day: Posted = "") -> Response:
    fees = _ticked(id)
    mark_paid(current.workspace, name, list(fees), day=day, shown_fees=fees)
    return current.go("/campaign/sending", name=name, done="saved")


def _ticked(ticks: list[str]) -> dict[str, int]:
    """A tick holds a blog id and the fee that the page showed."""
    pairs = [tick.partition(" ") for tick in ticks]
    if not pairs or not all(fee.isdecimal() and len(fee) < 20 for *_, fee in pairs):
        raise Refusal(400, "papers.sending.no_ticks")
    return {blog_id: int(fee) for blog_id, _, fee in pairs}


def _reading(columns: str, encoding: str) -> Reading:
    return Reading(encoding=encoding or None, columns=chosen_columns(lines(columns)))


def _joined(
    step: Callable[..., Joined], current: Page, name: str, ticks: list[str], sheet: Sheet, reading: Reading
) -> bytes:
    bloggers = list(_ticked(ticks))
    with saved(sheet) as [path]:
        return step(current.workspace, name, path, current.wording, bloggers, reading).workbook
