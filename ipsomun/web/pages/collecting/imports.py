"""Uploading files, with the account of their rows."""

from base64 import b64encode
from pathlib import Path
from typing import Annotated, Any

from fastapi import APIRouter, File, UploadFile
from starlette.responses import Response

from ipsomun.collecting.import_reports import ImportReport
from ipsomun.collecting.imports import chosen_columns, import_files
from ipsomun.web.forms import Posted, lines
from ipsomun.web.rendering import CurrentPage, Page
from ipsomun.web.uploads import saved, without_folders

router = APIRouter()
LARGEST_EMBEDDED_BYTES = 5_000_000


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
    options = product.strip() or None, chosen_columns(lines(columns)), encoding or None, date_order or None
    with saved(files) as paths:
        reports = import_files(current.workspace, kind, paths, *options, current.wording, current.user)
    return show_account(current, kind, reports, paths)


def show_account(
    current: Page, kind: str, reports: list[ImportReport], paths: list[Path], campaign: str | None = None
) -> Response:
    shown = [_shown(report, paths) for report in reports]
    status = 200 if any(report.read or not report.error for report in reports) else 400
    return current.show("imported", status, kind=kind, reports=shown, campaign=campaign)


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
