"""Whose an outcome is: at most one blogger's, in at most one campaign."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from datetime import date
from typing import Literal, NamedTuple

from scoring.campaigns.counting import COUNTS, SALES, Report
from scoring.text.normalise import squeezed

Way = Literal["link", "coupon", "blogger"]


@dataclass(frozen=True)
class Hire:
    """Anyone who was ever hired, with all the coupons and posts that they have had."""

    code: str
    name: str
    product: str
    """Like `name`, squeezed. A file may call the campaign by either, or by its code."""
    starts_on: date
    blog_id: str
    tag: str
    coupons: tuple[str, ...]
    log_nos: tuple[str, ...]
    last_earlier_post: int = 0
    """The number of their last known post from before the start. Naver's numbers rise with time."""

    def could_have_posted(self, report: Report) -> bool:
        """Their post has not been found yet, and the row's is not known to be older than the campaign."""
        is_later = int(report["log_no"] or 0) > self.last_earlier_post
        return not self.log_nos and is_later and (report["last_day"] or date.max) >= self.starts_on

    def is_called(self, label: str) -> bool:
        return squeezed(label) in (self.code, self.name, self.product)


class Credit(NamedTuple):
    report: Report
    blog_id: str | None
    code: str | None
    reason: str | None = None
    """Why no campaign has it."""
    way: Way = "blogger"


class Attribution:
    """A link outranks a coupon, which is passed on more easily. A row by blogger goes by its date."""

    def __init__(self, hires: Iterable[Hire], reports: Sequence[Report]) -> None:
        self._by_tag: dict[str | None, Hire] = {}
        self._by_coupon: dict[str | None, list[Hire]] = defaultdict(list)
        self._by_blog: dict[str | None, list[Hire]] = defaultdict(list)
        for hire in hires:
            self._by_tag[hire.tag] = hire
            for coupon in hire.coupons:
                self._by_coupon[coupon].append(hire)
            self._by_blog[hire.blog_id].append(hire)
        self._totals: dict[tuple[object, ...], list[Report]] = defaultdict(list)
        for report in reports:
            if not report["is_listed"]:
                self._totals[_subject_and_period(report)].append(report)

    def credit(self, report: Report) -> Credit:
        blog_id, tag = report["blog_id"], report["tag"]
        if linked := self._by_tag.get(tag):
            return Credit(report, linked.blog_id, linked.code, way="link")
        # A marketer's own links often carry the bare blog id.
        hires = [] if blog_id and tag else self._by_blog.get(blog_id or tag, [])
        holders = self._by_coupon.get(report["coupon"])
        if holders and (not hires or holders[0].blog_id == hires[0].blog_id):
            # One blogger may keep a code from campaign to campaign.
            couponed = (self._by_date(report, holders) or holders)[0] if holders[1:] else holders[0]
            return Credit(report, couponed.blog_id, couponed.code, way="coupon")
        if not hires:
            return Credit(report, blog_id, None, "not_hired" if blog_id else "unknown")
        fitting = self._by_post(report, hires) if report["log_no"] else self._by_date(report, hires)
        if len(fitting) == 1:
            return Credit(report, hires[0].blog_id, fitting[0].code)
        reason = "several_campaigns" if fitting else "other_post" if report["log_no"] else "other_campaign"
        return Credit(report, hires[0].blog_id, None, reason)

    def _by_post(self, report: Report, hires: list[Hire]) -> list[Hire]:
        owners = [hire for hire in hires if report["log_no"] in hire.log_nos]
        without_post = [hire for hire in hires if hire.could_have_posted(report)]
        return owners or _first_named(self._labels(report, hires), without_post)

    def _by_date(self, report: Report, hires: list[Hire]) -> list[Hire]:
        labels, day = self._labels(report, hires), report["last_day"]
        named = [hire for hire in hires if any(map(hire.is_called, labels))] if labels else hires
        if not day or not named:
            return _first_named(labels, hires) if labels else hires
        begun = [hire for hire in named if hire.starts_on <= day]
        begun = begun or [hire for hire in hires if hire.starts_on <= day]
        if not begun:
            return _first_named([label for label in labels if label in (hire.code for hire in hires)], hires)
        latest = [hire for hire in begun if hire.starts_on == max(other.starts_on for other in begun)]
        return _first_named(labels, latest) or latest

    def _labels(self, report: Report, hires: list[Hire]) -> list[str]:
        """Totals that were imported into two campaigns are one row, if their figures or product agree."""
        if report["is_listed"] or not report["labels"]:
            return list(report["labels"])

        def products(row: Report) -> set[str]:
            return {hire.product for hire in hires if any(map(hire.is_called, row["labels"]))}

        return [
            label
            for other in self._totals[_subject_and_period(report)]
            if all(other[name] == report[name] for name in (*COUNTS, *SALES))
            or ((report["last_day"] or report["log_no"]) and products(other) & products(report))
            for label in other["labels"]
        ]


def attribute(reports: Sequence[Report], hires: Sequence[Hire]) -> list[Credit]:
    """`reports` are in the order in which they were imported."""
    credits = list(map(Attribution(hires, reports).credit, reports))
    campaigns = {hire.code: hire for hire in hires}
    dated: dict[object, list[Credit]] = defaultdict(list)
    for credit in credits:
        if series := _series_of_periods(credit):
            dated[series].append(credit)
    return [
        credit._replace(code=None, reason="straddles")
        if (series := _series_of_periods(credit)) and _straddles(credit, dated[series], campaigns)
        else credit
        for credit in credits
    ]


def _series_of_periods(credit: Credit) -> tuple[str | None, str | None] | None:
    """For totals by blogger or by coupon, which can run on through two campaigns. A link's cannot."""
    report = credit.report
    is_period = report["last_day"] and not report["is_listed"] and not report["log_no"]
    if not (credit.code and credit.way != "link" and is_period):
        return None
    return credit.blog_id, report["coupon"] if credit.way == "coupon" else None


def _straddles(credit: Credit, others: list[Credit], campaigns: dict[str, Hire]) -> bool:
    """Totals that reach back over days which an earlier campaign for the product has counted."""
    own, first_day = campaigns[credit.code or ""], credit.report["first_day"] or date.min
    return first_day < own.starts_on and any(
        (earlier := campaigns[other.code or ""]).starts_on < own.starts_on
        and (earlier.product == own.product or not credit.report["labels"])
        and first_day <= (other.report["last_day"] or date.min) < own.starts_on
        for other in others
    )


def _first_named(labels: Sequence[str], hires: list[Hire]) -> list[Hire]:
    return next(filter(None, ([hire for hire in hires if hire.is_called(label)] for label in labels)), [])


def _subject_and_period(report: Report) -> tuple[object, ...]:
    subject = report["blog_id"] or report["tag"] or report["coupon"]
    return subject, report["log_no"], report["first_day"], report["last_day"]
