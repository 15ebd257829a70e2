"""A campaign on one page, for a client or a boss. It shows no blogger's fee, score or rehiring advice."""

from collections import Counter
from dataclasses import dataclass
from datetime import date, datetime
from itertools import accumulate
from typing import Literal, NamedTuple

from crawlers.korean_time import SEOUL
from ipsomun.campaigns.progress import read_member_rows
from ipsomun.campaigns.rows import MemberLine
from ipsomun.campaigns.sales.reports import ResultLine, read_report
from ipsomun.campaigns.store import Campaign, find_campaign
from ipsomun.warehouse.campaigns.order_sums import refresh_order_sums
from ipsomun.warehouse.schema import now
from ipsomun.workspace import Workspace
from scoring.campaigns.counting import added
from scoring.campaigns.returns import Totals
from scoring.notes import Note

SalesMeasure = Literal["revenue", "orders", "clicks"]
MOST_BARS, BEST_POSTS = 6, 5
_DOWN = ("removed", "not_found")
# Of the report's notes, those that say how far its sums can be trusted.
_CAUTIONS = (
    "no_sales",
    "some_without_sales",
    "no_coupon_sales",
    "no_link_sales",
    "overlapping",
    "conversion_of_some",
)


class Bar(NamedTuple):
    label: str | Note
    value: float


class BestPost(NamedTuple):
    member: MemberLine
    result: ResultLine


@dataclass(frozen=True)
class Summary:
    campaign: Campaign
    made_at: datetime
    is_made_up: bool
    totals: Totals
    hired_count: int
    delivered_count: int
    daily_visitors: float | None
    """Of the blogs that delivered, added up. It is their audience, and not the posts' readers."""
    reactions: float | None
    states: list[Bar]
    posts_by_day: list[tuple[date, int]]
    """A running total."""
    sales_measure: SalesMeasure
    """The first that is known."""
    by_sales: list[Bar]
    by_reactions: list[Bar]
    best: list[BestPost]
    notes: list[Note]


def summarise(workspace: Workspace, name: str) -> Summary:
    refresh_order_sums(workspace.warehouse)
    with workspace.warehouse.read() as connection:
        campaign = find_campaign(connection, name)
        campaign.require_frozen()
        report = read_report(connection, campaign)
        members = read_member_rows(connection, campaign)
    hired = [row for row in members if row["role"] == "hired" and not row["is_unanswered"]]
    results, totals = {row["blog_id"]: row for row in report.rows}, report.totals
    delivered = [row for row in hired if _is_delivered(row)]
    posts = [BestPost(row, results[row["blog_id"]]) for row in delivered]
    measure: SalesMeasure = "revenue" if totals["revenue"] else "orders" if totals["orders"] else "clicks"
    state_texts = {row["state"]: row["state_text"] for row in hired}
    states = Counter(row["state"] for row in hired)
    return Summary(
        campaign=campaign,
        made_at=now(),
        is_made_up=workspace.is_made_up,
        totals=totals,
        hired_count=len(hired),
        delivered_count=len(delivered),
        daily_visitors=added(row["daily_visitors"] for row in delivered),
        reactions=added([totals["likes"], totals["comments"]]),
        states=[Bar(state_texts[state], count) for state, count in states.most_common()],
        posts_by_day=_running_total(delivered),
        sales_measure=measure,
        by_sales=_highest([(row, row[measure]) for row in report.rows]),
        by_reactions=_highest([(row, _reactions(row)) for row in report.rows]),
        best=sorted(posts, key=lambda post: _merit(post.result), reverse=True)[:BEST_POSTS],
        notes=[
            *(note for note in report.notes if note["code"].rpartition(".")[2] in _CAUTIONS),
            *_reach_notes(delivered, report.rows),
        ],
    )


def _is_delivered(member: MemberLine) -> bool:
    """A post that was only named, and never seen, is not."""
    return bool(member["posted_at"] or member["title"]) and member["state"] not in _DOWN


def _reactions(row: ResultLine) -> float | None:
    return added([row["likes"], row["comments"]])


def _merit(row: ResultLine) -> list[float]:
    """A post that still needs a fix is not shown off ahead of one that is in order."""
    figures = (row["revenue"], row["orders"], row["clicks"], _reactions(row), row["views"])
    return [row["state"] != "needs_fix", *(figure or 0 for figure in figures)]


def _highest(figures: list[tuple[ResultLine, float | None]]) -> list[Bar]:
    bars = [Bar(row["nickname"] or row["blog_id"], value) for row, value in figures if value and value > 0]
    return sorted(bars, key=lambda bar: -bar.value)[:MOST_BARS]


def _running_total(delivered: list[MemberLine]) -> list[tuple[date, int]]:
    counts = Counter(at.astimezone(SEOUL).date() for row in delivered if (at := row["posted_at"]))
    days = sorted(counts)
    return list(zip(days, accumulate(counts[day] for day in days), strict=True))


def _reach_notes(delivered: list[MemberLine], results: list[ResultLine]) -> list[Note]:
    notes = [Note("papers.summary.reach_about")]
    if hidden := sum(row["daily_visitors"] is None for row in delivered):
        notes.append(Note("papers.summary.hidden_counters", count=hidden))
    if 0 < (viewed := sum(row["views"] is not None for row in results)) < len(delivered):
        notes.append(Note("papers.summary.some_views", count=viewed))
    return notes
