"""Publishing a new product's list while its first crawl goes on."""

import logging
from collections.abc import Callable, Iterator
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import contextmanager

from crawlers.records.crawl import CrawlProgress
from ipsomun.collecting.progress import time_left, unfinished_first_crawls
from ipsomun.errors import EXPLAINED_ERRORS
from ipsomun.workspace import Workspace
from scoring.notes import Note

log = logging.getLogger(__name__)

# Without a pause between requests, a crawl is mostly over before a list could be made.
SHORTEST_WAIT_SECONDS = 20


@contextmanager
def publishing_first_lists(
    workspace: Workspace, method: str | None
) -> Iterator[Callable[[CrawlProgress], None]]:
    """Gives what to call with a crawl's progress. Lists are made in a thread, so that storing goes on."""
    listed: set[str] = set()
    begun: list[Future[None]] = []

    def follow(progress: CrawlProgress) -> None:
        is_awaited = workspace.settings.crawl.delay_seconds or progress.seconds_left >= SHORTEST_WAIT_SECONDS
        is_ready = progress.is_first and progress.has_first_list and progress.state == "running"
        if is_awaited and is_ready and progress.product not in listed:
            listed.add(progress.product)
            # One that has not begun will see this product's posts too.
            if not begun or begun[-1].running() or begun[-1].done():
                begun.append(pool.submit(_publish, workspace, method, progress))

    with ThreadPoolExecutor(1) as pool:
        try:
            yield follow
        finally:
            pool.shutdown(cancel_futures=True)
    for publication in begun:
        if not publication.cancelled():
            publication.result()


def _publish(workspace: Workspace, method: str | None, progress: CrawlProgress) -> None:
    """A refusal costs only the early list: the night's own run meets the same cause, and reports it."""
    from ipsomun.analysis.new_texts import analyse
    from ipsomun.ranking.publish import publish_rankings

    if not (products := unfinished_first_crawls(workspace)):
        return
    try:
        analyse(workspace)
        publish_rankings(workspace, method, early_for=products)
    except EXPLAINED_ERRORS as error:
        log.info(Note("crawling.first_list.held_back", cause=error.note))
    else:
        log.info(Note("crawling.first_list.published", product=progress.product, left=time_left(progress)))
