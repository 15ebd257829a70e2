"""What can happen between a campaign and a blogger. An event is never changed: a later one corrects it.

A class's name, in snake case, is the event's stored name, and its fields are the stored detail.
"""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any, Literal

from scoring.notes import Note


@dataclass(frozen=True)
class Event:
    @classmethod
    def name(cls) -> str:
        return re.sub("(?<=.)(?=[A-Z])", "_", cls.__name__).lower()


@dataclass(frozen=True)
class Offered(Event):
    """Invited without a sheet. A fee is in won, with any tax; `tax` is `withheld` or `vat` where known."""

    fee: int | None = None
    tax: str | None = None


@dataclass(frozen=True)
class FeeAgreed(Event):
    """None goes back to the fee that was asked or offered."""

    fee: int | None
    tax: str | None = None


@dataclass(frozen=True)
class Terms(Event):
    """On which a blogger joins a frozen list. No later sheet, brief or vetting changes them."""

    place: int
    fee: int
    goods: int
    """The product and its shipping, in won."""
    tax: str | None = None
    score: float | None = None
    daily_visitors: float | None = None


class Reserved(Terms):
    pass


class Hired(Terms):
    pass


class Released(Event):
    """The list was unfrozen."""


class Dropped(Event):
    pass


@dataclass(frozen=True)
class CouponIssued(Event):
    """Their earlier coupons stay theirs."""

    coupon: str
    is_suggested: bool = False
    """Made up here, so the shop may not have it."""


@dataclass(frozen=True)
class CouponWithdrawn(Event):
    coupon: str


class Shipped(Event):
    pass


class ShipmentWithdrawn(Event):
    pass


@dataclass(frozen=True)
class Posted(Event):
    log_no: str
    found_by: Literal["link", "words", "person"]


@dataclass(frozen=True)
class PostWithdrawn(Event):
    """It was not this campaign's post after all."""

    log_no: str


@dataclass(frozen=True)
class Checked(Event):
    """Recorded whenever the post or its state has changed."""

    state: str
    findings: Sequence[Mapping[str, Any]]
    log_no: str | None = None
    title: str | None = None
    disclosure_code: str | None = None
    disclosure_evidence: Note | None = None


@dataclass(frozen=True)
class DisclosureRuled(Event):
    """It stands while the post's text has this key."""

    is_adequate: bool
    text_key: int


@dataclass(frozen=True)
class LinkRuled(Event):
    """Whether these shortened links lead to the blogger's own."""

    is_right: bool
    links: Sequence[str]


@dataclass(frozen=True)
class Paid(Event):
    """Won toward the fee, with any tax. Below zero, it takes a payment back."""

    amount: int


EVENTS: dict[str, type[Event]] = {
    kind.name(): kind
    for kind in (
        *(Offered, FeeAgreed, Reserved, Hired, Released, Dropped, CouponIssued, CouponWithdrawn),
        *(Shipped, ShipmentWithdrawn, Posted, PostWithdrawn, Checked, DisclosureRuled, LinkRuled, Paid),
    )
}
