"""
### Audiences, brand preference and recommendations

Runs when `reviews_nightly` has stored reviews, and looks every five minutes for what was imported outside
Airflow. If no review, opinion, brand, lexicon, model or setting has changed, `refresh` is skipped.

Only new texts are read by the models. The results replace the last ones in one transaction, so a failure
leaves those up. `ipsomun consumers refresh` does the same work without Airflow, and
`ipsomun evaluate consumers` shows how each method did on held-out reviews.
"""

from airflow.sdk import AssetOrTimeSchedule, CronTriggerTimetable, dag, task

from ipsomun.scheduling.policy import REVIEWS, dag_policy, final_if_explained, task_workspace

EVERY_FIVE_MINUTES = CronTriggerTimetable("*/5 * * * *", timezone="Asia/Seoul")


@dag(schedule=AssetOrTimeSchedule(timetable=EVERY_FIVE_MINUTES, assets=REVIEWS), **dag_policy(__doc__))
def consumers_refresh() -> None:
    @task.short_circuit
    @final_if_explained
    def inputs_changed() -> bool:
        from ipsomun.consumers.changes import needs_refresh

        return needs_refresh(task_workspace())

    @task
    @final_if_explained
    def refresh() -> str:
        from ipsomun.consumers.refresh import refresh_consumers

        return refresh_consumers(task_workspace())

    inputs_changed() >> refresh()


consumers_refresh()
