"""What the books should say, kept the plain way. It shares no code with the product."""

from dataclasses import dataclass, field
from datetime import date

GOODS, FEE, BUDGET, PLACES = 10_000, 30_000, 150_000, 3


@dataclass
class Account:
    """One blogger in one campaign."""

    is_hired: bool = False
    was_hired: bool = False
    fee: int = FEE
    is_shipped: bool = False
    paid: int = 0
    coupons: list[str] = field(default_factory=list)
    post: str | None = None

    @property
    def cost(self):
        return self.fee + GOODS if self.is_hired else self.paid + GOODS * self.is_shipped


@dataclass(frozen=True)
class Sale:
    """One line of an order, and whose it truly is."""

    shop: str
    order: int
    line: int
    day: date
    won: int
    campaign: str
    blog_id: str
    tag: str
    coupon: str


@dataclass
class Export:
    sales: list[Sale] = field(default_factory=list)
    cancelled: set[Sale] = field(default_factory=set)
    has_order_numbers: bool = True
    clicked: set[tuple[str, str, date]] = field(default_factory=set)
    """Each campaign, blogger and day that it covers. A link gets ten clicks a day."""


def results(exports, campaign, blog_id):
    """Clicks, orders and revenue, from the exports that have not been undone."""
    seen = {
        sale
        for each in exports
        for sale in each.sales
        if (sale.campaign, sale.blog_id) == (campaign, blog_id)
    }
    kept = seen - {sale for each in exports for sale in each.cancelled}
    numbered = {sale for each in exports if each.has_order_numbers for sale in each.sales}
    orders = {sale.order if sale in numbered else sale.line for sale in kept}
    days = {day for each in exports for *whose, day in each.clicked if whose == [campaign, blog_id]}
    return 10 * len(days), len(orders), sum(sale.won for sale in kept)
