"""The base of every spider.

    class ExampleSpider(PoliteSpider):
        site = EXAMPLE

        async def follow(self, plan):
            for url in plan:
                with self.reading("example shop", url) as reading:
                    reading.keep(await reading.get(url, parse_reviews))

An `Unread` raised inside the `with`, by the engine, a parser or the spider, ends that block and becomes its
outcome. Everything kept before it is already on its way to the warehouse.
"""

import asyncio
import logging
from collections import Counter
from collections.abc import AsyncIterator, Awaitable, Callable, Iterable, Mapping, Sequence
from functools import partial
from typing import TYPE_CHECKING, Any, ClassVar, Self, TypeVar

import scrapy

from crawlers.engine.downloads import Downloads
from crawlers.engine.manners import Budget, Manners
from crawlers.engine.process import Job
from crawlers.engine.replies import Reply, Site, Unread, not_understood, understanding
from crawlers.engine.tallies import Tally
from crawlers.notes import Note
from crawlers.records.crawl import CrawlReport, KeptPage, Outcome

if TYPE_CHECKING:
    from crawlers.engine.browser import Browser

log = logging.getLogger(__name__)

T = TypeVar("T")
JOBS_AT_ONCE = 16
MISREADS_IN_A_ROW = 25
PROGRESS_SECONDS = 5


class PoliteSpider(scrapy.Spider):
    name = "polite"
    site: ClassVar[Site]

    def __init__(self, job: Job, send: Callable[[Any], None]) -> None:
        super().__init__()
        self.job, self.options, self.send = job, job.settings, send
        self.manners = Manners(self.site, job, send)
        self.downloads = Downloads(self, self.manners)
        self.misreads: Counter[str] = Counter()
        self.crash: Exception | None = None
        self._tallies: dict[tuple[str, str], Tally] = {}
        self._browser: Browser | None = None

    async def follow(self, plan: Any) -> None:
        raise NotImplementedError

    def reading(self, source: str, target: str, budget: Budget | None = None) -> "Reading":
        """Blocks with the same source and target add up to one report. Requests count down `budget`."""
        if (source, target) not in self._tallies:
            self._tallies[source, target] = Tally(source, target)
            self.send(self._tallies[source, target].report(self.job.now()))
        return Reading(self, self._tallies[source, target], budget)

    async def each(self, items: Iterable[T], work: Callable[[T], Awaitable[Any]]) -> None:
        """Work on a few items at a time, begun in their order."""
        waiting = iter(items)

        async def worker() -> None:
            for item in waiting:
                await work(item)

        await asyncio.gather(*(worker() for _ in range(JOBS_AT_ONCE)))

    @property
    def browser(self) -> "Browser":
        from crawlers.engine.browser import Browser

        self._browser = self._browser or Browser(self.site, self.job)
        return self._browser

    def reports(self) -> list[CrawlReport]:
        now = self.job.now()
        return [self._tallies[key].report(now) for key in sorted(self._tallies)]

    async def start(self) -> AsyncIterator[Any]:
        progress = asyncio.create_task(self._show_progress())
        try:
            await self.follow(self.job.plan)
        except Exception as error:
            self.crash = error
        finally:
            progress.cancel()
            if self._browser:
                await self._browser.close()
        return
        yield

    async def _show_progress(self) -> None:
        while True:
            await asyncio.sleep(PROGRESS_SECONDS)
            reports = self.reports()
            for report in reports:
                self.send(report)
            requests, records = sum(r.request_count for r in reports), sum(r.record_count for r in reports)
            log.info(
                Note("collecting.progress.crawling", site=self.site.name, requests=requests, records=records)
            )


class Reading:
    """Reading one thing, in one request or many. Afterwards `unread` says why it ended early, if it did."""

    def __init__(self, spider: PoliteSpider, tally: Tally, budget: Budget | None) -> None:
        self._spider, self._tally, self._budget = spider, tally, budget
        self.unread: Unread | None = None

    def __enter__(self) -> Self:
        return self

    def __exit__(self, _kind: object, error: BaseException | None, _traceback: object) -> bool:
        self.unread = error if isinstance(error, Unread) else None
        if self.unread or not error:
            self._tally.end(self.unread)
        return self.unread is not None

    @property
    def outcome(self) -> Outcome:
        return self.unread.outcome if self.unread else Outcome.FINISHED

    def keep(self, records: Sequence[Any], beside: Sequence[Any] = ()) -> None:
        """Store these in one transaction. Those `beside` count for neither the total nor the fill rates."""
        self.count(records)
        if records or beside:
            self._spider.send([*records, *beside])

    def count(self, records: Sequence[Any]) -> None:
        self._tally.count(records)

    async def admit(self, url: str) -> None:
        """Raise unless robots.txt allows this address, which a page's own scripts are about to ask for."""
        await self._spider.downloads.admit(url, self._count)

    async def get(
        self,
        url: str,
        parse: Callable[[Reply], T],
        *,
        headers: Mapping[str, str] | None = None,
        json: Any = None,
        statuses: Sequence[int] = (),
    ) -> T:
        """Fetch and parse; with `json` it is a POST. `parse` sees only 2xx and the given `statuses`."""
        self._check_layout()
        reply = await self._spider.downloads.fetch(url, self._count, headers or {}, json)
        return self._parse(reply, parse, statuses)

    async def render(self, url: str, parse: Callable[[Reply], T], *, wait_for: str) -> T:
        """Open the page in Chromium, and parse it once the CSS selector `wait_for` matches or time is up."""
        await self.admit(url)
        return await self._in_browser(url, partial(self._spider.browser.open, url, wait_for), parse)

    async def scroll(self, parse: Callable[[Reply], T], *, items: str, click: str | None = None) -> T:
        """Scroll the open page to its end, or `click` a selector, and parse it once its `items` change."""
        browser = self._spider.browser
        return await self._in_browser(browser.url, partial(browser.advance, items, click), parse)

    async def _in_browser(
        self, url: str, act: Callable[[], Awaitable[Reply]], parse: Callable[[Reply], T]
    ) -> T:
        self._check_layout()
        return self._parse(await self._spider.manners.exchange(url, act, self._count), parse, ())

    def _count(self) -> None:
        if self._budget:
            self._budget.left -= 1
        self._tally.request_count += 1

    def _check_layout(self) -> None:
        if self._spider.misreads[self._tally.source] >= MISREADS_IN_A_ROW:
            raise not_understood(Note("collecting.reply.many_misread", most=MISREADS_IN_A_ROW))

    def _parse(self, reply: Reply, parse: Callable[[Reply], T], statuses: Sequence[int]) -> T:
        if reply.status >= 300 and reply.status not in statuses:
            outcome = Outcome.GONE if reply.status in (404, 410) else Outcome.FAILED
            raise Unread(outcome, Note("collecting.reply.status", status=reply.status))
        source, target = self._tally.source, self._tally.target
        try:
            with understanding():
                parsed = parse(reply)
        except Unread as unread:
            if unread.outcome == Outcome.NOT_UNDERSTOOD:
                self._spider.misreads[source] += 1
                page = KeptPage(
                    url=reply.url,
                    source=source,
                    target=target,
                    content=reply.body,
                    reason=unread.note,
                    observed_at=reply.received_at,
                )
                self._spider.send([page])
            self._spider.manners.stop(reply.url, unread)
            raise
        self._spider.misreads[source] = 0
        return parsed
