"""A campaign's workbook, as far as it has come."""

from collections.abc import Iterator, Mapping, Sequence
from typing import Any

from ipsomun.campaigns.choosing.applicants import sheet_rows
from ipsomun.campaigns.choosing.invitations import offer_rows
from ipsomun.campaigns.choosing.shortlists import EXTRA_WON, Drawn, read_shortlist
from ipsomun.campaigns.notes import VETTING_COLUMNS, headings, in_words
from ipsomun.campaigns.progress import event_rows, read_member_rows
from ipsomun.campaigns.rows import ShortlistLine
from ipsomun.campaigns.sales.reports import SalesReport, read_report
from ipsomun.campaigns.store import Campaign, find_campaign
from ipsomun.messages.wording import Wording
from ipsomun.reports import spreadsheets
from ipsomun.warehouse.campaigns.order_sums import refresh_order_sums
from ipsomun.warehouse.schema import now
from ipsomun.workspace import Workspace
from scoring.campaigns.returns import RATES, SUMS
from scoring.notes import Note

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
    "list": (
        *(*_WHO, "role_text", "place", "score", "daily_visitors", "fee", "cost", "shipped_at", "paid"),
        *("link", "coupon", "invitation"),
    ),
    "offers": (*_WHO, "fee", "offer"),
    "applicants": (*_WHO, "row_number", *VETTING_COLUMNS),
    "rows": ("row_number", "blog_id", "state_text"),
    "events": ("at", "blog_id", "event_text"),
    "versions": ("model", "versions"),
}


def campaign_workbook(workspace: Workspace, name: str, wording: Wording) -> bytes:
    refresh_order_sums(workspace.warehouse)
    with workspace.warehouse.read() as connection:
        campaign = find_campaign(connection, name)
        drawn = read_shortlist(connection, campaign, EXTRA_WON)
        members = read_member_rows(connection, campaign)
        report = read_report(connection, campaign) if members else None
    tables: dict[str, Sequence[Mapping[str, object]]] = {
        "results": report.rows if report else [],
        "unmatched": report.unmatched if report else [],
        "posts": [member for member in members if member["role"] == "hired" and member["checked_at"]],
        "list": members,
        "offers": offer_rows(workspace, name),
        "applicants": [for_a_reader(row) for row in drawn.rows],
        "rows": sheet_rows(workspace, name),
        "events": event_rows(workspace, name),
        "versions": [
            {
                "model": wording.term("campaigns.model", model),
                "versions": wording.term("ranking.method", version),
            }
            for model, version in (campaign.versions or {}).items()
        ],
    }
    facts = [
        spreadsheets.Fact(field, wording(f"campaigns.column.{field}"), value, _interval(report, field))
        for field, value in _facts(campaign, drawn, report, wording)
        if value or value == 0
    ]
    ends = wording("campaigns.column.low"), wording("campaigns.column.high")
    workbook = spreadsheets.summary_sheet(wording("campaigns.sheet.summary"), facts, ends).parent
    for title, rows in tables.items():
        if lines := [in_words(row, wording) for row in rows]:
            names = headings(_COLUMNS[title], wording)
            spreadsheets.add_table(workbook, wording(f"campaigns.sheet.{title}"), lines, names)
    return spreadsheets.as_bytes(workbook)


def for_a_reader(row: ShortlistLine) -> dict[str, object]:
    shown = {**row, "evidence": [post["url"] for post in row["evidence"] or ()]}
    if row["state"] == "accepted" and row["daily_visitors"] is None:
        shown["daily_visitors"] = Note("common.unknown")
    return shown | {"size_band": row["size_band"] and Note(f"ranking.name.{row['size_band']}")}


def _interval(report: SalesReport | None, field: str) -> tuple[Any, Any] | None:
    if not report or field not in RATES:
        return None
    return report.totals.get(f"{field}_low"), report.totals.get(f"{field}_high")


def _facts(
    campaign: Campaign, drawn: Drawn, report: SalesReport | None, wording: Wording
) -> Iterator[tuple[str, object]]:
    yield "name", campaign.name
    yield from (
        (name, getattr(campaign.brief, name)) for name in ("product", "starts_on", "deadline", "budget")
    )
    yield "applicant_count", len(drawn.rows)
    yield "hired_count", drawn.chosen_count
    if report and campaign.frozen_at:
        yield from (
            (name, report.totals.get(name)) for name in (*SUMS, "conversion", "cost_per_order", "roas")
        )
        yield "comparison", wording(report.comparison)
        yield "rehire", ", ".join(row["blog_id"] for row in report.rows if row["advice"] == "rehire")
        yield from (("notes", wording(note)) for note in report.notes)
        yield "notes", wording("campaigns.note.not_legal_advice")
    else:
        yield "cost", drawn.cost
        yield "more", wording(drawn.more)
        yield "notes", wording(drawn.problem)
    yield "frozen_at", campaign.frozen_at
    yield "made_at", now()
