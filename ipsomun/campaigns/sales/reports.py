"""A campaign's sales, and what they say."""

from collections import defaultdict
from typing import NamedTuple

import sqlalchemy as sa

from crawlers.korean_time import SEOUL
from ipsomun.campaigns.notes import as_message
from ipsomun.campaigns.progress import read_member_rows
from ipsomun.campaigns.rows import MemberLine
from ipsomun.campaigns.store import Campaign, all_campaigns, find_campaign
from ipsomun.market.positions.tracks import Hold, best_holds
from ipsomun.warehouse.campaigns.order_sums import refresh_order_sums
from ipsomun.warehouse.outcomes import credited_outcomes
from ipsomun.warehouse.schema import now
from ipsomun.workspace import Workspace
from scoring.campaigns.attribution import Credit
from scoring.campaigns.counting import Figures, Report, greatest, settle
from scoring.campaigns.returns import (
    Result,
    Spending,
    Totals,
    advise,
    compare_with_visitors,
    rates,
    totals,
    usual_reactions,
)
from scoring.campaigns.standing import Standing
from scoring.notes import Note
from scoring.text.normalise import squeezed

_ADVICE = ("rehire", "promising", "unproven", "no")


class ResultLine(Result):
    blog_id: str
    nickname: str | None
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


class Results(NamedTuple):
    totals: Totals
    rows: list[ResultLine]
    notes: list[Note]


class _Setting(NamedTuple):
    """What a blogger's result is judged against."""

    overall: Totals
    usual_reactions: float | None
    holds: dict[str, Hold]
    is_before_deadline: bool


def report(workspace: Workspace, name: str) -> SalesReport:
    refresh_order_sums(workspace.warehouse)
    with workspace.warehouse.read() as connection:
        return read_report(connection, find_campaign(connection, name))


def read_report(connection: sa.Connection, campaign: Campaign) -> SalesReport:
    credits = credited_outcomes(connection)
    overall, rows, notes = read_results(connection, campaign, credits)
    unmatched = _unmatched(connection, campaign, credits, {row["blog_id"] for row in rows})
    return SalesReport(
        overall, rows, _comparison([row for row in rows if row["role"] == "hired"]), unmatched, notes
    )


def read_results(connection: sa.Connection, campaign: Campaign, credits: list[Credit]) -> Results:
    standings = campaign.standings(connection)
    ours = [credit for credit in credits if credit.code == campaign.code]
    own: dict[str | None, list[Report]] = defaultdict(list)
    for credit in ours:
        own[credit.blog_id].append(credit.report)
    listed = _ways([credit for credit in ours if credit.report["is_listed"]])
    imported = _ways(ours)
    members = [
        member
        for member in read_member_rows(connection, campaign, with_letters=False)
        if member["blog_id"] in own
        or (not member["is_unanswered"] and (member["role"] == "hired" or standings[member["blog_id"]].cost))
    ]
    spent, partial = [], []
    for member in members:
        standing, reports = standings[member["blog_id"]], own.get(member["blog_id"], [])
        sells_by = _sells_by(campaign, standing, reports)
        cost = 0 if member["is_unanswered"] else standing.cost
        # A list of orders leaves out only those who brought none, if it covers every way that they sell.
        spent.append(_spending(member, cost, reports, is_listed=bool(listed) and sells_by <= listed))
        partial.append(bool(imported) and not sells_by <= imported)
    overall, deadline = totals(spent), campaign.brief.deadline
    is_before_deadline = bool(deadline and now().astimezone(SEOUL).date() <= deadline)
    setting = _Setting(overall, usual_reactions(spent), best_holds(connection, campaign), is_before_deadline)
    rows = [
        _line(member, standings[member["blog_id"]].days_late, spending, is_partial, setting)
        for member, spending, is_partial in zip(members, spent, partial, strict=True)
    ]
    rows.sort(
        key=lambda row: (
            _ADVICE.index(row["advice"]),
            -(row["roas"] or 0),
            -(row["orders"] or 0),
            row["blog_id"],
        )
    )
    notes = _notes(rows, own)
    if any(partial):
        notes.append(Note(f"campaigns.note.no_{'coupon' if 'link' in imported else 'link'}_sales"))
    return Results(overall, rows, notes)


def _ways(credits: list[Credit]) -> set[str]:
    """By which sales were reported. Those by blogger or by post hold both."""
    ways: set[str] = set()
    for credit in credits:
        if credit.report["orders"] is not None or credit.report["revenue"] is not None:
            is_both = credit.way == "blogger" or (credit.way == "link" and credit.report["coupon"])
            ways |= {"link", "coupon"} if is_both else {credit.way}
    return ways


def _sells_by(campaign: Campaign, member: Standing, reports: list[Report]) -> set[str]:
    has_link = campaign.brief.shop_url or any(each["tag"] for each in reports)
    has_coupon = not all(each.is_suggested for each in member.coupons)
    return {way for way, has in (("link", has_link), ("coupon", has_coupon)) if has}


def _spending(member: MemberLine, cost: int, reports: list[Report], *, is_listed: bool) -> Spending:
    row: Spending = {"cost": cost, **settle(reports)}
    row["likes"] = greatest([row["likes"], member["like_count"]])
    row["comments"] = greatest([row["comments"], member["comment_count"]])
    if is_listed and row["orders"] is None:
        row["orders"] = 0
    if row["orders"] == 0 and row["revenue"] is None and (is_listed or row["refunds"] is not None):
        row["revenue"] = 0.0
    return row


def _line(
    member: MemberLine, days_late: int, spending: Spending, is_partial: bool, setting: _Setting
) -> ResultLine:
    overall, usual, holds, is_before_deadline = setting
    usual_order = overall["revenue"] / overall["orders"] if overall["revenue"] and overall["orders"] else None
    result: Result = {
        "score": member["score"],
        "daily_visitors": member["daily_visitors"],
        "state": member["state"],
        "role": member["role"],
        "days_late": days_late,
        "is_partial": is_partial,
        **spending,
        **rates(spending, usual_order),
    }
    hold = holds.get(member["blog_id"])
    advice, reason = advise(
        result, overall, usual, hold.top_days if hold else None, is_before_deadline=is_before_deadline
    )
    said = as_message(reason)
    return {
        "blog_id": member["blog_id"],
        "nickname": member["nickname"],
        "state_text": member["state_text"] if member["role"] == "hired" else member["role_text"],
        "post_url": member["post_url"],
        **result,
        "advice": advice,
        "advice_text": Note(f"campaigns.advice.{advice}"),
        "advice_reason": Note("common.sentences", notes=[said, hold.text]) if hold else said,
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
    for each, blog_id, code, reason, _ in credits:
        if code == campaign.code:
            continue
        labels = set(map(squeezed, each["labels"]))
        is_since_start = not each["last_day"] or each["last_day"] >= campaign.brief.starts_on
        could_be = (
            not code and not labels & theirs and is_since_start and (blog_id in hired or not each["log_no"])
        )
        if labels & ours or could_be:
            address = "/".join(filter(None, (each["blog_id"], each["log_no"])))
            why = "not_hired" if reason and blog_id and blog_id not in hired else reason or "elsewhere"
            groups[each["tag"] or address or each["coupon"] or "", why].append(each)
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
    has_rate = [row["conversion"] is not None for row in rows if row["orders"] or row["clicks"]]
    if any(has_rate) and not all(has_rate):
        notes.append(Note("campaigns.note.conversion_of_some"))
    ways = (
        {each["is_listed"] or (bool(each["tag"]), bool(each["coupon"])) for each in reports if each["orders"]}
        for reports in own.values()
    )
    return notes + [Note("campaigns.note.overlapping")] * any(len(kinds) > 1 for kinds in ways)
