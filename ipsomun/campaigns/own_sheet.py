"""The user's own applicant sheet, with our columns added. It is read, answered and not kept."""

from collections.abc import Mapping
from io import BytesIO
from pathlib import Path
from typing import Any

from openpyxl import Workbook, load_workbook

from crawlers.files.kinds.applicants import ApplicantSheet, Application, read_applicants, sheet_lines
from crawlers.files.tables.archives import ZIP, first_bytes, workbook_suffix
from ipsomun.campaigns.applicants import state_words, without_forgotten
from ipsomun.campaigns.progress import read_member_rows
from ipsomun.campaigns.shortlists import read_shortlist
from ipsomun.campaigns.store import Row, find_campaign
from ipsomun.campaigns.workbooks import VETTING_COLUMNS, with_band_named
from ipsomun.reports.spreadsheets import as_bytes, put, put_table
from ipsomun.workspace import Workspace


def annotated_sheet(
    workspace: Workspace,
    name: str,
    path: Path,
    language: str = "ko",
    columns: Mapping[str, str] | None = None,
    encoding: str | None = None,
) -> bytes:
    """An .xlsx file. Rows are matched by blog, so the sheet may have been sorted since it was loaded."""
    read = read_applicants(path, columns, encoding)
    with workspace.warehouse.read() as connection:
        campaign = find_campaign(connection, name)
        applications = without_forgotten(connection, read.applications)
        known = {
            row["blog_id"]: with_band_named(row, language)
            for row in read_shortlist(connection, campaign, language)["rows"]
        }
        for member in read_member_rows(connection, campaign, language):
            known[member["blog_id"]] |= {"link": member["link"], "coupon": member["coupon"]}
    shift = 0 if read.header_row else 1
    workbook, sheet = _own_workbook(path, read, encoding, shift)
    rows = {each.row_number + shift: _added(each, known, language) for each in applications}
    names = ("blog_id", *VETTING_COLUMNS, *(("link", "coupon") if campaign.frozen_at else ()))
    used = [cell.column for row in sheet.iter_rows() for cell in row if cell.value is not None]
    last = max(*used, *(merged.max_col for merged in sheet.merged_cells.ranges), 1)
    put_table(sheet, rows, names, language, header_row=read.header_row or 1, first_column=last + 1)
    return as_bytes(workbook)


def _added(application: Application, known: dict[str, Row], language: str) -> Row:
    if not application.problem and application.blog_id in known:
        return known[application.blog_id]
    state = state_words(application.problem or "not_loaded", language, first_row=application.first_row)
    return {"blog_id": application.blog_id} | state


def _own_workbook(path: Path, read: ApplicantSheet, encoding: str | None, shift: int) -> tuple[Workbook, Any]:
    """An .xlsx keeps its formats, formulas and other worksheets. Any other file's cells are copied as text.

    `shift` makes room for a header where the file has none.
    """
    if first_bytes(path).startswith(ZIP) and workbook_suffix(path) == ".xlsx":
        workbook = load_workbook(BytesIO(path.read_bytes()))
        if shift:
            workbook[read.worksheet].insert_rows(1)
        return workbook, workbook[read.worksheet]
    workbook = Workbook()
    for line in sheet_lines(path, read.worksheet, encoding):
        for column, text in enumerate(line.cells, 1):
            put(workbook.active, line.number + shift, column, text)
    return workbook, workbook.active
