"""What a campaign brought back."""

from pathlib import Path

from fastapi import APIRouter
from starlette.responses import Response

from ipsomun.campaigns.sales.importing import clear_sales, import_sales
from ipsomun.campaigns.sales.reports import report
from ipsomun.web.forms import Posted, Text
from ipsomun.web.pages.campaigns.frame import show_campaign
from ipsomun.web.pages.collecting.imports import show_account
from ipsomun.web.previews import PostedForm, Steps, import_once, previewing, readings, show_preview
from ipsomun.web.rendering import CurrentPage

router = APIRouter(prefix="/campaign/report")
MOST_UNMATCHED = 50


@router.get("")
def results(current: CurrentPage, name: Text) -> Response:
    figures = report(current.workspace, name)
    return show_campaign(current, "report", name, report=figures, most_unmatched=MOST_UNMATCHED)


@router.post("/upload")
def preview(current: CurrentPage, name: Posted, form: PostedForm) -> Response:
    back = current.url("/campaign/report", name=name)
    steps = Steps(
        "/campaign/report/upload", "/campaign/report/confirm", back, {"name": name}, section="campaigns"
    )
    with previewing(current, form) as paths:
        said = readings(form, paths, "outcomes")
        files = import_sales(current.workspace, name, said, current.wording, current.user, dry_run=True)
        return show_preview(current, form, files, steps)


@router.post("/confirm")
def confirm(current: CurrentPage, name: Posted, form: PostedForm) -> Response:
    def step(paths: list[Path]) -> Response:
        said = readings(form, paths, "outcomes")
        files = import_sales(current.workspace, name, said, current.wording, current.user)
        return show_account(
            current, "outcomes", [each for file in files for each in file.reports], paths, name
        )

    return import_once(current, form, step)


@router.post("/clear")
def clear(current: CurrentPage, name: Posted) -> Response:
    clear_sales(current.workspace, name)
    return current.go("/campaign/report", name=name, done="removed")
