"""Whether the consumer results are behind their inputs. Light: the DAG asks every few minutes."""

import json
from pathlib import Path

import sqlalchemy as sa

import scoring.consumers
from ipsomun.consumers.results import consumers_run
from ipsomun.warehouse.forgotten import read_forgotten
from ipsomun.warehouse.tables.consumers.facts import (
    fact_brands,
    fact_opinions,
    fact_polar_words,
    fact_sememes,
    fact_word_senses,
)
from ipsomun.warehouse.tables.corrections import brand_corrections
from ipsomun.warehouse.tables.imports import imports
from ipsomun.warehouse.tables.market.topics import topic_markets
from ipsomun.warehouse.tables.models import trained_models
from ipsomun.warehouse.tables.shop import fact_listings, fact_reviews
from ipsomun.workspace import Workspace
from scoring.text.normalise import content_key

# Raise this when a change in the code gives a text another reading: every text is then read again.
RULES_VERSION = 4
# Raise this when a change in the code gives other results from the same readings.
RESULTS_VERSION = 3
_FACTS = (
    fact_reviews,
    fact_opinions,
    fact_listings,
    fact_brands,
    fact_polar_words,
    fact_word_senses,
    fact_sememes,
)


def reading_version(workspace: Workspace) -> str:
    """Of the rules, the user's words, the shipped models and any that were promoted since."""
    model, package = trained_models.c, Path(scoring.consumers.__file__).parent
    promoted = sa.select(model.version).where(model.model == "sentiment", model.state == "promoted")
    shipped = [package.parent / "classifiers/weights/sentiment.npz", *sorted(package.glob("weights/*.npz"))]
    parts = (
        [content_key(path.read_bytes()) for path in shipped],
        workspace.warehouse.rows(promoted.order_by(model.language, model.number)),
        sorted(workspace.settings.analysis.user_words),
    )
    return f"{RULES_VERSION}/{content_key(json.dumps(parts)):016x}"


def inputs_mark(workspace: Workspace) -> str:
    """It changes whenever a fact is added, changed or erased, and with the models and settings."""
    with workspace.warehouse.read() as connection:
        sizes = [
            tuple(connection.execute(sa.select(sa.func.count(), sa.func.sum(table.c.revision))).one())
            for table in _FACTS
        ]
        forgotten = len(read_forgotten(connection))
        # A file that is undone and replaced by its correction leaves the sizes as they were.
        undone = connection.scalar(sa.select(sa.func.count(imports.c.undone_at)))
        corrected = sorted(
            map(tuple, connection.execute(sa.select(*brand_corrections.c["name_key", "brand"])))
        )
        market = topic_markets.c
        reviewed = sa.select(market.version, market.own_topics).where(market.review_count > 0)
        topics = sorted(map(str, connection.execute(reviewed)))
    state = (
        RESULTS_VERSION,
        sizes,
        forgotten,
        undone,
        corrected,
        topics,
        reading_version(workspace),
        workspace.settings.consumers.model_dump(),
    )
    return f"{content_key(json.dumps(state, default=int)):016x}"


def has_texts(workspace: Workspace) -> bool:
    return any(workspace.warehouse.scalar(sa.select(sa.exists().select_from(table))) for table in _FACTS[:2])


def needs_refresh(workspace: Workspace) -> bool:
    run = consumers_run(workspace)
    return has_texts(workspace) and (run is None or run["summary"]["inputs"] != inputs_mark(workspace))
