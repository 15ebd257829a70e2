"""Shortlisting 1,000 applicants, beside the same integer programme handed to SciPy whole."""

import tempfile
from pathlib import Path

import numpy as np
from scipy.optimize import Bounds, LinearConstraint, milp

from benchmarks.timing.measuring import Measurement, best_seconds
from ipsomun.campaigns.briefs import create_campaign
from ipsomun.campaigns.choosing.shortlists import shortlist
from ipsomun.settings import Settings
from ipsomun.warehouse.bulk import insert_rows
from ipsomun.warehouse.tables.campaigns import campaign_vettings, fact_applications
from ipsomun.workspace import Workspace

APPLICANTS, PLACES, BUDGET, EXTRA, GOODS = 1_000, 20, 2_000_000, 300_000, 25_000
TARGET_SECONDS = 2


def measure(corpus: Path) -> list[Measurement]:
    """The corpus has no fees, so they are made up. They rise with the score, which makes the choice hard."""
    dice = np.random.default_rng(0)
    scores = dice.beta(2, 3, APPLICANTS).round(4)
    fees = (scores**2 * 400_000 * dice.lognormal(0, 0.3, APPLICANTS)).round(-3).astype(int)
    with tempfile.TemporaryDirectory() as folder:
        workspace = Workspace.open(Path(folder), Settings(warehouse_url=None))
        brief = {"product": "칼림바", "budget": BUDGET, "places": PLACES, "product_cost": GOODS}
        code = create_campaign(workspace, "benchmark", **brief).campaign.code
        keys = [{"code": code, "blog_id": f"blog{number}"} for number in range(APPLICANTS)]
        asked = [
            key | {"sheet": 0, "row_number": number, "fee": int(fees[number]), "revision": 1}
            for number, key in enumerate(keys)
        ]
        vetted = [
            key | {"state": "accepted", "vetting": {"score": score}}
            for key, score in zip(keys, scores.tolist(), strict=True)
        ]
        with workspace.warehouse.write() as connection:
            insert_rows(connection, fact_applications, asked)
            insert_rows(connection, campaign_vettings, vetted)
        seconds = best_seconds(lambda: shortlist(workspace, "benchmark", extra=EXTRA))
        total = shortlist(workspace, "benchmark").total_score
        workspace.warehouse.engine.dispose()
    costs = fees + GOODS
    peer_seconds = best_seconds(lambda: [_whole(scores, costs, money) for money in (BUDGET, BUDGET + EXTRA)])
    best = _whole(scores, costs, BUDGET)
    return [
        Measurement(
            "Shortlist 1,000 applicants from the warehouse, with reasons and what more money would buy",
            seconds,
            "SciPy's milp on all applicants, for both budgets",
            peer_seconds,
            f"{TARGET_SECONDS} s",
            seconds <= TARGET_SECONDS and abs(total - best) < 1e-6,
            note=f"Total score {total:.4f}; the peer's {best:.4f}.",
        )
    ]


def _whole(scores: np.ndarray, costs: np.ndarray, budget: int) -> float:
    ones = np.ones_like(scores)
    limits = LinearConstraint(np.array([costs, ones]), ub=[budget, PLACES])
    return -milp(
        -scores, constraints=limits, integrality=ones, bounds=Bounds(0, 1), options={"mip_rel_gap": 0}
    ).fun
