"""The base of every spider. Its requests are inline: a chain of callbacks is written as one generator.

    class ExampleSpider(PoliteSpider):
        name, site = "example", EXAMPLE

        def stages(self):
            yield map(self.read_reviews, self.job.plan)

        def read_reviews(self, url):
            with self.reading("example reviews", url) as reading:
                reviews = yield from reading.get(url, parse_reviews)
                yield reading.item(reviews)

Scrapy schedules each request, and `parse` resumes the chain with the response. A request that fails raises
`Unread` in the chain instead, so a fallback is a plain `try`.
"""

import asyncio
from collections import Counter
from collections.abc import AsyncIterator, Callable, Iterable, Iterator, Sequence
from itertools import zip_longest
from typing import Any, TypeVar

import scrapy
from scrapy.http import Response

from crawlers.engine.hosts import Hosts
from crawlers.engine.process import Job
from crawlers.engine.readings import Budget, Harvest, Reading
from crawlers.engine.replies import Site, Steps
from crawlers.engine.tallies import Tally
from crawlers.records.crawl import CrawlReport

CHAINS_AT_ONCE = 16

T = TypeVar("T")
Stage = Iterable[Steps[Any] | None]
WAIT = None
"""In a stage: what comes next depends on a chain that is still running."""
Output = Iterator[scrapy.Request | Harvest]


class PoliteSpider(scrapy.Spider):
    site: Site

    def __init__(self, job: Job, send: Callable[[Any], None]) -> None:
        super().__init__()
        self.job, self.options, self.send = job, job.settings, send
        self.hosts = Hosts(self.site, job)
        self.misreads: Counter[str] = Counter()
        self._tallies: dict[tuple[str, str], Tally] = {}
        self._running: asyncio.Queue[None] = asyncio.Queue(CHAINS_AT_ONCE)
        self._chain_ended = asyncio.Event()

    def stages(self) -> Iterator[Stage]:
        """A stage's chains begin in their order, a few at a time. The next stage waits for all of them."""
        raise NotImplementedError

    async def start(self) -> AsyncIterator[scrapy.Request | Harvest]:
        for stage in self.stages():
            for steps in stage:
                if steps is WAIT:
                    self._chain_ended.clear()
                    await self._chain_ended.wait()
                    continue
                await self._running.put(None)
                for output in self._resume(steps, steps.send, None):
                    yield output
            await self._running.join()

    def parse(self, response: Response, **_kwargs: Any) -> Output:
        chain = response.meta["chain"]
        yield from self._resume(chain, chain.send, response)

    def parse_failure(self, failure: Any) -> Output:
        chain = failure.request.meta["chain"]
        yield from self._resume(chain, chain.throw, failure.value)

    def reading(self, source: str, target: str, budget: Budget | None = None, priority: int = 0) -> Reading:
        """Readings with the same source and target add up to one report. Requests count down `budget`."""
        if (source, target) not in self._tallies:
            self._tallies[source, target] = Tally(source, target)
            self.send(self._tallies[source, target].report(self.job.now()))
        return Reading(self, self._tallies[source, target], budget, priority)

    def request_count(self, target: str | None = None) -> int:
        return sum(tally.request_count for tally in self._tallies.values() if target in (None, tally.target))

    def progress(self) -> Sequence[Any]:
        """Records that say how far the crawl has come. They are stored every few seconds."""
        return ()

    def send_progress(self) -> None:
        self.send(list(self.progress()))

    def reports(self) -> list[CrawlReport]:
        now = self.job.now()
        return [self._tallies[key].report(now) for key in sorted(self._tallies)]

    def _resume(self, chain: Steps[Any], give: Callable[[Any], Any], answer: object) -> Output:
        """The chain's items, up to and with its next request."""
        try:
            output = give(answer)
            while not isinstance(output, scrapy.Request):
                yield output
                output = next(chain)
        except StopIteration:
            self._running.get_nowait()
            self._running.task_done()
            self._chain_ended.set()
            return
        # A dropped duplicate would leave its chain waiting. The spiders themselves ask for nothing twice.
        yield output.replace(
            callback=self.parse,
            errback=self.parse_failure,
            dont_filter=True,
            meta=output.meta | {"chain": chain},
        )


def side_by_side(stages: Iterable[Stage]) -> Stage:
    """One stage of several, which take turns. It waits only when they all do."""
    going = list(map(iter, stages))
    while going:
        are_all_waiting = True
        for stage in going.copy():
            try:
                steps = next(stage)
            except StopIteration:
                going.remove(stage)
                continue
            if steps is not WAIT:
                are_all_waiting = False
                yield steps
        if going and are_all_waiting:
            yield WAIT


def in_turns(queues: Iterable[list[T]]) -> list[T]:
    """The first of each, then the second of each, and so on."""
    return [item for turn in zip_longest(*queues) for item in turn if item is not None]
