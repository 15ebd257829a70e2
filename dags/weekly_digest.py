"""
### The weekly digest

Sends what changed in each product's market from Monday to Sunday, where the `notices` settings say. It is due
on Monday at 09:00 Seoul time. The DAG runs every day, so that a machine which was off on Monday, or a channel
that was down, sends it on the next day. The digest is also under **Ipsomun**, in Market, and in
`ipsomun digest`.

**A week's digest goes out once**, however often the task is tried or the DAG is triggered. It crawls nothing.
**To stop the digest**, pause this DAG. With no channel set, it does nothing.
"""

from datetime import timedelta

from airflow.sdk import dag, task

from ipsomun.scheduling.policy import dag_policy, daily_at, final_if_explained, task_workspace


@dag(schedule=daily_at(9), **dag_policy(__doc__))
def weekly_digest() -> None:
    @task(execution_timeout=timedelta(minutes=30))
    @final_if_explained
    def send_digest() -> bool:
        from ipsomun.market.digest.sending import send_digest

        return send_digest(task_workspace())

    send_digest()


weekly_digest()
