"""Scoring applicants from today's facts, without publishing a ranking."""

from collections.abc import Sequence

import numpy as np
import pandas as pd

from ipsomun.ranking.close_posts import ClosePosts
from ipsomun.ranking.list_lines import as_records, make_line
from ipsomun.ranking.publish import cited_posts, current_ranking, plain_records, rounded
from ipsomun.ranking.records import (
    Line,
)
from ipsomun.ranking.stored_run import read_rulings, with_ruling
from ipsomun.warehouse.products import find_product
from ipsomun.workspace import Workspace


def score_bloggers(
    workspace: Workspace, product: str, blog_ids: Sequence[str], method: str | None = None
) -> list[Line]:
    """A line for each of `blog_ids` that has a scored post, best first, whether or not they can be hired.

    Everything is recomputed, so that someone crawled a minute ago is measured as tonight's run will.
    """
    with workspace.warehouse.read() as connection:
        key, rulings = find_product(connection, product)["product_key"], read_rulings(connection)
    ranking = current_ranking(workspace, method)
    facts, model = ranking.facts, ranking.model
    close = ClosePosts(workspace, ranking, key)
    target = close.target([known.key for known in facts.products].index(key))
    is_asked = facts.bloggers["blog_id"].isin(blog_ids).to_numpy() & model.has_posts
    column = model.fill.column(target, np.flatnonzero(is_asked))
    rows = column.best(is_asked, None)
    summaries = ranking.summaries.assign(nickname=facts.bloggers["nickname"]).iloc[column.bloggers[rows]]

    name, method = facts.products[target.position].name, ranking.settings.method
    [dated] = plain_records(close.dates.iloc[[target.position]].to_frame("as_of"))
    as_of = dated["as_of"] and dated["as_of"].to_pydatetime()
    common = {"product": name, "method": method, "as_of": as_of, "run_id": None}
    columns = model.placings(target, column, rows) | {"rank": np.arange(len(rows)) + 1}
    products = np.where(columns["nearest"] >= 0, columns["nearest"], target.position)
    posts = cited_posts(ranking, close, pd.DataFrame({"blogger": columns["blogger"], "product": products}))
    lines = []
    for placing, summary in zip(as_records(columns), plain_records(rounded(summaries)), strict=True):
        nearest = placing["nearest"]
        cited = posts[placing["blogger"], nearest if nearest >= 0 else target.position]
        summary |= with_ruling(summary, rulings.get(summary["blog_id"]))
        nearest_name = facts.products[nearest].name if nearest >= 0 else None
        lines.append(make_line(summary | placing | common, cited, nearest_name))
    return lines
