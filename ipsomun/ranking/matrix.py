"""The filled matrix and its bloggers, for pages: any cells, similar bloggers, and one blogger's summary."""

from collections.abc import Sequence
from typing import TypedDict, cast

import numpy as np

from ipsomun.ranking.list_lines import as_records
from ipsomun.ranking.records import (
    Summary,
)
from ipsomun.ranking.stored_run import published_run
from ipsomun.subjects.finding import SearchFilters
from ipsomun.subjects.index import SubjectIndex
from ipsomun.subjects.lookalikes import describe_bloggers, lookalikes
from ipsomun.warehouse.products import find_product
from ipsomun.workspace import Workspace


class MatrixCell(TypedDict):
    blog_id: str
    product: str
    pcr_score: float
    expected_score: float
    basis: str
    post_count: int


class SimilarBlogger(Summary):
    similarity: float


def heat_map(
    workspace: Workspace,
    blog_ids: Sequence[str],
    products: Sequence[str] | None = None,
    method: str | None = None,
) -> list[MatrixCell]:
    """Every cell, observed or predicted, of bloggers that the run knows; by default for all products."""
    with published_run(workspace, method) as stored:
        model, summaries = stored.model, stored.summaries("blog_id", blog_ids)
        known = [blog_id for blog_id in dict.fromkeys(blog_ids) if blog_id in summaries]
        bloggers = np.array([summaries[blog_id]["position"] for blog_id in known], int)
        ranked = [product for key, product in stored.products.items() if key in stored.positions]
        chosen = ranked if products is None else [find_product(stored.connection, name) for name in products]
        fill, cells = model.fill.among(bloggers), []
        for product, target in zip(chosen, stored.targets_among(chosen, known), strict=True):
            column = fill.column(target, bloggers)
            placings = model.placings(target, column, column.rows_of(bloggers))
            shown = {name: placings[name] for name in ("pcr_score", "expected_score", "basis", "post_count")}
            for blog_id, cell in zip(known, as_records(shown), strict=True):
                cells.append({"blog_id": blog_id, "product": product["name"], **cell})
        return cast(list[MatrixCell], cells)


def blogger_summary(workspace: Workspace, blog_id: str, method: str | None = None) -> Summary | None:
    with published_run(workspace, method) as stored:
        return stored.summaries("blog_id", [blog_id]).get(blog_id)


def similar_bloggers(
    workspace: Workspace, blog_id: str, top: int = 5, method: str | None = None
) -> list[SimilarBlogger]:
    """Those whose posts are nearest to theirs in subject, among the bloggers that the run knows."""
    with published_run(workspace, method) as stored:
        index = SubjectIndex(workspace, stored.connection)
        description = describe_bloggers(index, [blog_id])
        _, alike = lookalikes(index, [blog_id], description, SearchFilters(), top)
        nearest = sorted(alike, key=lambda other: (-alike[other], other))[: 2 * top]
        summaries = stored.summaries("blog_id", nearest)
        known = [other for other in nearest if other in summaries]
        return [{**summaries[other], "similarity": alike[other]} for other in known[:top]]
