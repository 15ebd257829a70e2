"""
### The nightly reviews

Crawls the shop pages of the watched products (`ipsomun product add NAME --shop-url URL`) at 01:00 Seoul time,
one task a shop. Only reviews that are new, or that an earlier crawl did not reach, are fetched. When any
were read, `consumers_refresh` starts.

**To run it now**, trigger it. The form takes other pages, and a star filter. **Running it twice is safe.**

One page or shop that fails never stops another, and what was read is kept and passed on. A shop that has
always barred crawlers, or that caps its pages, does not fail the run: see `ipsomun status`.

| failed task | likely cause | what to do |
|---|---|---|
| `check_shop` | a page that used to give reviews gives none | the log's last line says why |
| `check_shop` | a block | wait a day, and raise `crawl.delay_seconds` |
| `check_shop` | a new layout, or a field's fill rate fell | upgrade, then `ipsomun parse --kept` |
| `crawl_shop` | an address that is no product page | correct it with `ipsomun product add --replace` |
| `crawl_shop` | it ran out of time or memory | clear the task: it goes on from where it stopped |
"""

from datetime import timedelta
from typing import Any

from airflow.sdk import Param, dag, get_current_context, task
from airflow.sdk.exceptions import AirflowSkipException

from ipsomun.scheduling.policy import REVIEWS, dag_policy, daily_at, final_if_explained, task_workspace

PARAMS = {
    "urls": Param(
        [],
        type=["array", "null"],
        items={"type": "string"},
        title="Product pages",
        description="One address a line. Leave it empty for those of the watched products.",
    ),
    "stars": Param(
        None,
        type=["integer", "null"],
        minimum=1,
        maximum=5,
        title="Stars",
        description="Only reviews with this many. Leave it empty for the setting crawl.review_stars.",
    ),
}


@dag(schedule=daily_at(1), params=PARAMS, **dag_policy(__doc__))
def reviews_nightly() -> None:
    @task
    @final_if_explained
    def list_pages(params: Any = None) -> list[dict[str, Any]]:
        from ipsomun.collecting.crawl_reviews import pages_by_shop, watched_pages

        shops = pages_by_shop(params["urls"] or ()) or pages_by_shop(watched_pages(task_workspace()))
        return [{"shop": shop, "urls": urls} for shop, urls in shops.items()]

    @task(execution_timeout=timedelta(hours=6), map_index_template="{{ shop }}")
    @final_if_explained
    def crawl_shop(pages: dict[str, Any], params: Any = None) -> int:
        from ipsomun.collecting.crawl_reviews import crawl_reviews

        get_current_context()["shop"] = pages["shop"]
        reports = crawl_reviews(task_workspace(), pages["urls"], [params["stars"]] if params["stars"] else [])
        return sum(report.record_count for report in reports if report.source.endswith("reviews"))

    @task(trigger_rule="all_done", outlets=[REVIEWS])
    def announce_reviews(counts: Any) -> None:
        if not any(counts or ()):
            raise AirflowSkipException("No review was read.")

    @task(trigger_rule="all_done", map_index_template="{{ shop }}")
    @final_if_explained
    def check_shop(pages: dict[str, Any]) -> None:
        from ipsomun.collecting.crawl_reviews import check_shop

        get_current_context()["shop"] = pages["shop"]
        check_shop(task_workspace(), pages["shop"])

    @task
    def crawls_ended() -> None:
        """The tasks above run whatever happened, so without this a failed crawl would leave the run green."""

    shops = list_pages()
    counts = crawl_shop.expand(pages=shops)
    announce_reviews(counts)
    counts >> [check_shop.expand(pages=shops), crawls_ended()]


reviews_nightly()
