"""Reading one thing, such as a post or a search: its requests, its items, and how it ended."""

import json
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from datetime import datetime
from typing import TYPE_CHECKING, Any, Self, TypeVar

from scrapy import Request
from scrapy.http import Response

from crawlers.engine.replies import BrowserStep, Reply, Steps, Unread, not_understood, understanding
from crawlers.engine.tallies import Tally
from crawlers.notes import Note
from crawlers.records.crawl import KeptPage, Outcome

if TYPE_CHECKING:
    from crawlers.engine.spider import PoliteSpider

T = TypeVar("T")
MISREADS_IN_A_ROW = 25


@dataclass
class Harvest:
    """The item: records that are stored in one transaction, and those that count in the report."""

    tally: Tally
    counted: Sequence[Any]
    stored: list[Any]


@dataclass
class Budget:
    """Requests that may still be made."""

    left: int


def reply_of(response: Response, now: datetime) -> Reply:
    headers = {
        name.decode("latin-1").lower(): values[-1].decode("latin-1")
        for name, values in response.headers.items()
        if values
    }
    return Reply(response.url, response.body, now, response.status, headers)


class Reading:
    """An `Unread` raised inside its `with` ends the block, and is afterwards in `unread`."""

    def __init__(self, spider: "PoliteSpider", tally: Tally, budget: Budget | None, priority: int) -> None:
        self._spider, self._tally, self._budget, self._priority = spider, tally, budget, priority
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

    def item(self, records: Sequence[Any] = (), beside: Sequence[Any] = ()) -> Harvest:
        """Those `beside` count for neither the total nor the fill rates."""
        return Harvest(self._tally, records, [*records, *beside])

    def listed_item(self, shown: Sequence[Any], stored: list[Any]) -> Harvest:
        """For rows of a list, which count as they were shown but are stored in parts."""
        return Harvest(self._tally, shown, stored)

    def count_request(self) -> None:
        if self._budget:
            self._budget.left -= 1
        self._tally.request_count += 1

    def get(
        self,
        url: str,
        parse: Callable[[Reply], T],
        *,
        headers: Mapping[str, str] | None = None,
        statuses: Sequence[int] = (),
    ) -> Steps[T]:
        """Fetch and parse. `parse` sees only 2xx and the given `statuses`."""
        # Sent as it stands: old images have EUC-KR escapes that must not be respelled.
        return self._read(Request(url, headers=headers, meta={"verbatim_url": True}), parse, statuses)

    def post(
        self,
        url: str,
        parse: Callable[[Reply], T],
        query: Mapping[str, Any],
        *,
        headers: Mapping[str, str] | None = None,
    ) -> Steps[T]:
        headers = {"Content-Type": "application/json", **(headers or {})}
        return self._read(Request(url, method="POST", body=json.dumps(query), headers=headers), parse)

    def browse(
        self, url: str, parse: Callable[[Reply], T], step: BrowserStep, *, script_urls: Sequence[str] = ()
    ) -> Steps[T]:
        """In Chromium. robots.txt must also allow `script_urls`, which the page will itself ask for."""
        return self._read(Request(url, meta={"in_browser": step, "script_urls": script_urls}), parse)

    def _read(self, request: Request, parse: Callable[[Reply], T], statuses: Sequence[int] = ()) -> Steps[T]:
        misreads, source = self._spider.misreads, self._tally.source
        if misreads[source] >= MISREADS_IN_A_ROW:
            raise not_understood(Note("collecting.reply.many_misread", most=MISREADS_IN_A_ROW))
        request.meta["reading"], request.priority = self, self._priority
        reply = reply_of((yield request), self._spider.job.now())
        if reply.status >= 300 and reply.status not in statuses:
            outcome = Outcome.GONE if reply.status in (404, 410) else Outcome.FAILED
            raise Unread(outcome, Note("collecting.reply.status", status=reply.status))
        try:
            with understanding():
                parsed = parse(reply)
        except Unread as unread:
            self._spider.hosts.stop(reply.url, unread)
            if unread.outcome == Outcome.NOT_UNDERSTOOD:
                misreads[source] += 1
                yield self.item(beside=[self._kept(reply, unread.note)])
            raise
        misreads[source] = 0
        return parsed

    def _kept(self, reply: Reply, reason: Note) -> KeptPage:
        return KeptPage(
            url=reply.url,
            source=self._tally.source,
            target=self._tally.target,
            content=reply.body,
            reason=reason,
            observed_at=reply.received_at,
        )
