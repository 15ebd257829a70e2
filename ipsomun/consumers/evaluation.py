"""Measuring the consumer models on the user's own reviews."""

from ipsomun.consumers.refresh import refresh_consumers
from ipsomun.consumers.results import require_run, run_notes
from ipsomun.consumers.rows import TrialRow
from ipsomun.errors import UserError
from ipsomun.workspace import Workspace


def warehouse_trials(workspace: Workspace) -> list[TrialRow]:
    """Each refresh tries every method, so its trials are the answer."""
    refresh_consumers(workspace)
    run = require_run(workspace)
    trials, methods = run["summary"]["trials"], run["summary"]["methods"]
    if not trials:
        raise UserError("consumers.error.too_few_reviews", notes=run_notes(run))
    return [trial | {"is_in_use": methods.get(trial["task"]) == trial["method"]} for trial in trials]
