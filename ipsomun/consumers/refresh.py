"""Refreshing the consumer models."""

import logging

import pandas as pd

from crawlers.korean_time import SEOUL
from ipsomun.consumers import inputs
from ipsomun.consumers.changes import has_texts, inputs_mark, needs_refresh, reading_version
from ipsomun.consumers.product_brands import join_brands
from ipsomun.consumers.results import consumers_run
from ipsomun.errors import UserError
from ipsomun.market.topics.refresh import refresh_topics
from ipsomun.messages.wording import Wording
from ipsomun.warehouse.publishing import publish
from ipsomun.warehouse.schema import metadata
from ipsomun.warehouse.tables.consumers.results import RUN_NAME
from ipsomun.workspace import Workspace
from scoring.consumers.modelling import model_consumers
from scoring.notes import Note

log = logging.getLogger(__name__)

# A run holds some twenty rows for each user, and nothing reads an earlier one.
KEPT_RUNS = 1


def refresh_consumers(workspace: Workspace) -> str:
    """Publish the results of all three models, unless nothing changed, and return the run's id."""
    with workspace.warehouse.lock(RUN_NAME):
        if needs_refresh(workspace):
            with workspace.warehouse.write() as connection:
                join_brands(connection)
            refresh_topics(workspace)
        mark, run = inputs_mark(workspace), consumers_run(workspace)
        if run and run["summary"]["inputs"] == mark:
            log.info(Note("consumers.progress.up_to_date"))
            return run["run_id"]
        brands, settings = inputs.imported_brands(workspace), workspace.settings.consumers
        evidence = inputs.load_evidence(workspace, inputs.load_events(workspace, brands))
        if run is None and not has_texts(workspace):
            raise UserError("consumers.error.no_texts")
        results = model_consumers(evidence, brands, settings, *inputs.load_lexicon(workspace))
        newest = evidence.events["step"].max()
        trials = [trial._asdict() for trial in results.report.trials]
        return publish(
            workspace.warehouse,
            RUN_NAME,
            {metadata.tables[f"result_{name}"]: _stored(table) for name, table in results.tables.items()},
            as_of=None if pd.isna(newest) else pd.Timestamp(newest, unit="s", tz=SEOUL).to_pydatetime(),
            settings=settings.model_dump(),
            models={"reading": reading_version(workspace)},
            summary=vars(results.report) | {"trials": trials, "counts": results.counts, "inputs": mark},
            keep_runs=KEPT_RUNS,
        )


def _stored(table: pd.DataFrame) -> pd.DataFrame:
    """Views show a reason as English text. Readers have it worded from its note."""
    if "reason" not in table:
        return table
    return table.assign(reason_note=table["reason"], reason=list(map(Wording("en"), table["reason"])))
