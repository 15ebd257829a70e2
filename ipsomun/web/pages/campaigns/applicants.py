"""A campaign's applicant sheet, and what vetting found."""

from collections import Counter
from typing import Annotated, Any

from fastapi import APIRouter, File, Form, UploadFile
from starlette.responses import Response

from ipsomun.campaigns.briefs import get_campaign
from ipsomun.campaigns.choosing.applicants import (
    applicant_rows,
    applicants_read,
    sheet_rows,
)
from ipsomun.campaigns.choosing.invitations import offer_rows
from ipsomun.campaigns.choosing.own_sheet import annotated_sheet
from ipsomun.campaigns.choosing.sheets import load_applicants
from ipsomun.collecting.imports import chosen_columns
from ipsomun.web.forms import Posted, Text, lines
from ipsomun.web.host import VETTING
from ipsomun.web.listing import in_order, page_of
from ipsomun.web.pages.campaigns.frame import latest_run, show_campaign
from ipsomun.web.rendering import CurrentPage, Page, download
from ipsomun.web.uploads import saved

router = APIRouter(prefix="/campaign")
Sheet = Annotated[list[UploadFile], File(default_factory=list, max_length=1)]
SORTABLE = (
    "row_number",
    "score",
    "daily_visitors",
    "sponsored_share",
    "real_comment_share",
    "last_post_at",
    "fee",
)
ROWS_A_PAGE = 30
MOST_LISTED_ROWS = 300


@router.get("/applicants")
def applicants(current: CurrentPage, name: Text, sort: Text = "-score", page: int = 1) -> Response:
    rows = applicant_rows(current.workspace, name)
    campaign = get_campaign(current.workspace, name)
    run = latest_run(current, VETTING, campaign.name)
    is_vetting = run and run.is_active and campaign.waiting_count
    return show_campaign(
        current,
        "applicants",
        name,
        applicants=page_of(in_order(rows, sort, SORTABLE), page, ROWS_A_PAGE),
        order=sort,
        has_offers=bool(offer_rows(current.workspace, name)),
        run=run,
        read_count=applicants_read(current.workspace, name, run.queued_at) if run and is_vetting else None,
        **_account(current, name),
    )


@router.post("/applicants/upload")
def upload(
    current: CurrentPage,
    name: Posted,
    sheet: Sheet,
    columns: Posted = "",
    encoding: Posted = "",
    replace: Annotated[bool, Form()] = False,
) -> Response:
    workspace = current.workspace
    with saved(sheet) as [path]:
        loaded = load_applicants(
            workspace, name, path, chosen_columns(lines(columns)), encoding or None, replace, current.user
        )
    _start_vetting(current, name)
    return show_campaign(current, "loaded", name, notes=loaded.report.notes, **_account(current, name))


@router.post("/applicants/vet")
def vet(current: CurrentPage, name: Posted) -> Response:
    _start_vetting(current, name)
    return current.go("/campaign/applicants", name=name)


@router.post("/applicants/own-sheet")
def own_sheet(
    current: CurrentPage, name: Posted, sheet: Sheet, columns: Posted = "", encoding: Posted = ""
) -> Response:
    """The sheet holds names and phones and is never kept, so it is sent again to be filled in."""
    t, chosen = current.wording, chosen_columns(lines(columns))
    with saved(sheet) as [path]:
        content = annotated_sheet(current.workspace, name, path, t, chosen, encoding or None)
    return download(content, t("campaigns.applicants.file_name", stem=path.stem) + ".xlsx")


def _start_vetting(current: Page, name: str) -> None:
    current.start_run(VETTING, {"campaign": get_campaign(current.workspace, name).name})


def _account(current: Page, name: str) -> dict[str, Any]:
    rows = sheet_rows(current.workspace, name)
    set_aside = [row for row in rows if row["state"] not in ("accepted", "waiting")]
    counts = Counter(row["state"] for row in rows)
    return {"counts": counts, "set_aside": page_of(set_aside, 1, MOST_LISTED_ROWS)}
