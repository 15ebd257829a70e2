"""A stored run, opened for reading. NumPy is loaded only when a cell has to be scored on demand."""

from collections.abc import Iterable, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass
from functools import cached_property
from typing import TYPE_CHECKING, Any, cast, get_args

import sqlalchemy as sa

from ipsomun.errors import UserError
from ipsomun.ranking.records import (
    Eligibility,
    Ruling,
    Summary,
)
from ipsomun.warehouse.bulk import KEYS_PER_QUERY, batched
from ipsomun.warehouse.database import read_rows
from ipsomun.warehouse.products import StoredProduct, all_products
from ipsomun.warehouse.publishing import recent_runs
from ipsomun.warehouse.tables.blog import fact_bloggers
from ipsomun.warehouse.tables.corrections import blogger_overrides
from ipsomun.warehouse.tables.rankings import result_bloggers, result_models, result_products
from ipsomun.workspace import Workspace
from scoring.influencers.settings import Method
from scoring.notes import Note
from scoring.text.normalise import content_key

if TYPE_CHECKING:
    import numpy as np

    from scoring.influencers.matrix.column import Target
    from scoring.influencers.matrix.model import RankingModel

MODELS_KEPT = 6
# A run's id is a hash of its content, so what was unpacked for it never goes stale.
_unpacked: dict[tuple[str, str], Any] = {}


def chosen_method(workspace: Workspace, method: str | None) -> str:
    if method not in (None, *get_args(Method)):
        raise UserError("ranking.error.no_method", name=method, methods=get_args(Method))
    return method or workspace.settings.ranking.method


def allowed_key(blog_ids: Iterable[str]) -> str:
    """Tells whether the same bloggers have their bars overruled, without naming them."""
    return f"{content_key(' '.join(sorted(blog_ids))):x}"


def read_rulings(connection: sa.Connection) -> dict[str, Ruling]:
    return {row["blog_id"]: cast(Ruling, row) for row in read_rows(connection, sa.select(blogger_overrides))}


def with_ruling(summary: Mapping[str, Any], ruling: Ruling | None) -> Eligibility:
    """A summary's bars and warnings after a person's ruling, which no run has to see first."""
    bars, warnings = summary["bars"] or [], summary["warnings"] or []
    if ruling and not ruling["is_eligible"]:
        bars = [Note("banned", reason=ruling["reason"] or "-"), *bars]
    elif ruling and bars:
        bars, warnings = [], [Note("allowed", reason=ruling["reason"] or "-"), *bars, *warnings]
    return {"bars": bars, "warnings": warnings, "is_eligible": not bars}


@dataclass
class StoredRun:
    workspace: Workspace
    connection: sa.Connection
    run: dict[str, Any]

    def select(self, table: sa.Table, *columns: Any) -> Any:
        return sa.select(*columns or table.c).where(table.c.run_id == self.run["run_id"])

    def rows_among(self, query: Any, column: Any, values: Iterable[Any]) -> list[dict[str, Any]]:
        batches = batched(sorted(set(values)), KEYS_PER_QUERY)
        return [
            row for batch in batches for row in read_rows(self.connection, query.where(column.in_(batch)))
        ]

    def earlier(self) -> "StoredRun | None":
        runs = recent_runs(self.connection, self.run["name"])
        return StoredRun(self.workspace, self.connection, runs[1]) if len(runs) > 1 else None

    @cached_property
    def products(self) -> dict[str, StoredProduct]:
        """Today's products, by key."""
        return {product["product_key"]: product for product in all_products(self.connection)}

    @cached_property
    def positions(self) -> dict[str, int]:
        query = self.select(result_products, result_products.c.product_key, result_products.c.position)
        return {row.product_key: row.position for row in self.connection.execute(query)}

    @cached_property
    def rulings(self) -> dict[str, Ruling]:
        return read_rulings(self.connection)

    @cached_property
    def model(self) -> "RankingModel":
        from scoring.influencers.matrix.model import RankingModel

        return self.arrays("model", RankingModel)

    def arrays(self, part: str, kind: Any) -> Any:
        from scoring.influencers.matrix.model import unpack

        key = self.run["run_id"], part
        if (found := _unpacked.get(key)) is None:
            query = self.select(result_models, result_models.c.content).where(result_models.c.part == part)
            found = _unpacked[key] = unpack(kind, self.connection.scalar(query))
            for old in list(_unpacked)[:-MODELS_KEPT]:
                _unpacked.pop(old, None)
        return found

    def summaries(self, by: str, values: Iterable[Any]) -> dict[Any, Summary]:
        """Bloggers' summaries by blog_id or position, with their nicknames and today's rulings."""
        blogger = result_bloggers.c
        query = self.select(result_bloggers, *blogger, fact_bloggers.c.nickname).outerjoin_from(
            result_bloggers, fact_bloggers, fact_bloggers.c.blog_id == blogger.blog_id
        )
        rows = self.rows_among(query, blogger[by], values)
        return {
            row[by]: cast(Summary, row | with_ruling(row, self.rulings.get(row["blog_id"]))) for row in rows
        }

    @cached_property
    def is_known(self) -> "np.ndarray":
        """By position: the blogger has a score, and has not been forgotten since."""
        import numpy as np

        if not self.run["summary"].get("is_fall_expected"):
            return self.model.has_posts
        left = self.connection.scalars(self.select(result_bloggers, result_bloggers.c.position)).all()
        return self.model.has_posts & np.isin(np.arange(len(self.model.has_posts)), left)

    @cached_property
    def is_eligible(self) -> "np.ndarray":
        is_eligible = self.model.is_unbarred.copy()
        for summary in self.summaries("blog_id", self.rulings).values():
            is_eligible[summary["position"]] = summary["is_eligible"]
        return is_eligible & self.is_known

    def target(self, product: StoredProduct) -> "Target":
        """A product added since the run is placed by its name, description and properties."""
        from ipsomun.analysis.user_dictionary import user_dictionary
        from scoring.influencers.matrix.column import Target
        from scoring.influencers.matrix.similarity import Catalogue, lenders_for
        from scoring.influencers.product import Product

        if product["product_key"] in self.positions:
            return Target(self.positions[product["product_key"]])
        words = user_dictionary(self.workspace)
        catalogue, is_literal = self.arrays("catalogue", Catalogue), self.run["name"] == "paper"
        return Target(
            -1, lenders_for(Product.from_row(product, words), catalogue, self.model.has_cells, is_literal)
        )


@contextmanager
def published_run(workspace: Workspace, method: str | None) -> Iterator[StoredRun]:
    name = chosen_method(workspace, method)
    with workspace.warehouse.read() as connection:
        if not (runs := recent_runs(connection, name)):
            if name == workspace.settings.ranking.method:
                raise UserError("ranking.error.unpublished", method=name)
            raise UserError("ranking.error.method_unpublished", method=name)
        yield StoredRun(workspace, connection, runs[0])
