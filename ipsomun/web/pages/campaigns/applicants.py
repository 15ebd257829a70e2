"""A campaign's applicant sheet, and what vetting found."""

import dataclasses
from collections import Counter
from pathlib import Path
from typing import Annotated, Any

from fastapi import APIRouter, File, UploadFile
from starlette.datastructures import FormData
from starlette.responses import Response

from ipsomun.campaigns.briefs import get_campaign
from ipsomun.campaigns.choosing.applicants import (
    applicant_rows,
    applicants_read,
    sheet_rows,
    with_details,
)
from ipsomun.campaigns.choosing.invitations import offer_rows
from ipsomun.campaigns.choosing.own_sheet import annotated_sheet
from ipsomun.campaigns.choosing.sheets import KIND, load_applicants, preview_applicants
from ipsomun.collecting.imports import chosen_columns
from ipsomun.collecting.preview.understanding import Reading
from ipsomun.errors import EXPLAINED_ERRORS
from ipsomun.web.forms import Posted, Text, Ticked, lines
from ipsomun.web.host import VETTING
from ipsomun.web.listing import in_order, page_of
from ipsomun.web.pages.campaigns.frame import latest_run, show_campaign
from ipsomun.web.previews import PostedForm, Steps, import_once, previewing, readings, show_preview
from ipsomun.web.refusal import Refusal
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
    parts = [part for part in SORTABLE if part in ("score", sort.removeprefix("-"))]
    rows = in_order(applicant_rows(current.workspace, name, parts), sort, SORTABLE)
    shown = page_of(rows, page, ROWS_A_PAGE)
    campaign = get_campaign(current.workspace, name)
    run = latest_run(current, VETTING, campaign.name)
    is_vetting = run and run.is_active and campaign.waiting_count
    return show_campaign(
        current,
        "applicants",
        name,
        applicants=dataclasses.replace(shown, rows=with_details(current.workspace, name, shown.rows)),
        order=sort,
        has_offers=bool(offer_rows(current.workspace, name)),
        run=run,
        read_count=applicants_read(current.workspace, name, run.queued_at) if run and is_vetting else None,
        **_account(current, name),
    )


@router.post("/applicants/upload")
def preview(current: CurrentPage, name: Posted, form: PostedForm, replace: Ticked = False) -> Response:
    name = get_campaign(current.workspace, name).name
    back, hidden = current.url("/campaign/applicants", name=name), {"name": name, "replace": str(replace)}
    steps = Steps(
        "/campaign/applicants/upload", "/campaign/applicants/confirm", back, hidden, section="campaigns"
    )
    with previewing(current, form) as paths:
        path, reading = _one_sheet(form, paths)
        return show_preview(
            current, form, [preview_applicants(current.workspace, name, path, reading, replace)], steps
        )


@router.post("/applicants/confirm")
def confirm(current: CurrentPage, name: Posted, form: PostedForm, replace: Ticked = False) -> Response:
    def step(paths: list[Path]) -> Response:
        report = load_applicants(
            current.workspace, name, *_one_sheet(form, paths), replace, current.user
        ).report
        # The sheet is stored by now, so a scheduler that is down must not invite a second import.
        problem = None
        try:
            _start_vetting(current, name)
        except (Refusal, *EXPLAINED_ERRORS) as error:
            problem = current.wording(error.note)
        return show_campaign(
            current, "loaded", name, report=report, problem=problem, **_account(current, name)
        )

    return import_once(current, form, step)


@router.post("/applicants/vet")
def vet(current: CurrentPage, name: Posted) -> Response:
    _start_vetting(current, name)
    return current.go("/campaign/applicants", name=name)


@router.post("/applicants/own-sheet")
def own_sheet(
    current: CurrentPage, name: Posted, sheet: Sheet, columns: Posted = "", encoding: Posted = ""
) -> Response:
    """The sheet holds names and phones and is never kept, so it is sent again to be filled in."""
    t, reading = current.wording, Reading(encoding=encoding or None, columns=chosen_columns(lines(columns)))
    with saved(sheet) as [path]:
        content = annotated_sheet(current.workspace, name, path, t, reading)
    return download(content, t("campaigns.applicants.file_name", stem=path.stem) + ".xlsx")


def _one_sheet(form: FormData, paths: list[Path]) -> tuple[Path, Reading]:
    if len(paths) > 1:
        raise Refusal(400, "files.preview.too_many", most=1)
    return readings(form, paths, KIND)[0]


def _start_vetting(current: Page, name: str) -> None:
    current.start_run(VETTING, {"campaign": get_campaign(current.workspace, name).name})


def _account(current: Page, name: str) -> dict[str, Any]:
    rows = sheet_rows(current.workspace, name)
    set_aside = [row for row in rows if row["state"] not in ("accepted", "waiting")]
    counts = Counter(row["state"] for row in rows)
    return {"counts": counts, "set_aside": page_of(set_aside, 1, MOST_LISTED_ROWS)}
