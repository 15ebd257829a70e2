"""Starting a DAG and watching it."""

from collections import defaultdict
from dataclasses import replace
from typing import Annotated, Literal

from fastapi import APIRouter, Form
from starlette.responses import Response

from ipsomun.collecting.progress import crawls_under_way
from ipsomun.operations.nightly import is_watching
from ipsomun.products.choices import product_named
from ipsomun.warehouse.checks import expect_fall
from ipsomun.web.forms import Posted, Text
from ipsomun.web.host import CONSUMERS, DAGS, NIGHTLY, Task
from ipsomun.web.refusal import Refusal
from ipsomun.web.rendering import CurrentPage

router = APIRouter()
# The state of a step that runs in shards is the first of these that any shard is in.
STATES = ("failed", "running", "up_for_retry", "upstream_failed", "queued", "success", "skipped")
ONLY_COLOUR_THE_RUN = ("crawl_ended", "crawls_ended")


@router.post("/runs/nightly")
def start_nightly(
    current: CurrentPage,
    product: Posted = "",
    crawl: Annotated[bool, Form()] = False,
    method: Annotated[Literal["improved", "paper"] | None, Form()] = None,
    accept_fall: Annotated[bool, Form()] = False,
) -> Response:
    if crawl and not product and not is_watching(current.workspace):
        raise Refusal(400, "operations.start.nothing_to_collect")
    if accept_fall:
        with current.workspace.warehouse.write() as connection:
            expect_fall(connection)
    names = [product_named(current.workspace, product)["name"]] if product else []
    run_id = current.start_run(NIGHTLY, {"products": names, "crawl": crawl, "method": method})
    return current.go("/run", dag=NIGHTLY, id=run_id)


@router.post("/runs/consumers")
def start_consumers(current: CurrentPage) -> Response:
    return current.go("/run", dag=CONSUMERS, id=current.start_run(CONSUMERS, {}))


@router.get("/run")
def watch(current: CurrentPage, dag: Text, id: Text) -> Response:
    found = current.host.runs(dag, id) if dag in DAGS else []
    if not found:
        raise Refusal(404, "operations.run.unknown")
    steps, method = _steps(current.host.tasks(found[0])), current.workspace.settings.ranking.method
    is_crawling = dag == NIGHTLY and found[0].is_active
    crawls = crawls_under_way(current.workspace).values() if is_crawling else ()
    return current.show("run", run=found[0], steps=steps, crawls=crawls, usual_method=method)


def _steps(tasks: list[Task]) -> list[Task]:
    shards = defaultdict(list)
    for task in tasks:
        if task.name not in ONLY_COLOUR_THE_RUN:
            shards[task.name].append(task if task.state in STATES else replace(task, state="queued"))
    return [min(found, key=lambda task: STATES.index(task.state)) for found in shards.values()]
