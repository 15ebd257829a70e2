"""A campaign's sales, and what they say."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from pathlib import Path

import sqlalchemy as sa

from ipsomun.campaigns.progress import read_member_rows
from ipsomun.campaigns.store import Campaign, Row, all_campaigns, find_campaign
from ipsomun.collecting.import_reports import ImportReport
from ipsomun.collecting.imports import import_files
from ipsomun.warehouse.bulk import KEYS_PER_QUERY, batched
from ipsomun.warehouse.outcomes import credited_outcomes
from ipsomun.warehouse.tables.outcomes import fact_outcomes
from ipsomun.workspace import Workspace
from scoring.campaigns.attribution import Credit
from scoring.campaigns.counting import Report, settle
from scoring.campaigns.returns import advise, compare_with_visitors, rates, totals
from scoring.campaigns.wording import say
from scoring.text.normalise import squeezed

_OF_MEMBER = (
    "blog_id",
    "nickname",
    "role",
    "score",
    "daily_visitors",
    "state",
    "state_text",
    "post_url",
    "cost",
)
_ADVICE = ("rehire", "promising", "unproven", "no")


def import_sales(
    workspace: Workspace,
    name: str,
    paths: Sequence[Path],
    columns: Mapping[str, str] | None = None,
    encoding: str | None = None,
    date_order: str | None = None,
) -> list[ImportReport]:
    """As `import outcomes`, but a row that names only a blogger is taken to be of this campaign."""
    with workspace.warehouse.read() as connection:
        code = find_campaign(connection, name).code
    return import_files(workspace, "outcomes", paths, code, columns, encoding, date_order)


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


def report(workspace: Workspace, name: str, language: str = "en") -> Row:
    with workspace.warehouse.read() as connection:
        return read_report(connection, find_campaign(connection, name), language)


def read_report(connection: sa.Connection, campaign: Campaign, language: str = "en") -> Row:
    credits = credited_outcomes(connection)
    own: dict[str | None, list[Report]] = defaultdict(list)
    for credit in credits:
        if credit.code == campaign.code:
            own[credit.blog_id].append(credit.report)
    # A list of orders leaves out only those who brought none.
    lists_orders = any(each["order_key"] is not None for reports in own.values() for each in reports)
    rows = [
        _row(member, own.get(member["blog_id"], []), lists_orders=lists_orders)
        for member in read_member_rows(connection, campaign, language)
        if member["role"] == "hired" or member["blog_id"] in own
    ]
    overall = totals(rows) | {"count": len(rows)}
    usual_order = overall["revenue"] / overall["orders"] if overall["revenue"] and overall["orders"] else None
    for row in rows:
        row |= rates(row, usual_order)
        advice, reason = advise(row, overall)
        row |= {
            "advice": advice,
            "advice_text": say(f"advice.{advice}", language),
            "advice_reason": say(reason, language),
        }
    rows.sort(
        key=lambda row: (
            _ADVICE.index(row["advice"]),
            -(row["roas"] or 0),
            -(row["orders"] or 0),
            row["blog_id"],
        )
    )
    return {
        "totals": overall,
        "rows": rows,
        "comparison": _comparison(rows, language),
        "unmatched": _unmatched(connection, campaign, credits, {row["blog_id"] for row in rows}, language),
        "notes": _notes(rows, own, language),
    }


def _row(member: Row, reports: list[Report], *, lists_orders: bool) -> Row:
    row = {name: member[name] for name in _OF_MEMBER} | settle(reports)
    for name, crawled in (("likes", member["like_count"]), ("comments", member["comment_count"])):
        row[name] = max((count for count in (row[name], crawled) if count is not None), default=None)
    if lists_orders and row["orders"] is None:
        row["orders"] = 0
    if row["orders"] == 0 and row["revenue"] is None and (lists_orders or row["refunds"] is not None):
        row["revenue"] = 0.0
    return row


def _comparison(rows: list[Row], language: str) -> Row:
    found = compare_with_visitors(rows)
    text = say(found, language)
    if "measure" in found:
        measure = say(f"column.{found['measure']}", language).lower()
        text += " " + say(found | {"code": "correlations", "measure": measure}, language)
    blank = dict.fromkeys(("score_correlation", "visitors_correlation"))
    return blank | found | {"verdict": found["code"], "text": text}


def _unmatched(
    connection: sa.Connection, campaign: Campaign, credits: list[Credit], hired: set[str], language: str
) -> list[Row]:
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
            groups[
                each["tag"] or address or each["coupon"] or say("no_subject", language), reason or "elsewhere"
            ].append(each)
    return [
        {"subject": subject, "reason": reason, "reason_text": say(f"unmatched.{reason}", language)}
        | settle(reports)
        for (subject, reason), reports in sorted(groups.items())
    ]


def _notes(rows: list[Row], own: dict[str | None, list[Report]], language: str) -> list[str]:
    silent = sum(all(row[name] is None for name in ("clicks", "orders", "revenue")) for row in rows)
    if silent == len(rows):
        return [say("no_sales", language)]
    notes = [say("intervals", language)]
    if silent:
        notes.append(say({"code": "some_without_sales", "count": silent}, language))
    ways = (
        {each["order_key"] is not None or (each["tag"], each["coupon"]) for each in reports if each["orders"]}
        for reports in own.values()
    )
    return notes + [say("overlapping", language)] * any(len(kinds) > 1 for kinds in ways)
