"""Uploading files, with the account of their rows."""

import re
from base64 import b64encode
from collections.abc import Sequence
from pathlib import Path
from typing import Annotated, Any

from fastapi import APIRouter, File, UploadFile
from starlette.responses import RedirectResponse, Response

from ipsomun.collecting.import_reports import ImportReport
from ipsomun.collecting.imports import KINDS, chosen_columns, import_files
from ipsomun.collecting.preview.understanding import import_as_understood
from ipsomun.products.choices import product_if_known
from ipsomun.web.forms import Posted, lines
from ipsomun.web.previews import (
    ACCOUNT_PATH,
    PostedForm,
    Steps,
    cancel,
    import_once,
    kept_account,
    previewing,
    readings,
    show_preview,
)
from ipsomun.web.rendering import CurrentPage, Page
from ipsomun.web.uploads import saved, without_folders

router = APIRouter()
LARGEST_EMBEDDED_BYTES = 5_000_000


@router.post("/imports/preview")
def preview(current: CurrentPage, form: PostedForm) -> Response:
    steps = Steps("/imports/preview", "/imports/confirm", current.url("/products"), {}, list(KINDS))
    with previewing(current, form) as paths:
        said = readings(form, paths)
        files = import_as_understood(current.workspace, said, current.wording, current.user, dry_run=True)
        return show_preview(current, form, files, steps)


@router.post("/imports/confirm")
def confirm(current: CurrentPage, form: PostedForm) -> Response:
    def step(paths: list[Path]) -> Response:
        files = import_as_understood(current.workspace, readings(form, paths), current.wording, current.user)
        kinds = [file.reading.kind or "" for file in files if file.is_importable]
        return show_account(current, kinds, [report for file in files for report in file.reports], paths)

    return import_once(current, form, step)


@router.get(ACCOUNT_PATH + "/{upload_id}")
def account(current: CurrentPage) -> Response:
    return kept_account(current)


@router.post("/imports/cancel")
def cancel_upload(current: CurrentPage, form: PostedForm, back: Posted = "") -> Response:
    cancel(current, form)
    is_ours = re.fullmatch(rf"{re.escape(current.url('/'))}\w[!-~]*", back)
    return RedirectResponse(back, 303) if is_ours else current.go("/products")


@router.post("/imports")
def upload(
    current: CurrentPage,
    kind: Posted,
    files: Annotated[list[UploadFile], File(default_factory=list)],
    product: Posted = "",
    columns: Posted = "",
    encoding: Posted = "",
    date_order: Posted = "",
) -> Response:
    """For programs: one request, with no preview."""
    options = product.strip() or None, chosen_columns(lines(columns)), encoding or None, date_order or None
    with saved(files) as paths:
        reports = import_files(current.workspace, kind, paths, *options, current.wording, current.user)
    return show_account(current, kind, reports, paths)


def show_account(
    current: Page,
    kind: str | Sequence[str],
    reports: list[ImportReport],
    paths: list[Path],
    campaign: str | None = None,
) -> Response:
    shown = [_shown(report, paths) for report in reports]
    status = 200 if any(report.read or not report.error for report in reports) else 400
    kinds = [kind] if isinstance(kind, str) else kind
    names = (name for report in reports for name in report.products[:1])
    # A shop's listing is not on the watch list.
    product = next((name for name in names if product_if_known(current.workspace, name)), None)
    return current.show("imported", status, kinds=kinds, reports=shown, campaign=campaign, product=product)


def _shown(report: ImportReport, paths: list[Path]) -> dict[str, Any]:
    """The rejected rows travel inside the page, because the next request may reach another server."""
    rejected, content = report.rejected_file, None
    if rejected and rejected.stat().st_size <= LARGEST_EMBEDDED_BYTES:
        content = b64encode(rejected.read_bytes()).decode()
        rejected.unlink()
    return vars(report) | {
        "file": without_folders(report.file, paths),
        "error": without_folders(report.error, paths),
        "rejected_content": content,
    }
