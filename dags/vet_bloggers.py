"""
### Vet a campaign's applicants now

Crawls each applicant's blog and scores them for the campaign's product. The campaign's page starts it when a
sheet is uploaded, and shows the results. No ranking is published.

**To run it by hand**, trigger it with the campaign's name, once its sheet is loaded. **Running it twice is
safe**: a blog that was read within the day is not read again.

| failed task | likely cause | what to do |
|---|---|---|
| `crawl_applicants` | no campaign has that name | the log's last line suggests the nearest |
| `score_applicants` | no sheet was loaded, or Tesseract is missing | the log's last line names the remedy |

A blog that cannot be read does not fail the run. Its row says so, and the next run tries again.
"""

from datetime import timedelta
from typing import Any

from airflow.sdk import Param, dag, task

from ipsomun.scheduling.policy import dag_policy, final_if_explained, task_workspace

PARAMS = {
    "campaign": Param("", type="string", title="Campaign", description="Its name."),
    "crawl": Param(True, type="boolean", title="Crawl", description="Off scores what is already stored."),
}


@dag(schedule=None, params=PARAMS, **dag_policy(__doc__))
def vet_bloggers() -> None:
    @task(execution_timeout=timedelta(hours=12), multiple_outputs=False)
    @final_if_explained
    def crawl_applicants(params: Any = None) -> dict[str, str]:
        from ipsomun.campaigns.choosing.vetting import crawl_applicants

        return crawl_applicants(task_workspace(), params["campaign"]) if params["crawl"] else {}

    @task(multiple_outputs=False)
    @final_if_explained
    def score_applicants(outcomes: dict[str, str], params: Any = None) -> dict[str, int]:
        from ipsomun.campaigns.choosing.vetting import score_applicants

        return score_applicants(task_workspace(), params["campaign"], outcomes or {})

    score_applicants(crawl_applicants())


vet_bloggers()
