"""Whose an outcome is: at most one blogger's, in at most one campaign."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from datetime import date
from typing import NamedTuple

from scoring.campaigns.counting import Report
from scoring.text.normalise import squeezed


@dataclass(frozen=True)
class Hire:
    code: str
    labels: frozenset[str]
    """What a file may call the campaign, squeezed: its code, name and product."""
    starts_on: date
    blog_id: str
    tag: str
    coupons: tuple[str, ...]
    log_nos: tuple[str, ...]


class Credit(NamedTuple):
    report: Report
    blog_id: str | None
    code: str | None
    reason: str | None = None
    """Why no campaign has it."""


def attribute(reports: Sequence[Report], hires: Iterable[Hire]) -> list[Credit]:
    """A link outranks a coupon, which is passed on more easily."""
    known: dict[tuple[str, str | None], list[Hire]] = defaultdict(list)
    for hire in hires:
        for key in (("tag", hire.tag), ("blog_id", hire.blog_id), *(("coupon", c) for c in hire.coupons)):
            known[key].append(hire)
    return [_credit(report, known) for report in reports]


def _credit(report: Report, known: dict[tuple[str, str | None], list[Hire]]) -> Credit:
    blog_id, tag, log_no = report["blog_id"], report["tag"], report["log_no"]
    if linked := known.get(("tag", tag)):
        return Credit(report, linked[0].blog_id, linked[0].code)
    if not blog_id and (couponed := known.get(("coupon", report["coupon"]))):
        return Credit(report, couponed[0].blog_id, couponed[0].code)
    # A marketer's own links often carry the bare blog id.
    hires = [] if blog_id and tag else known.get(("blog_id", blog_id or tag), [])
    if not hires:
        return Credit(report, blog_id, None, "not_hired" if blog_id else "unknown")
    blog_id, label = hires[0].blog_id, squeezed(report["campaign"] or "")
    if log_no:
        fitting = [hire for hire in hires if log_no in hire.log_nos]
        fitting = fitting or [hire for hire in hires if label in hire.labels and not hire.log_nos]
    else:
        fitting = [hire for hire in hires if not label or label in hire.labels]
        if (day := report["last_day"]) and label not in (hire.code for hire in fitting):
            begun = [hire for hire in fitting if hire.starts_on <= day]
            fitting = [hire for hire in begun if hire.starts_on == max(other.starts_on for other in begun)]
    if len(fitting) == 1:
        return Credit(report, blog_id, fitting[0].code)
    reason = "several_campaigns" if fitting else "other_post" if log_no else "other_campaign"
    return Credit(report, blog_id, None, reason)
