"""The figures in one row of an export, with what its status does to them."""

import re

from crawlers.errors import InputError
from crawlers.files.kinds.campaigns.outcome_columns import MEASURES
from crawlers.files.tables.rows import Row

_AMOUNTS = ("revenue", "net_revenue", "refunds")
_UNDONE = re.compile("취소|환불|반품|cancel|refund|return|void", re.IGNORECASE)
_STILL_PAID = re.compile("철회|거부|거절|요청|부분|partial|request|reject", re.IGNORECASE)
_NEVER_PAID = re.compile(
    "(?:입금|결제) ?(?:대기|전|실패|기한|만료)|미 ?(?:결제|입금)|unpaid|not paid", re.IGNORECASE
)
_NOT_YET_PAID = re.compile("pending|awaiting payment|failed|expired", re.IGNORECASE)
_POINTED = re.compile(r"-?[1-9]\d{0,2}\.\d{3}")


def read_figures(row: Row) -> dict[str, float]:
    """Revenue is before refunds. An order that nobody paid for is neither a sale nor a refund."""
    figures = {}
    for name in row.columns.positions.keys() & MEASURES:
        # Won have no decimals, and read as a count 30.000 is refused rather than taken for 30.
        is_amount = name == "would_buy_votes" or (
            name in _AMOUNTS and not _POINTED.fullmatch(row.raw(name).strip())
        )
        if (value := row.amount(name) if is_amount else row.count(name)) is not None:
            figures[name] = value
    if figures.get("would_buy_votes", 0) < 0:
        raise InputError("files.outcomes.negative_votes")
    if "refunds" in figures:
        figures["refunds"] = abs(figures["refunds"])
    if (net := figures.pop("net_revenue", None)) is not None:
        gross = figures.setdefault("revenue", net + figures.get("refunds", 0))
        if gross > net:
            figures.setdefault("refunds", gross - net)
    is_undone = _is_undone(row)
    if figures.get("revenue", 0) < 0:
        figures["refunds"] = max(-figures.pop("revenue"), figures.get("refunds", 0))
        if "orders" in figures:
            figures.setdefault("refunded_orders", figures.pop("orders"))
    elif is_undone:
        figures["refunds"] = figures.get("refunds") or figures.get("revenue", 0)
        figures["refunded_orders"] = figures.get("orders", 1)
    return figures


def _is_undone(row: Row) -> bool:
    status, claim = (row.name(field) or "" for field in ("status", "claim"))
    if _NEVER_PAID.search(f"{status} {claim}") or (
        _NOT_YET_PAID.search(status) and not _UNDONE.search(status)
    ):
        raise InputError("files.outcomes.unpaid")
    return bool(row.flag("is_refunded")) or any(
        _UNDONE.search(state) and not _STILL_PAID.search(state) for state in (status, claim)
    )
