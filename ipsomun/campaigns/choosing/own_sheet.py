"""The marketer's own applicant sheet, given back with our columns added."""

from pathlib import Path

from openpyxl.utils import get_column_letter
from openpyxl.worksheet.cell_range import CellRange
from openpyxl.worksheet.table import Table, TableColumn
from openpyxl.worksheet.worksheet import Worksheet

from crawlers.files.kinds.campaigns.applicants import sheet_lines
from crawlers.files.tables.archives import ZIP, first_bytes, workbook_suffix
from ipsomun.campaigns.choosing.sheets import read_sheet, without_forgotten
from ipsomun.campaigns.choosing.shortlists import read_shortlist
from ipsomun.campaigns.notes import ADDED_COLUMNS, headings, in_words, state_note
from ipsomun.campaigns.store import find_campaign
from ipsomun.campaigns.workbooks import for_a_reader
from ipsomun.collecting.preview.understanding import Reading
from ipsomun.messages.wording import Wording
from ipsomun.reports import spreadsheets
from ipsomun.workspace import Workspace


def annotated_sheet(
    workspace: Workspace,
    name: str,
    path: Path,
    wording: Wording,
    reading: Reading | None = None,
) -> bytes:
    """An .xlsx file. Rows are matched by blog, so the sheet may have been sorted since it was loaded."""
    reading = reading or Reading()
    read = read_sheet(workspace, path, reading)
    with workspace.warehouse.read() as connection:
        campaign = find_campaign(connection, name)
        applications = without_forgotten(connection, read.applications)
        known = {row["blog_id"]: for_a_reader(row) for row in read_shortlist(connection, campaign).rows}
        for member in campaign.members(connection, "hired", "dropped"):
            known[member.blog_id] |= {"link": campaign.link(member), "coupon": member.coupon}
    # A file with no header needs a row for ours.
    shift = 0 if read.header_row else 1
    is_formatted = first_bytes(path).startswith(ZIP) and workbook_suffix(path) == ".xlsx"
    if is_formatted:
        sheet = spreadsheets.opened_sheet(path, read.worksheet)
        if shift:
            sheet.insert_rows(1)
    else:
        lines = sheet_lines(path, read.worksheet, reading.encoding)
        sheet = spreadsheets.sheet_of_texts({line.number + shift: line.cells for line in lines})
    rows = {}
    for each in applications:
        state = state_note(each.problem or "not_loaded", each.first_row)
        line = None if each.problem else known.get(each.blog_id or "")
        rows[each.row_number + shift] = in_words(
            line or {"blog_id": each.blog_id, "state_text": state}, wording
        )
    fields = ADDED_COLUMNS if campaign.frozen_at or "link" in read.added_columns else ADDED_COLUMNS[:-2]
    earlier = {field: place + 1 for field, place in read.added_columns.items()}
    spreadsheets.add_columns(sheet, rows, headings(fields, wording), read.header_row or 1, earlier)
    _filter_every_column(sheet, read.header_row or 1, max(rows, default=1))
    if not is_formatted:
        spreadsheets.set_up_printing(sheet, read.header_row or 1)
    return spreadsheets.as_bytes(sheet.parent)


def _filter_every_column(sheet: Worksheet, header_row: int, last_row: int) -> None:
    """Sorting by a filter that ends before our columns would part them from their bloggers."""
    headed = [cell.column for cell in sheet[header_row] if cell.value is not None]
    tables = [table for table in sheet.tables.values() if CellRange(table.ref).min_row == header_row]
    if tables:
        _widen(sheet, max(tables, key=lambda table: CellRange(table.ref).max_col), headed[-1])
    else:
        own = CellRange(sheet.auto_filter.ref) if sheet.auto_filter.ref else None
        first = get_column_letter(own.min_col if own else sheet.min_column)
        last = f"{get_column_letter(headed[-1])}{max(last_row, header_row, own.max_row if own else 0)}"
        sheet.auto_filter.ref = f"{first}{header_row}:{last}"


def _widen(sheet: Worksheet, table: Table, last_column: int) -> None:
    """Excel refuses a table whose headings repeat, or differ from the names of its columns."""
    span = CellRange(table.ref)
    for place, column in enumerate(table.tableColumns):
        sheet.cell(span.min_row, span.min_col + place).value = column.name.replace("_x000a_", "\n")
    for number in range(span.max_col + 1, last_column + 1):
        cell, taken = sheet.cell(span.min_row, number), {column.name.lower() for column in table.tableColumns}
        if not cell.value or str(cell.value).lower() in taken:
            cell.value = f"{cell.value or ''} ({number})"
        next_id = max(column.id for column in table.tableColumns) + 1
        table.tableColumns.append(TableColumn(id=next_id, name=str(cell.value)))
    span.expand(right=max(last_column - span.max_col, 0))
    table.ref = span.coord
    if table.autoFilter:
        filtered = CellRange(table.autoFilter.ref)
        filtered.expand(right=span.max_col - filtered.max_col)
        table.autoFilter.ref = filtered.coord
