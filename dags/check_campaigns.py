"""
### Check the posts that campaigns are owed

At 08:00 Seoul time, looks for each hired blogger's post and checks its mission, link and disclosure. A post
is checked every day for as long as the campaign says that it must stay up. The results, with a correction
request to paste, are on the campaign's page and in `ipsomun campaign check NAME`.

**To run it now**, trigger it; naming a campaign checks only that one, even after its retention period.
**Running it twice is safe.**

| failed task | likely cause | what to do |
|---|---|---|
| `check_posts` | an unknown campaign, or one not frozen | the log's last line names the remedy |
| `check_posts` | Tesseract or its Korean data is missing | install it on the worker, and clear the task |

A blog that cannot be read does not fail the run. Its post shows as "could not check", never as removed.
"""

from typing import Any

from airflow.sdk import Param, dag, task

from ipsomun.scheduling.policy import crawling_workspace, dag_policy, daily_at, final_if_explained

PARAMS = {
    "campaign": Param(None, type=["string", "null"], title="Campaign", description="Leave it empty for all."),
}


@dag(schedule=daily_at(8), params=PARAMS, **dag_policy(__doc__))
def check_campaigns() -> None:
    @task(multiple_outputs=False)
    @final_if_explained
    def check_posts(params: Any = None) -> dict[str, int]:
        from ipsomun.campaigns.posts.checking import check_campaigns

        return check_campaigns(crawling_workspace(), params["campaign"])

    check_posts()


check_campaigns()
