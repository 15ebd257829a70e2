"""What a campaign brought back."""

from typing import Annotated

from fastapi import APIRouter, File, UploadFile
from starlette.responses import Response

from ipsomun.campaigns.briefs import get_campaign
from ipsomun.campaigns.sales.reports import clear_sales, import_sales, report
from ipsomun.collecting.imports import chosen_columns
from ipsomun.web.forms import Posted, Text, lines
from ipsomun.web.pages.campaigns.frame import show_campaign
from ipsomun.web.pages.collecting.imports import show_account
from ipsomun.web.rendering import CurrentPage
from ipsomun.web.uploads import saved

router = APIRouter(prefix="/campaign/report")
MOST_UNMATCHED = 50


@router.get("")
def results(current: CurrentPage, name: Text) -> Response:
    is_frozen = get_campaign(current.workspace, name).frozen_at
    figures = report(current.workspace, name) if is_frozen else None
    return show_campaign(current, "report", name, report=figures, most_unmatched=MOST_UNMATCHED)


@router.post("/upload")
def upload(
    current: CurrentPage,
    name: Posted,
    files: Annotated[list[UploadFile], File(default_factory=list)],
    columns: Posted = "",
    encoding: Posted = "",
) -> Response:
    chosen = chosen_columns(lines(columns))
    with saved(files) as paths:
        reports = import_sales(
            current.workspace, name, paths, chosen, encoding or None, wording=current.wording
        )
    return show_account(current, "outcomes", reports, paths, campaign=name)


@router.post("/clear")
def clear(current: CurrentPage, name: Posted) -> Response:
    clear_sales(current.workspace, name)
    return current.go("/campaign/report", name=name, done="removed")
