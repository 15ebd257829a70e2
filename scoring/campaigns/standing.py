"""Where a blogger stands in a campaign: what their events add up to."""

from dataclasses import dataclass, field, replace
from datetime import datetime
from typing import Literal, NamedTuple

from scoring.campaigns import events
from scoring.campaigns.events import Event

Role = Literal["hired", "reserve", "dropped", "released"]
ROLES: tuple[Role, ...] = ("hired", "reserve", "dropped", "released")
DELIVERED = ("live", "ended")


class Entry(NamedTuple):
    """An event in a campaign's list."""

    number: int
    blog_id: str
    event: Event
    at: datetime
    confirmed_at: datetime | None = None
    """When a later check last found the same."""


@dataclass
class Standing:
    blog_id: str
    role: Role | None = None
    """`released` was hired on a list that was then unfrozen."""
    was_hired: bool = False
    """Once their link and coupon are out, what these bring is theirs for good."""
    offer: events.Offered | None = None
    agreed: events.FeeAgreed | None = None
    terms: events.Terms | None = None
    coupons: list[events.CouponIssued] = field(default_factory=list)
    shipped_at: datetime | None = None
    posts: list[events.Posted] = field(default_factory=list)
    """The last counts. Those before it were put up again."""
    check: events.Checked | None = None
    check_number: int | None = None
    checked_at: datetime | None = None
    disclosure_ruling: events.DisclosureRuled | None = None
    link_ruling: events.LinkRuled | None = None
    paid: int = 0

    @property
    def coupon(self) -> str | None:
        return self.coupons[-1].coupon if self.coupons else None

    @property
    def post(self) -> events.Posted | None:
        return self.posts[-1] if self.posts else None

    @property
    def log_no(self) -> str | None:
        return self.post.log_no if self.post else None

    @property
    def state(self) -> str | None:
        """Their post's, at the latest check."""
        return self.check.state if self.check else None

    @property
    def days_late(self) -> int:
        findings = self.check.findings if self.check else ()
        return next((each["days"] for each in findings if each["code"] == "posted_late"), 0)

    @property
    def fee(self) -> int:
        return self.terms.fee if self.terms else 0

    @property
    def price(self) -> int:
        """What hiring them costs, on the terms of the list."""
        return self.fee + (self.terms.goods if self.terms else 0)

    @property
    def due(self) -> int:
        return max(self.fee - self.paid, 0) if self.role == "hired" else 0

    @property
    def awaits_product(self) -> bool:
        """Whoever has posted has it, even if nobody recorded the shipment."""
        return self.role == "hired" and not self.shipped_at and not self.post

    @property
    def cost(self) -> int:
        """What the campaign has spent or still owes. Whoever is off the list costs only what has gone out."""
        has_goods = self.role == "hired" or self.shipped_at
        return self.paid + self.due + (self.terms.goods if self.terms and has_goods else 0)

    def apply(self, entry: Entry) -> None:
        match event := entry.event:
            case events.Offered():
                self.offer = event
            case events.FeeAgreed(fee=None):
                self.agreed = None
            case events.FeeAgreed(fee=int(fee)):
                self.agreed = event
                self.terms = self.terms and replace(self.terms, fee=fee, tax=event.tax)
            case events.Reserved():
                self.role, self.terms = "reserve", event
            case events.Hired():
                self.role, self.terms, self.was_hired = "hired", event, True
            case events.Released():
                self.role = "released" if self.was_hired else None
                self._forget_check()
            case events.Dropped():
                self.role = "dropped"
            case events.CouponIssued():
                self.coupons = [*(each for each in self.coupons if each.coupon != event.coupon), event]
            case events.CouponWithdrawn():
                self.coupons = [each for each in self.coupons if each.coupon != event.coupon]
            case events.Shipped():
                self.shipped_at = entry.at
            case events.ShipmentWithdrawn():
                self.shipped_at = None
            case events.Posted():
                self._set_posts([*(each for each in self.posts if each.log_no != event.log_no), event])
            case events.PostWithdrawn():
                self._set_posts([each for each in self.posts if each.log_no != event.log_no])
            case events.Checked():
                self.check, self.check_number = event, entry.number
                self.checked_at = entry.confirmed_at or entry.at
            case events.DisclosureRuled():
                self.disclosure_ruling = event
            case events.LinkRuled():
                self.link_ruling = event
            case events.Paid():
                self.paid += event.amount

    def _set_posts(self, posts: list[events.Posted]) -> None:
        before, self.posts = self.log_no, posts
        if self.log_no != before:
            self._forget_check()

    def _forget_check(self) -> None:
        self.check = self.check_number = self.checked_at = self.disclosure_ruling = self.link_ruling = None


def standings_of(entries: list[Entry]) -> dict[str, Standing]:
    standings: dict[str, Standing] = {}
    for entry in entries:
        if entry.blog_id not in standings:
            standings[entry.blog_id] = Standing(entry.blog_id)
        standings[entry.blog_id].apply(entry)
    return standings
