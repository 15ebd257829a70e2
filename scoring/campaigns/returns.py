"""What the money brought back, how sure that is, and what to do next time."""

import warnings
from collections.abc import Sequence
from typing import Final, TypedDict, cast

import numpy as np
from scipy.special import betaincinv, gammaincinv

from scoring.campaigns.counting import Figures, added
from scoring.notes import Note

ENDS = (0.05, 0.95)
FEWEST_TO_COMPARE = 6
RESAMPLES = 1_000
FEWEST_FOR_USUAL = 4
STRONG_REACTIONS = 1.5
"""Times the campaign's usual post."""
VERY_LATE_DAYS = 7
FEWEST_TOP_DAYS = 3
"""In the top 10 of a search. A new post is often there for a day or two."""
RATES = tuple(
    f"{name}{end}" for name in ("conversion", "cost_per_order", "roas") for end in ("", "_low", "_high")
)
SUMS: Final = ("cost", "clicks", "orders", "revenue", "refunds", "views", "likes", "comments")
MEASURES: Final = ("orders", "revenue", "clicks", "views", "likes")


class Rates(TypedDict):
    conversion: float | None
    conversion_low: float | None
    conversion_high: float | None
    cost_per_order: float | None
    cost_per_order_low: float | None
    cost_per_order_high: float | None
    roas: float | None
    roas_low: float | None
    roas_high: float | None


class Spending(Figures):
    cost: int


class Totals(Spending, Rates):
    count: int


class Result(Spending, Rates):
    """One blogger's. `state` is their post's."""

    state: str
    role: str
    days_late: int
    is_partial: bool
    """Sales by their link, or by their coupon, have not been imported."""
    score: float | None
    daily_visitors: float | None


def rates(row: Spending, usual_order: float | None = None) -> Rates:
    """Conversion, cost per order and ROAS, with intervals. `usual_order` bounds the ROAS of no orders."""
    cost, orders, revenue = row["cost"], row["orders"], row["revenue"]
    found = dict.fromkeys(RATES) | _conversion(row["clicks"], orders)
    if cost and revenue is not None:
        found["roas"] = revenue / cost
    if cost and orders is not None:
        fewest, most = _count_interval(orders)
        found["cost_per_order_low"] = cost / most
        if orders:
            found |= {"cost_per_order": cost / orders, "cost_per_order_high": cost / fewest}
        if revenue is not None and (value := revenue / orders if orders else usual_order):
            found |= {"roas_low": fewest * value / cost, "roas_high": max(most * value, revenue) / cost}
    return cast(Rates, found)


def totals(rows: Sequence[Spending]) -> Totals:
    sums = cast(Spending, {name: added(row[name] for row in rows) for name in SUMS})
    # Orders by coupon have no visits to be a share of.
    both = [row for row in rows if _conversion(row["clicks"], row["orders"])]
    conversion = _conversion(added(row["clicks"] for row in both), added(row["orders"] for row in both))
    return cast(Totals, {**sums, **rates(sums), **dict.fromkeys(RATES[:3]), **conversion, "count": len(rows)})


def reactions_of(row: Figures) -> float | None:
    return added([row["likes"], row["comments"]])


def usual_reactions(rows: Sequence[Figures]) -> float | None:
    """The median post's, where there are enough to compare."""
    known = [count for row in rows if (count := reactions_of(row)) is not None]
    return float(np.median(known)) if len(known) >= FEWEST_FOR_USUAL else None


def advise_drop_out(state: str | None) -> tuple[str, Note]:
    """Taking someone off the list does not excuse the post that they already owed."""
    is_owed = state in ("late", "removed")
    return ("no", Note("post_not_kept")) if is_owed else ("unproven", Note("off_the_list"))


def advise(
    row: Result,
    overall: Totals,
    usual: float | None = None,
    top_days: int | None = None,
    *,
    is_before_deadline: bool = False,
) -> tuple[str, Note]:
    """Sales speak first. Lateness takes a step off, and strong reactions or the top of search add one.

    `usual` is of reactions. `top_days` are those on which the post was seen in the top 10.
    """
    if row["role"] != "hired":
        return advise_drop_out(row["state"])
    if row["state"] in ("late", "removed"):
        return "no", Note("post_not_kept")
    advice, reason = _advise_by_results(row, overall)
    if advice == "no" and row["is_partial"]:
        advice, reason = "unproven", Note("partial_sales")
    days, reactions = row["days_late"], reactions_of(row)
    if days and advice == "rehire":
        return "promising", Note("sells_but_late", days=days)
    is_strong = (
        reactions and usual is not None and _count_interval(reactions)[0] > STRONG_REACTIONS * max(usual, 1)
    )
    is_seen = is_strong or (top_days or 0) >= FEWEST_TOP_DAYS
    if is_seen and advice == "no":
        code = "read_not_bought" if is_strong else "found_not_bought"
        return "unproven", Note(code, reactions=reactions, usual=usual)
    if is_seen and advice == "unproven" and not days and row["state"] in ("live", "ended"):
        code = "strong_reactions" if is_strong else "top_of_search"
        return "promising", Note(code, reactions=reactions, usual=usual)
    if days >= VERY_LATE_DAYS and advice == "unproven" and not (is_seen or row["is_partial"]):
        return "no", Note("very_late", days=days)
    is_unseen = row["state"] in ("not_yet", "could_not_check")
    if advice == "no" and (is_unseen or (is_before_deadline and row["state"] == "not_checked")):
        return "unproven", Note("not_posted_yet")
    return advice, reason


def _advise_by_results(row: Result, overall: Totals) -> tuple[str, Note]:
    low, high, is_covered = row["roas_low"], row["roas_high"], (row["roas"] or 0) >= 1
    if low is not None and high is not None:
        if low >= 1 and row["state"] == "needs_fix":
            return "promising", Note("pays_back_unfixed")
        if low >= 1:
            return "rehire", Note("pays_back")
        if high < 1:
            return "no", Note("loses_money")
    else:
        for measure in ("orders", "clicks"):
            if (count := row[measure]) is not None and (total := overall[measure]):
                share = row["cost"] / overall["cost"] if overall["cost"] else 1 / overall["count"]
                return _advise_by_share(measure, count, share * total)
    if is_covered:
        return "promising", Note("may_pay_back")
    return "unproven", Note("no_figures" if row["revenue"] is None else "too_few_orders")


def _advise_by_share(measure: str, count: float, expected: float) -> tuple[str, Note]:
    fewest, most = _count_interval(count)
    if fewest > expected:
        return "rehire" if measure == "orders" else "promising", Note("cheap_results")
    if most < expected and measure == "orders":
        return "no", Note("dear_results")
    return "unproven", Note("too_few_orders")


def compare_with_visitors(rows: Sequence[Result]) -> Note:
    """Which ranked the bloggers' results better, by a paired bootstrap of Spearman's correlation."""
    count = 0
    for measure in MEASURES:
        triples = [(row[measure], row["score"], row["daily_visitors"]) for row in rows]
        known = np.array([triple for triple in triples if None not in triple], float).reshape(-1, 3)
        count = max(count, len(known))
        if len(known) >= FEWEST_TO_COMPARE and np.ptp(known[:, 0]):
            return _compared(measure, *known.T)
    return Note("too_few_to_compare", count=count, wanted=FEWEST_TO_COMPARE)


def _compared(measure: str, results: np.ndarray, scores: np.ndarray, visitors: np.ndarray) -> Note:
    from scipy import stats

    def correlation(one: np.ndarray, other: np.ndarray) -> np.ndarray:
        """A column of one value ranks nobody, which counts as no correlation."""
        ranks = stats.rankdata([one, other], axis=-1)
        return np.nan_to_num(stats.pearsonr(*ranks, axis=-1).statistic)

    def lead(results: np.ndarray, scores: np.ndarray, visitors: np.ndarray, axis: int) -> np.ndarray:
        return correlation(results, scores) - correlation(results, visitors)

    with warnings.catch_warnings(action="ignore", category=stats.DegenerateDataWarning):
        low, high = stats.bootstrap(
            (results, scores, visitors),
            lead,
            paired=True,
            n_resamples=RESAMPLES,
            confidence_level=ENDS[1] - ENDS[0],
            method="percentile",
            rng=0,
        ).confidence_interval
        return Note(
            "score_better" if low > 0 else "visitors_better" if high < 0 else "no_clear_difference",
            measure=measure,
            count=len(results),
            score_correlation=float(correlation(results, scores)),
            visitors_correlation=float(correlation(results, visitors)),
            difference_low=float(low),
            difference_high=float(high),
        )


def _conversion(clicks: float | None, orders: float | None) -> dict[str, float | None]:
    """Jeffreys' interval."""
    if not clicks or orders is None or orders > clicks:
        return {}
    low, high = betaincinv(orders + 0.5, clicks - orders + 0.5, ENDS).tolist()
    rate = orders / clicks
    return {"conversion": rate, "conversion_low": min(low, rate), "conversion_high": max(high, rate)}


def _count_interval(count: float) -> tuple[float, float]:
    """Jeffreys' interval for a Poisson count."""
    low, high = gammaincinv(count + 0.5, ENDS).tolist()
    return min(low, count), high
