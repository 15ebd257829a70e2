"""Airflow keeps every task's history until told otherwise, and no task may touch its database.

`ipsomun up` cleans it once a day. Under Compose, this module is a service of its own.
"""

import logging
import os
import subprocess
import time
from collections.abc import Mapping
from datetime import timedelta
from pathlib import Path

from ipsomun.home import home_folder
from ipsomun.messages.progress import word_logged_notes
from ipsomun.scheduling.environment import AIRFLOW
from ipsomun.settings import Settings, load_settings
from ipsomun.warehouse.schema import now
from scoring.notes import Note

log = logging.getLogger(__package__)  # As a service, this module's name is __main__.

DAY_SECONDS = 86_400
TABLES = "dag_run,task_instance,log,job,xcom,asset_event"


def drop_old_history(settings: Settings, environment: Mapping[str, str]) -> None:
    """A success touches `cleaned` in Airflow's folder, which the service's health check reads."""
    home, cutoff = Path(environment["AIRFLOW_HOME"]), now() - timedelta(days=settings.retention.days)
    options = ["--yes", "--skip-archive", "--tables", TABLES, "--clean-before-timestamp", cutoff.isoformat()]
    home.mkdir(exist_ok=True)
    with (home / "clean.log").open("wb") as output:
        done = subprocess.run(
            [*AIRFLOW, "db", "clean", *options], env=environment, stdout=output, stderr=output
        )
    if done.returncode:
        log.warning(Note("operations.airflow.not_cleaned", log=str(home / "clean.log")))
    else:
        (home / "cleaned").touch()


if __name__ == "__main__":
    word_logged_notes()
    while True:
        drop_old_history(load_settings(home_folder()), os.environ)
        time.sleep(DAY_SECONDS)
