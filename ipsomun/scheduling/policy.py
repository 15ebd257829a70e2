"""What all our DAGs have in common. DAG files import this, so it stays light."""

import json
import logging
from collections.abc import Callable
from contextlib import suppress
from datetime import timedelta
from functools import wraps
from typing import TYPE_CHECKING, Any

from airflow.sdk import Asset, Connection, CronTriggerTimetable, get_current_context
from airflow.sdk.exceptions import AirflowFailException, AirflowNotFoundException
from pydantic import SecretStr

from crawlers.settings import KEY_PAIRS
from ipsomun.errors import EXPLAINED_ERRORS
from ipsomun.messages.language import terminal_wording
from ipsomun.messages.progress import word_logged_notes

if TYPE_CHECKING:
    from ipsomun.workspace import Workspace

log = logging.getLogger(__name__)

CAUSE = "cause"
# Airflow's viewer folds away what is logged after a task has ended, up to this line.
END_OF_FOLDED_LINES = "::endgroup::"
REVIEWS = Asset("ipsomun://warehouse/reviews")
KEY_CONNECTIONS = ("naver_api_hub", "naver_developers")


def daily_at(hour: int, minute: int = 0) -> CronTriggerTimetable:
    return CronTriggerTimetable(f"{minute} {hour} * * *", timezone="Asia/Seoul")


def dag_policy(runbook: str | None, **overrides: Any) -> dict[str, Any]:
    """Arguments for `@dag`: one run at a time, unpaused, with retries, time-outs and a notice on failure."""
    return {
        "doc_md": runbook,
        "catchup": False,
        "max_active_runs": 1,
        "is_paused_upon_creation": False,
        "tags": ["ipsomun"],
        "default_args": {
            "retries": 2,
            "retry_delay": timedelta(seconds=30),
            "execution_timeout": timedelta(hours=2),
            "on_failure_callback": notify_failure,
        },
    } | overrides


def final_if_explained(function: Callable[..., Any]) -> Callable[..., Any]:
    """Put under `@task`. An error that names its remedy would only come again, so it is not retried."""

    @wraps(function)
    def run(*arguments: Any, **options: Any) -> Any:
        try:
            return function(*arguments, **options)
        except EXPLAINED_ERRORS as error:
            # For the run's page, which words it in its reader's language.
            get_current_context()["ti"].xcom_push(CAUSE, json.dumps(error.note, default=str))
            raise AirflowFailException(terminal_wording()(error.note)) from error

    return run


def task_workspace() -> "Workspace":
    from ipsomun.workspace import Workspace

    word_logged_notes()
    return Workspace.open()


def crawling_workspace() -> "Workspace":
    """With the search API's keys from Airflow's connections, where the environment has none."""
    workspace = task_workspace()
    for connection_id, (login, password) in zip(KEY_CONNECTIONS, KEY_PAIRS, strict=True):
        with suppress(AirflowNotFoundException):
            if getattr(workspace.settings.crawl, login) is None:
                found = Connection.get(connection_id)
                if found.login and found.password:
                    setattr(workspace.settings.crawl, login, SecretStr(found.login.strip()))
                    setattr(workspace.settings.crawl, password, SecretStr(found.password.strip()))
    return workspace


def notify_failure(context: Any) -> None:
    """Airflow calls this after it has logged the traceback, so the cause becomes the log's last line."""
    from ipsomun.operations.notices import SourceAlarm, notify_task_failure

    task, error = context["ti"], getattr(context.get("exception"), "__cause__", None)
    cause = error.note if isinstance(error, EXPLAINED_ERRORS) else None
    if not isinstance(error, SourceAlarm):
        notify_task_failure(task.dag_id, task.task_id, cause)
    if cause:
        word_logged_notes()
        log.info(END_OF_FOLDED_LINES)
        log.error(cause)
