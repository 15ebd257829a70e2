"""Data checks. A run that fails one is not published, and readers keep the last good results."""

from collections import Counter
from collections.abc import Collection, Mapping
from typing import Any

import sqlalchemy as sa

from ipsomun.errors import UserError
from ipsomun.warehouse.database import read_rows
from ipsomun.warehouse.publishing import recent_runs
from ipsomun.warehouse.tables.products import products
from ipsomun.warehouse.tables.rankings import is_good_list, result_products, result_rankings
from ipsomun.warehouse.tables.runs import published, runs
from ipsomun.workspace import Workspace
from scoring.influencers.settings import TOP
from scoring.notes import Note

# A small count can halve by chance.
FEWEST_TO_COMPARE = 20
ROUNDING = 1e-6
# Bloggers at the edge of a top ten change places whenever any fact is added.
MOST_DISPLACED = 2


def check_before_publishing(
    workspace: Workspace,
    name: str,
    counts: Mapping[str, int],
    scores: Mapping[str, Any],
    may_fall: Collection[str] = (),
) -> None:
    """Refuse empty `counts`, a collapse in any but `may_fall`, and `scores` that are not from 0 to 1."""
    import numpy as np

    if not any(counts.values()):
        raise UserError("operations.checks.empty")
    for score, values in scores.items():
        numbers = np.asarray(values, dtype=float)
        if wrong := np.count_nonzero(~((numbers >= -ROUNDING) & (numbers <= 1 + ROUNDING))):
            raise UserError("operations.checks.out_of_range", count=int(wrong), score=score)
    with workspace.warehouse.read() as connection:
        earlier = recent_runs(connection, name)
    summary = earlier[0]["summary"] if earlier else {}
    if summary.get("is_fall_expected"):
        return
    for what, before in summary.get("counts", {}).items():
        count = before if what in may_fall else counts.get(what, before)
        if before >= FEWEST_TO_COMPARE and count < before * (1 - workspace.settings.checks.largest_fall):
            raise UserError(
                "operations.checks.fell", what=Note(f"operations.counted.{what}"), before=before, after=count
            )


def check_others_keep_their_lists(
    workspace: Workspace, name: str, tops: Mapping[str, Collection[str]]
) -> None:
    """For a run in mid-crawl, whose facts are partial. `tops` has its first bloggers by product key."""
    place, listed = result_rankings.c, result_products.c
    query = (
        sa.select(products.c.name, place.product_key, place.blog_id)
        .select_from(published(result_rankings))
        .join(result_products, (listed.run_id == place.run_id) & (listed.product_key == place.product_key))
        .join(products, products.c.product_key == place.product_key)
        .where(runs.c.name == name, place.place <= TOP, is_good_list)
    )
    lost = Counter(
        row["name"]
        for row in workspace.warehouse.rows(query)
        if row["blog_id"] not in tops.get(row["product_key"], ())
    )
    for product, count in sorted(lost.items()):
        if count > MOST_DISPLACED:
            raise UserError("crawling.first_list.unsettling", product=product)


def expect_fall(connection: sa.Connection) -> None:
    """A person removed data on purpose or accepts a fall, so the next run is not compared with the last."""
    for run in read_rows(connection, sa.select(runs.c.run_id, runs.c.summary)):
        summary = run["summary"] | {"is_fall_expected": True}
        connection.execute(runs.update().where(runs.c.run_id == run["run_id"]).values(summary=summary))
