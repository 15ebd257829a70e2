"""Each request waits for its host's turn, and counts against the crawl's budget.

Scrapy's DOWNLOAD_DELAY counts from a request's start, and cannot call back a queued one after a block.
Requests queue here rather than in the scheduler, so it is here that their priorities count.
"""

from scrapy import Request
from scrapy.http import Response

from crawlers.engine.component import Component
from crawlers.engine.replies import Unread, is_server_fault
from crawlers.notes import Note
from crawlers.records.crawl import Outcome


class PacingMiddleware(Component):
    async def process_request(self, request: Request) -> None:
        self._check_budget()
        host = self.hosts.of(request.url)
        await host.places.acquire(request.priority)
        request.meta["has_place"] = True
        await host.wait_for_turn()
        self._check_budget()
        request.meta["reading"].count_request()

    def process_response(self, request: Request, response: Response) -> Response:
        self._leave(request, has_failed=is_server_fault(response.status))
        return response

    def process_exception(self, request: Request, exception: Exception) -> None:
        self._leave(request, has_failed=not isinstance(exception, Unread))

    def _leave(self, request: Request, *, has_failed: bool) -> None:
        if request.meta.pop("has_place", False):
            host = self.hosts.of(request.url)
            failures = request.meta.get("retry_times", 0) + 1 if has_failed else 0
            host.rest(host.delay * 2**failures)
            host.places.release()

    def _check_budget(self) -> None:
        if self.request_count >= (budget := self.job.settings.request_budget):
            raise Unread(Outcome.CAPPED, Note("collecting.request.budget_spent", budget=budget))
