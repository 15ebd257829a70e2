"""
### Health and upkeep

Every hour, sends a notice for each alarm in `ipsomun status` that was not sent in the last day: a late
ranking, a blocked source, a layout that is no longer understood. It also deletes the task logs on its worker
that are older than `retention.days`.

Notices go where the `notices` settings say. If the scheduler itself stops, this DAG stops with it: have cron
run `ipsomun status --check`, which sends the same notices.
"""

from datetime import timedelta
from pathlib import Path

from airflow.sdk import CronTriggerTimetable, conf, dag, task

from ipsomun.scheduling.policy import dag_policy, task_workspace


@dag(schedule=CronTriggerTimetable("45 * * * *", timezone="Asia/Seoul"), **dag_policy(__doc__))
def watch_health() -> None:
    @task(execution_timeout=timedelta(minutes=10))
    def send_notices_and_drop_old_logs() -> list[str]:
        from ipsomun.operations.housekeeping import drop_old_files
        from ipsomun.operations.notices import notify_problems

        workspace = task_workspace()
        drop_old_files(workspace, Path(conf.get("logging", "base_log_folder")))
        return notify_problems(workspace)

    send_notices_and_drop_old_logs()


watch_health()
