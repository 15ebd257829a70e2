"""
### The nightly ranking

Crawls Naver Blog for the watched products, finds paid posts, labels comments, and publishes the best
bloggers for **every** product. It starts at 02:00 Seoul time. The results are under **Ipsomun** in the menu,
in `ipsomun rank PRODUCT`, and in the warehouse's `rankings` view.

**To run it now**, trigger it. Naming products limits the crawl, never the ranking. Turn the crawl off to
rank files that you have just imported.

**A new product** gets a provisional list a few minutes into `crawl_blogs`, and its own at the end of the run.

**Running it twice is safe**, and so is clearing any task: each does only what is still to do. If the run
fails, the last good ranking stays up, marked with its age.

| failed task | likely cause | what to do |
|---|---|---|
| `crawl_blogs` | a block, a new layout, a silent source, or an unknown product | the log's last line says |
| `plan_analysis` | no post to rank | import a file, or watch a product |
| `detect_ads` | Tesseract or its Korean data is missing | install it on the worker, and clear the task |
| `read_posts`, `label_comments` | too little memory | clear the task: it goes on from where it stopped |
| `publish_ranking` | a data check refused the run | the log says which; see `ipsomun status` |
| `read_topics` | too little memory | clear the task; the ranking is already up |

A search API key can come from the environment, or from a connection named `naver_api_hub` or
`naver_developers`, with the key's id as its login and the key as its password.

When `crawl_blogs` fails, the rest of the night goes on with what is stored. A source that robots.txt has
always barred fails nothing: it shows in `ipsomun status` and on the data health page.
"""

from datetime import timedelta
from typing import Any

from airflow.sdk import Param, dag, task
from airflow.sdk.exceptions import AirflowSkipException

from ipsomun.messages.language import terminal_wording
from ipsomun.scheduling.policy import (
    crawling_workspace,
    dag_policy,
    daily_at,
    final_if_explained,
    task_workspace,
)

PARAMS = {
    "products": Param(
        [],
        type=["array", "null"],
        items={"type": "string"},
        title="Products to crawl",
        description="One name a line. Leave it empty for all watched products.",
    ),
    "crawl": Param(True, type="boolean", title="Crawl", description="Off ranks what is already stored."),
    "method": Param(
        None,
        type=["string", "null"],
        enum=["improved", "paper", None],
        title="Method",
        description="Leave it empty for the setting ranking.method, which is improved unless you changed it.",
    ),
}


@dag(schedule=daily_at(2), params=PARAMS, **dag_policy(__doc__))
def influencers_nightly() -> None:
    @task(execution_timeout=timedelta(hours=6))
    @final_if_explained
    def crawl_blogs(params: Any = None) -> None:
        from ipsomun.operations.nightly import check_blog_sources, collect, is_watching

        workspace, names = crawling_workspace(), [name for name in params["products"] or () if name.strip()]
        # A crawl that was never made must not show as done.
        if not params["crawl"]:
            raise AirflowSkipException
        if not (names or is_watching(workspace)):
            raise AirflowSkipException(terminal_wording()("collecting.progress.none_watched"))
        collect(workspace, names, params["method"])
        check_blog_sources(workspace)

    @task(trigger_rule="all_done")
    @final_if_explained
    def plan_analysis(dag_run: Any = None, params: Any = None) -> list[list[int]]:
        """Returns the shards that the analysis is mapped over."""
        from ipsomun.operations.attempts import begin_attempt, noting_failure
        from ipsomun.operations.nightly import is_unused, require_posts

        workspace = task_workspace()
        if dag_run.run_type == "scheduled" and is_unused(workspace):
            raise AirflowSkipException(terminal_wording()("operations.night.welcome"))
        begin_attempt(workspace, params["method"])
        with noting_failure(workspace, params["method"]):
            require_posts(workspace)
        count = workspace.settings.analysis.shards
        return [[index, count] for index in range(count)]

    @task
    @final_if_explained
    def analyse(part: str, shard: list[int], params: Any = None) -> int:
        from ipsomun.analysis.new_texts import analyse
        from ipsomun.analysis.shards import Shard
        from ipsomun.operations.attempts import noting_failure

        workspace = task_workspace()
        with noting_failure(workspace, params["method"]):
            return analyse(workspace, [part], Shard(*shard))

    @task
    @final_if_explained
    def publish_ranking(params: Any = None) -> str:
        from ipsomun.operations.attempts import noting_failure
        from ipsomun.operations.nightly import finish_night
        from ipsomun.ranking.publish import publish_rankings

        workspace = task_workspace()
        with noting_failure(workspace, params["method"]):
            run_id = publish_rankings(workspace, params["method"])
        finish_night(workspace)
        return run_id

    @task
    @final_if_explained
    def read_topics() -> int:
        from ipsomun.market.topics.refresh import refresh_topics

        return refresh_topics(task_workspace())

    @task
    def crawl_ended() -> None:
        """The ranking goes on whatever happened, so without this a failed crawl would leave the run green."""

    crawled, shards = crawl_blogs(), plan_analysis()
    crawled >> [shards, crawl_ended()]
    parts = ("read_posts", "label_comments", "detect_ads")
    analysed = [analyse.override(task_id=part).partial(part=part).expand(shard=shards) for part in parts]
    analysed >> publish_ranking() >> read_topics()


influencers_nightly()
