"""Whether the topics are behind their inputs. Light: pages ask, and so does a DAG every few minutes."""

import sqlalchemy as sa

from ipsomun.warehouse.tables.campaigns import campaigns
from ipsomun.warehouse.tables.corrections import brand_corrections, post_corrections
from ipsomun.warehouse.tables.imports import imports
from ipsomun.warehouse.tables.market.brands import brand_rulings, own_brands, post_brand_corrections
from ipsomun.warehouse.tables.market.topics import listing_choices, topic_markets, topic_requests
from ipsomun.warehouse.tables.products import product_changes
from ipsomun.warehouse.tables.rankings import result_post_scores
from ipsomun.warehouse.tables.runs import publications, published
from ipsomun.warehouse.tables.shop import fact_reviews
from ipsomun.workspace import Workspace
from scoring.text.normalise import content_key

# Raise this when a change in the code gives other quotes or counts from the same texts.
RESULTS_VERSION = 1
_COUNTED = (fact_reviews, imports, product_changes, campaigns)
_SAID = (
    *(brand_corrections, post_corrections, brand_rulings, post_brand_corrections),
    *(own_brands, listing_choices, topic_requests),
)


def inputs_mark(connection: sa.Connection) -> str:
    """It changes with each import, new review, ranking and correction. A crawl's edits wait for the night."""
    state = (
        RESULTS_VERSION,
        [connection.scalar(sa.select(sa.func.count()).select_from(table)) for table in _COUNTED],
        connection.execute(
            sa.select(sa.func.count(imports.c.undone_at), sa.func.count(imports.c.read))
        ).one(),
        sorted(
            connection.scalars(sa.select(publications.c.run_id).where(publications.c.name != "consumers"))
        ),
        [sorted(map(str, connection.execute(sa.select(table)))) for table in _SAID],
    )
    return f"{content_key(str(state)):016x}"


def topics_are_behind(workspace: Workspace) -> bool:
    with workspace.warehouse.read() as connection:
        market = topic_markets.c
        stored = set(connection.scalars(sa.select(market.inputs).distinct()))
        if not stored:
            return _has_texts(connection)
        return stored != {inputs_mark(connection)}


def _has_texts(connection: sa.Connection) -> bool:
    is_korean = fact_reviews.c.text.regexp_match("[가-힣]")
    ranked = sa.exists().select_from(published(result_post_scores))
    return bool(connection.scalar(sa.select(ranked | sa.exists().where(is_korean))))
