"""A campaign's sales, and what they say."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import NamedTuple

import sqlalchemy as sa

from ipsomun.campaigns.notes import as_message
from ipsomun.campaigns.progress import read_member_rows
from ipsomun.campaigns.rows import MemberLine
from ipsomun.campaigns.store import Campaign, all_campaigns, find_campaign
from ipsomun.collecting.import_reports import ImportReport
from ipsomun.collecting.imports import import_files
from ipsomun.messages.wording import Wording
from ipsomun.warehouse.bulk import KEYS_PER_QUERY, batched
from ipsomun.warehouse.outcomes import credited_outcomes
from ipsomun.warehouse.tables.outcomes import fact_outcomes
from ipsomun.workspace import Workspace
from scoring.campaigns.attribution import Credit
from scoring.campaigns.counting import Figures, Report, greatest, settle
from scoring.campaigns.returns import Result, Spending, Totals, advise, compare_with_visitors, rates, totals
from scoring.notes import Note
from scoring.text.normalise import squeezed

_ADVICE = ("rehire", "promising", "unproven", "no")


class ResultLine(Result):
    blog_id: str
    nickname: str | None
    role: str
    state_text: Note
    post_url: str | None
    advice: str
    advice_text: Note
    advice_reason: Note


class Unmatched(Figures):
    subject: str | Note
    reason: str
    reason_text: Note


class SalesReport(NamedTuple):
    totals: Totals
    rows: list[ResultLine]
    comparison: Note
    unmatched: list[Unmatched]
    notes: list[Note]


def import_sales(
    workspace: Workspace,
    name: str,
    paths: Sequence[Path],
    columns: Mapping[str, str] | None = None,
    encoding: str | None = None,
    date_order: str | None = None,
    wording: Wording | None = None,
) -> list[ImportReport]:
    """As `import outcomes`, but a row that names only a blogger is taken to be of this campaign."""
    with workspace.warehouse.read() as connection:
        code = find_campaign(connection, name).code
    return import_files(workspace, "outcomes", paths, code, columns, encoding, date_order, wording)


def clear_sales(workspace: Workspace, name: str) -> int:
    """Delete the outcomes counted in the campaign or imported into it, so that corrected files can follow."""
    with workspace.warehouse.write() as connection:
        code = find_campaign(connection, name).code
        ids = [
            credit.report["outcome_id"]
            for credit in credited_outcomes(connection)
            if code == (credit.code or credit.report["campaign"])
        ]
        for batch in batched(ids, KEYS_PER_QUERY):
            connection.execute(fact_outcomes.delete().where(fact_outcomes.c.outcome_id.in_(batch)))
    return len(ids)


def report(workspace: Workspace, name: str) -> SalesReport:
    with workspace.warehouse.read() as connection:
        return read_report(connection, find_campaign(connection, name))


def read_report(connection: sa.Connection, campaign: Campaign) -> SalesReport:
    credits = credited_outcomes(connection)
    own: dict[str | None, list[Report]] = defaultdict(list)
    for credit in credits:
        if credit.code == campaign.code:
            own[credit.blog_id].append(credit.report)
    # A list of orders leaves out only those who brought none.
    lists_orders = any(each["order_key"] is not None for reports in own.values() for each in reports)
    members = [
        member
        for member in read_member_rows(connection, campaign)
        if member["role"] == "hired"
        or member["blog_id"] in own
        or (member["role"] == "dropped" and member["cost"])
    ]
    spent = [_spending(each, own.get(each["blog_id"], []), lists_orders=lists_orders) for each in members]
    overall = totals(spent)
    rows = [_line(member, spending, overall) for member, spending in zip(members, spent, strict=True)]
    rows.sort(
        key=lambda row: (
            _ADVICE.index(row["advice"]),
            -(row["roas"] or 0),
            -(row["orders"] or 0),
            row["blog_id"],
        )
    )
    unmatched = _unmatched(connection, campaign, credits, {row["blog_id"] for row in rows})
    return SalesReport(overall, rows, _comparison(rows), unmatched, _notes(rows, own))


def _spending(member: MemberLine, reports: list[Report], *, lists_orders: bool) -> Spending:
    row: Spending = {"cost": 0 if member["role"] == "reserve" else member["cost"], **settle(reports)}
    row["likes"] = greatest([row["likes"], member["like_count"]])
    row["comments"] = greatest([row["comments"], member["comment_count"]])
    if lists_orders and row["orders"] is None:
        row["orders"] = 0
    if row["orders"] == 0 and row["revenue"] is None and (lists_orders or row["refunds"] is not None):
        row["revenue"] = 0.0
    return row


def _line(member: MemberLine, spending: Spending, overall: Totals) -> ResultLine:
    usual_order = overall["revenue"] / overall["orders"] if overall["revenue"] and overall["orders"] else None
    result: Result = {
        "score": member["score"],
        "daily_visitors": member["daily_visitors"],
        "state": member["state"],
        **spending,
        **rates(spending, usual_order),
    }
    advice, reason = advise(result, overall)
    return {
        "blog_id": member["blog_id"],
        "nickname": member["nickname"],
        "role": member["role"],
        "state_text": member["state_text"],
        "post_url": member["post_url"],
        **result,
        "advice": advice,
        "advice_text": Note(f"campaigns.advice.{advice}"),
        "advice_reason": as_message(reason),
    }


def _comparison(rows: list[ResultLine]) -> Note:
    found = compare_with_visitors(rows)
    if "measure" not in found:
        return as_message(found)
    figures = found | {"code": "correlations", "measure": Note(f"campaigns.column.{found['measure']}")}
    return Note("common.sentences", notes=[as_message(found), as_message(figures)])


def _unmatched(
    connection: sa.Connection, campaign: Campaign, credits: list[Credit], hired: set[str]
) -> list[Unmatched]:
    """Rows that were meant for this campaign, or could have been, and are not counted in it."""
    ours = set(map(squeezed, (campaign.code, campaign.name, campaign.brief.product)))
    theirs = {
        squeezed(label) for other in all_campaigns(connection) for label in (other.code, other.name)
    } - ours
    groups: dict[tuple[str, str], list[Report]] = defaultdict(list)
    for each, blog_id, code, reason in credits:
        label = squeezed(each["campaign"] or "")
        is_since_start = not each["last_day"] or each["last_day"] >= campaign.brief.starts_on
        could_be = (
            not code and label not in theirs and is_since_start and (blog_id in hired or not each["log_no"])
        )
        if code != campaign.code and (label in ours or could_be):
            address = "/".join(filter(None, (each["blog_id"], each["log_no"])))
            groups[each["tag"] or address or each["coupon"] or "", reason or "elsewhere"].append(each)
    return [
        {
            "subject": subject or Note("campaigns.note.no_subject"),
            "reason": reason,
            "reason_text": Note(f"campaigns.unmatched.{reason}"),
            **settle(reports),
        }
        for (subject, reason), reports in sorted(groups.items())
    ]


def _notes(rows: list[ResultLine], own: dict[str | None, list[Report]]) -> list[Note]:
    silent = sum(all(row[name] is None for name in ("clicks", "orders", "revenue")) for row in rows)
    if silent == len(rows):
        return [Note("campaigns.note.no_sales")]
    notes = [Note("campaigns.note.intervals")]
    if silent:
        notes.append(Note("campaigns.note.some_without_sales", count=silent))
    ways = (
        {each["order_key"] is not None or (each["tag"], each["coupon"]) for each in reports if each["orders"]}
        for reports in own.values()
    )
    return notes + [Note("campaigns.note.overlapping")] * any(len(kinds) > 1 for kinds in ways)
