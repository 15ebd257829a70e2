"""robots.txt. Scrapy's own middleware goes ahead where the file cannot be read, and ignores Crawl-delay."""

import asyncio

from protego import Protego
from scrapy import Request
from scrapy.crawler import Crawler

from crawlers.engine.component import Component
from crawlers.engine.hosts import Host
from crawlers.engine.readings import Reading, reply_of
from crawlers.engine.replies import Unread, is_under
from crawlers.notes import Note
from crawlers.records.crawl import Outcome

ROBOT_NAME = "Ipsomun"


class RobotsMiddleware(Component):
    def __init__(self, crawler: Crawler) -> None:
        super().__init__(crawler)
        self._rules: dict[str, asyncio.Future[Protego | Unread]] = {}

    async def process_request(self, request: Request) -> None:
        if not request.meta.get("is_robots"):
            for url in (request.url, *request.meta.get("script_urls", ())):
                await self._admit(url, request.meta["reading"])

    async def _admit(self, url: str, reading: Reading) -> None:
        host = self.hosts.of(url)
        if host.name in self.site.keyed_hosts or is_under(host.name, self.job.settings.permitted_hosts):
            return
        if host.name not in self._rules:
            self._rules[host.name] = asyncio.ensure_future(self._read_rules(host, reading))
        rules = await self._rules[host.name]
        if isinstance(rules, Unread):
            raise rules.again()
        if not rules.can_fetch(url, ROBOT_NAME):
            raise _barred(Note("collecting.robots.bars", host=host.name))

    async def _read_rules(self, host: Host, reading: Reading) -> Protego | Unread:
        request = Request(f"https://{host.name}/robots.txt", meta={"is_robots": True, "reading": reading})
        try:
            reply = reply_of(await self.crawler.engine.download_async(request), self.job.now())
        except Unread as unread:
            return Unread(unread.outcome, unread.note, is_by_robots=unread.outcome == Outcome.FAILED)
        refusal = self.site.refusal(reply)
        unreadable = Note("collecting.robots.unreadable", host=host.name, status=reply.status)
        if not self.site.may_refuse_robots and (refusal or reply.status in (401, 403, 418)):
            return _barred(unreadable)
        if refusal:
            return self.hosts.stop(request.url, refusal)
        if reply.status >= 500:
            return Unread(Outcome.FAILED, unreadable, is_by_robots=True)
        rules = Protego.parse(reply.text if reply.status == 200 else "")
        if (delay := rules.crawl_delay(ROBOT_NAME) or 0) > self.job.settings.longest_wait_seconds:
            return _barred(Note("collecting.robots.too_slow", host=host.name, seconds=delay))
        host.delay = max(host.delay, delay)
        host.rest(host.delay)
        return rules


def _barred(cause: Note) -> Unread:
    return Unread(Outcome.DISALLOWED, cause, is_by_robots=True)
