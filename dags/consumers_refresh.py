"""
### Audiences, brand preference and recommendations

Runs when `reviews_nightly` has stored reviews, and looks every five minutes for what was imported outside
Airflow. If no review, opinion, brand, lexicon, model or setting has changed, `refresh` is skipped.

`read_topics` brings the Market's praise and complaints up to date, also after a person's correction.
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
        from ipsomun.market.topics.changes import topics_are_behind

        return needs_refresh(workspace := task_workspace()) or topics_are_behind(workspace)

    @task
    @final_if_explained
    def read_topics() -> int:
        from ipsomun.market.topics.refresh import refresh_topics

        return refresh_topics(task_workspace())

    @task
    @final_if_explained
    def refresh() -> str | None:
        from ipsomun.consumers.changes import needs_refresh
        from ipsomun.consumers.refresh import refresh_consumers

        return refresh_consumers(workspace) if needs_refresh(workspace := task_workspace()) else None

    inputs_changed() >> read_topics() >> refresh()


consumers_refresh()
