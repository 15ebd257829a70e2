"""What the money brought back, how sure that is, and what to do next time."""

from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np
from scipy.special import betaincinv, gammaincinv

from scoring.campaigns.counting import Figures, added
from scoring.campaigns.wording import Note

ENDS = (0.05, 0.95)
FEWEST_TO_COMPARE = 6
RESAMPLES = 1_000
RATES = tuple(
    f"{name}{end}" for name in ("conversion", "cost_per_order", "roas") for end in ("", "_low", "_high")
)
SUMS = ("cost", "clicks", "orders", "revenue", "refunds", "views", "likes", "comments")

Row = Mapping[str, Any]


def rates(row: Row, usual_order: float | None = None) -> Figures:
    """Conversion, cost per order and ROAS, with intervals. `usual_order` bounds the ROAS of no orders."""
    cost, orders, revenue = row["cost"], row["orders"], row["revenue"]
    found: Figures = dict.fromkeys(RATES) | _conversion(row["clicks"], orders)
    if cost and revenue is not None:
        found["roas"] = revenue / cost
    if cost and orders is not None:
        fewest, most = _count_interval(orders)
        found["cost_per_order_low"] = cost / most
        if orders:
            found |= {"cost_per_order": cost / orders, "cost_per_order_high": cost / fewest}
        if revenue is not None and (value := revenue / orders if orders else usual_order):
            found |= {"roas_low": fewest * value / cost, "roas_high": max(most * value, revenue) / cost}
    return found


def totals(rows: Sequence[Row]) -> Figures:
    sums = {name: added(rows, name) for name in SUMS}
    # Orders by coupon have no visits to be a share of.
    both = [row for row in rows if _conversion(row["clicks"], row["orders"])]
    conversion = dict.fromkeys(RATES[:3]) | _conversion(added(both, "clicks"), added(both, "orders"))
    return sums | rates(sums) | conversion


def advise(row: Row, overall: Row) -> tuple[str, Note]:
    """`row` has its rates and its post's `state`; `overall` is the campaign's totals."""
    if row["state"] in ("late", "removed"):
        return "no", {"code": "post_not_kept"}
    if row["roas_low"] is not None:
        if row["roas_low"] >= 1:
            is_unfixed = row["state"] == "needs_fix"
            return (
                ("promising", {"code": "pays_back_unfixed"})
                if is_unfixed
                else ("rehire", {"code": "pays_back"})
            )
        if row["roas_high"] < 1:
            return "no", {"code": "loses_money"}
        return (
            ("promising", {"code": "may_pay_back"})
            if row["roas"] >= 1
            else ("unproven", {"code": "too_few_orders"})
        )
    measure = next((name for name in ("orders", "clicks") if row[name] is not None and overall[name]), None)
    if measure is None:
        is_covered = (row["roas"] or 0) >= 1
        code = "may_pay_back" if is_covered else "no_figures" if row["revenue"] is None else "too_few_orders"
        return "promising" if is_covered else "unproven", {"code": code}
    share = row["cost"] / overall["cost"] if overall["cost"] else 1 / overall["count"]
    fewest, most = _count_interval(row[measure])
    if fewest > share * overall[measure]:
        return "rehire" if measure == "orders" else "promising", {"code": "cheap_results"}
    if most < share * overall[measure] and measure == "orders":
        return "no", {"code": "dear_results"}
    return "unproven", {"code": "too_few_orders"}


def compare_with_visitors(rows: Sequence[Row]) -> Note:
    """Which ranked the bloggers' results better, by a paired bootstrap of Spearman's correlation."""
    count = 0
    for measure in ("orders", "revenue", "clicks", "views", "likes"):
        triples = [(row[measure], row["score"], row["daily_visitors"]) for row in rows]
        known = np.array([triple for triple in triples if None not in triple], float).reshape(-1, 3)
        count = max(count, len(known))
        if len(known) >= FEWEST_TO_COMPARE and np.ptp(known[:, 0]):
            break
    else:
        return {"code": "too_few_to_compare", "count": count, "wanted": FEWEST_TO_COMPARE}
    size = len(known)
    draws = np.random.default_rng(0).multinomial(size, np.full(size, 1 / size), RESAMPLES)
    by_score, by_visitors = _rank_correlations(known, np.vstack([np.ones(size), draws]))
    low, high = np.quantile((by_score - by_visitors)[1:], ENDS).tolist()
    return {
        "code": "score_better" if low > 0 else "visitors_better" if high < 0 else "no_clear_difference",
        "measure": measure,
        "count": size,
        "score_correlation": float(by_score[0]),
        "visitors_correlation": float(by_visitors[0]),
        "difference_low": low,
        "difference_high": high,
    }


def _rank_correlations(values: np.ndarray, draws: np.ndarray) -> list[np.ndarray]:
    """The first column against each other one, in every resample. `draws` counts each row's copies."""
    ranks = [draws @ np.sign(column - column[:, None]) for column in values.T]
    spreads = [np.sqrt((draws * rank**2).sum(1)) for rank in ranks]
    return [
        (draws * ranks[0] * rank).sum(1) / np.maximum(spreads[0] * spread, 1e-12)
        for rank, spread in zip(ranks[1:], spreads[1:], strict=True)
    ]


def _conversion(clicks: int | None, orders: int | None) -> Figures:
    """Jeffreys' interval."""
    if not clicks or orders is None or orders > clicks:
        return {}
    low, high = betaincinv(orders + 0.5, clicks - orders + 0.5, ENDS).tolist()
    rate = orders / clicks
    return {"conversion": rate, "conversion_low": min(low, rate), "conversion_high": max(high, rate)}


def _count_interval(count: int) -> tuple[float, float]:
    """Jeffreys' interval for a Poisson count."""
    low, high = gammaincinv(count + 0.5, ENDS).tolist()
    return min(low, count), high
