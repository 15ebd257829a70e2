"""Runs, and the pointers that say which of them readers see."""

from datetime import datetime
from typing import Any, TypedDict

import sqlalchemy as sa

from ipsomun.warehouse.schema import Json, Moment, column, key, table

runs = table(
    "runs",
    "One whole set of results.",
    key("run_id", sa.Text, "A hash of the results and of how they were made: equal runs share it."),
    column("name", sa.Text, "What was computed: a ranking method, or consumers.", nullable=False),
    column("sequence", sa.Integer, "Rises with each publication under that name.", nullable=False),
    column("as_of", Moment, "The moment that windows and recency count back from."),
    column("published_at", Moment, "When it was last computed.", nullable=False),
    column("settings", Json, "The settings that it ran with.", nullable=False),
    column("models", Json, "The versions of the models.", nullable=False),
    column("summary", Json, "Its input counts, and notes on what was missing.", nullable=False),
    column("edits", Json, "Hashes of the imports, corrections and products that it last saw."),
)

publications = table(
    "publications",
    "The run that readers see under each name.",
    key("name", sa.Text, "A ranking method, or consumers."),
    column("run_id", sa.Text, "The run.", sa.ForeignKey("runs.run_id"), nullable=False),
)

run_attempts = table(
    "run_attempts",
    "A ranking run that began after the published one, and has not published.",
    key("name", sa.Text, "Its ranking method."),
    column("noted_at", Moment, "When it began, or failed.", nullable=False),
    column("cause", Json, "Why it failed; null while it runs, or if it was killed."),
)


def result_table(name: str, doc: str, *parts: Any) -> sa.Table:
    """A table whose rows belong to a run, and are written and dropped with it."""
    return table(name, doc, key("run_id", sa.Text, "The run that computed it."), *parts, is_result=True)


def published(results: sa.Table) -> sa.Join:
    """`results` joined to `runs`, for the runs that readers see."""
    return publications.join(runs, runs.c.run_id == publications.c.run_id).join(
        results, results.c.run_id == publications.c.run_id
    )


class Edits(TypedDict):
    imports: str
    undos: str
    corrections: str
    products: dict[str, str]
    """By the product's key."""


class Run(TypedDict):
    run_id: str
    name: str
    sequence: int
    as_of: datetime | None
    published_at: datetime
    settings: dict[str, Any]
    models: dict[str, Any]
    summary: dict[str, Any]
    edits: Edits | None
