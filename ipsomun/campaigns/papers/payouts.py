"""Who is still owed a parcel or a fee, and how each fee parts into a transfer and tax."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

from crawlers.money import VAT, withheld_taxes
from crawlers.naver_blog.addresses import parse_address
from ipsomun.campaigns.progress import read_member_rows
from ipsomun.campaigns.rows import MemberLine
from ipsomun.campaigns.store import Campaign, find_campaign
from ipsomun.errors import UserError
from ipsomun.workspace import Workspace
from scoring.campaigns.standing import DELIVERED


class Payout(NamedTuple):
    """In won. `due` is `transfer` and the two withheld taxes, and also `supply` and `vat`."""

    due: int
    supply: int
    vat: int
    income_tax: int
    local_tax: int
    transfer: int


class Payee(NamedTuple):
    member: MemberLine
    is_business: bool
    payout: Payout

    @property
    def is_ready(self) -> bool:
        return self.member["state"] in DELIVERED


@dataclass(frozen=True)
class Owed:
    campaign: Campaign
    parcels: list[MemberLine]
    payees: list[Payee]
    paid: int
    """So far, to drop-outs too."""

    @property
    def total(self) -> Payout:
        return total_of(self.payees)


def payout_of(due: int, tax: str | None) -> Payout:
    """A fee is what the payer spends. Each payment is taxed, unless the fee was agreed with VAT."""
    if tax == VAT:
        return Payout(due, due - due // 11, due // 11, 0, 0, due)
    income_tax, local_tax = withheld_taxes(due)
    return Payout(due, due, 0, income_tax, local_tax, due - income_tax - local_tax)


def total_of(payees: Sequence[Payee]) -> Payout:
    return Payout(*(sum(getattr(each.payout, part) for each in payees) for part in Payout._fields))


def still_owed(workspace: Workspace, name: str) -> Owed:
    with workspace.warehouse.read() as connection:
        campaign = find_campaign(connection, name)
        members, standings = read_member_rows(connection, campaign), campaign.standings(connection)
    taxes = {blog_id: each.terms.tax for blog_id, each in standings.items() if each.terms}
    return Owed(
        campaign,
        [row for row in members if standings[row["blog_id"]].awaits_product],
        [
            Payee(row, taxes[row["blog_id"]] == VAT, payout_of(row["due"], taxes[row["blog_id"]]))
            for row in members
            if row["due"]
        ],
        sum(row["paid"] for row in members),
    )


def named_among(bloggers: Sequence[str], owed: Sequence[MemberLine], refusal: str) -> set[str]:
    """So that nobody is sent a second parcel, or paid twice, by being named again."""
    named = {parse_address(blogger).blog_id for blogger in bloggers}
    if others := named - {row["blog_id"] for row in owed}:
        raise UserError(refusal, blog_ids=sorted(others))
    return named
