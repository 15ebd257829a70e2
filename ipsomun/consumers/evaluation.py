"""Measuring the consumer models on the user's own reviews or on the corpus."""

from collections.abc import Sequence
from pathlib import Path

from ipsomun.consumers.refresh import refresh_consumers
from ipsomun.consumers.results import require_run, run_notes
from ipsomun.consumers.rows import TrialRow, WarehouseTrial
from ipsomun.errors import UserError
from ipsomun.models.research import research_module
from ipsomun.workspace import Workspace


def evaluate_consumers(workspace: Workspace, corpus: Path | None) -> Sequence[TrialRow]:
    if corpus is None:
        return warehouse_trials(workspace)
    return research_module("consumers.evaluation").evaluate_corpus(corpus)


def warehouse_trials(workspace: Workspace) -> list[WarehouseTrial]:
    """Each refresh tries every method, so its trials are the answer."""
    refresh_consumers(workspace)
    run = require_run(workspace)
    trials, methods = run["summary"]["trials"], run["summary"]["methods"]
    if not trials:
        raise UserError("consumers.error.too_few_reviews", notes=run_notes(run))
    return [trial | {"is_in_use": methods.get(trial["task"]) == trial["method"]} for trial in trials]
