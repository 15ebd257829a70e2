"""One workbook for a campaign, as far as it has come."""

from collections.abc import Sequence
from typing import Any

from openpyxl import Workbook
from openpyxl.styles import Alignment

from ipsomun.campaigns.applicants import sheet_rows
from ipsomun.campaigns.progress import read_member_rows
from ipsomun.campaigns.reports import read_report
from ipsomun.campaigns.shortlists import EXTRA_WON, read_shortlist
from ipsomun.campaigns.store import Campaign, Row, find_campaign
from ipsomun.messages.wording import Wording
from ipsomun.reports.spreadsheets import as_bytes, put, put_heading, put_table
from ipsomun.warehouse.schema import now
from ipsomun.workspace import Workspace
from scoring.campaigns.returns import RATES
from scoring.campaigns.wording import say

VETTING_COLUMNS = (
    *("state_text", "decision_text", "place", "why_text", "score", "score_low", "score_high", "basis_text"),
    *("fee", "cost", "daily_visitors", "visitor_trend", "size_band", "band_percentile", "last_post_at"),
    *("posts_per_month", "post_count", "sponsored_share", "organic_reactions", "sponsored_reactions"),
    *("real_comment_share", "search_position", "brand_fit", "reasons", "flags", "evidence", "collected_at"),
)
_WHO = ("blog_id", "nickname")
_COLUMNS = {
    "results": (
        *(*_WHO, "advice_text", "state_text", "cost", "clicks", "orders", "revenue", "refunds", *RATES),
        *("advice_reason", "score", "daily_visitors", "views", "likes", "comments", "post_url"),
    ),
    "unmatched": ("subject", "clicks", "orders", "revenue", "reason_text"),
    "posts": (
        *(*_WHO, "state_text", "findings", "disclosure_text", "disclosure_evidence"),
        *("title", "post_url", "posted_at", "checked_at", "request"),
    ),
    "list": (*_WHO, "role_text", "place", "score", "daily_visitors", "cost", "link", "coupon", "invitation"),
    "applicants": (*_WHO, "row_number", *VETTING_COLUMNS),
    "rows": ("row_number", "blog_id", "state_text"),
}
_PROSE = Alignment(horizontal="left", vertical="top", wrap_text=True)


def campaign_workbook(workspace: Workspace, name: str, language: str = "ko") -> bytes:
    with workspace.warehouse.read() as connection:
        campaign = find_campaign(connection, name)
        drawn = read_shortlist(connection, campaign, language, EXTRA_WON)
        members = read_member_rows(connection, campaign, language)
        report = read_report(connection, campaign, language) if members else {}
    tables = {
        "results": report.get("rows"),
        "unmatched": report.get("unmatched"),
        "posts": [member for member in members if member["role"] == "hired" and member["checked_at"]],
        "list": members,
        "applicants": [with_band_named(row, language) for row in drawn["rows"]],
        "rows": sheet_rows(workspace, name, language),
    }
    workbook = Workbook()
    _summary(workbook.active, campaign, drawn, report, language)
    for title, rows in tables.items():
        if rows:
            _table(workbook.create_sheet(say(f"sheet.{title}", language)), rows, _COLUMNS[title], language)
    return as_bytes(workbook)


def with_band_named(row: Row, language: str) -> Row:
    if row["state"] != "accepted":
        return row
    unknown = say("unknown", language)
    visitors = unknown if row["daily_visitors"] is None else row["daily_visitors"]
    return row | {
        "daily_visitors": visitors,
        "size_band": row["size_band"] and Wording(language).term("ranking.name", row["size_band"]),
    }


def _table(sheet: Any, rows: list[Row], names: Sequence[str], language: str) -> None:
    put_table(sheet, dict(enumerate(rows, 2)), names, language)
    sheet.freeze_panes = "B2"
    sheet.auto_filter.ref = sheet.dimensions


def _summary(sheet: Any, campaign: Campaign, drawn: Row, report: Row, language: str) -> None:
    sheet.title = say("sheet.summary", language)
    sheet.sheet_properties.pageSetUpPr.fitToPage = True
    for letter, width in zip("ABCD", (24, 22, 22, 22), strict=True):
        sheet.column_dimensions[letter].width = width
    brief, totals = campaign.brief, report.get("totals", {})
    lines: list[tuple[str, Any]] = [
        ("name", campaign.name),
        *((name, getattr(brief, name)) for name in ("product", "starts_on", "deadline", "budget")),
        ("applicant_count", len(drawn["rows"])),
        ("hired_count", drawn["chosen_count"]),
        ("cost", totals.get("cost", drawn["cost"])),
        *(
            (name, totals.get(name))
            for name in ("clicks", "orders", "revenue", "refunds", "views", "likes", "comments")
        ),
        *((name, totals.get(name)) for name in ("conversion", "cost_per_order", "roas")),
        ("comparison", report and report["comparison"]["text"]),
        ("rehire", ", ".join(row["blog_id"] for row in report.get("rows", ()) if row["advice"] == "rehire")),
        ("more", drawn["more"] and drawn["more"]["text"]),
        *(
            ("notes", note)
            for note in (
                drawn["problem"],
                *report.get("notes", ()),
                report and say("not_legal_advice", language),
            )
        ),
        ("frozen_at", campaign.frozen_at),
        ("versions", ", ".join(f"{model} {version}" for model, version in (campaign.versions or {}).items())),
        ("made_at", now()),
    ]
    number = 0
    for name, value in (line for line in lines if line[1] or line[1] == 0):
        number += 1
        if f"{name}_low" in totals:
            if not sheet.cell(number - 1, 3).number_format.endswith(("%", "0")):
                put_heading(sheet, number, 3, say("column.low", language))
                put_heading(sheet, number, 4, say("column.high", language))
                number += 1
            for column, end in ((3, "low"), (4, "high")):
                put(sheet, number, column, totals[f"{name}_{end}"], name).alignment = _PROSE
        put_heading(sheet, number, 1, say(f"column.{name}", language))
        put(sheet, number, 2, value, name).alignment = _PROSE
        if isinstance(value, str):
            sheet.merge_cells(start_row=number, end_row=number, start_column=2, end_column=4)
            sheet.row_dimensions[number].height = 17 * (1 + len(value.encode()) // 75)
