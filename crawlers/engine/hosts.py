"""Each host's patience: its pace, the pauses that it asks for, and whether it has turned us away."""

import asyncio
import heapq
import itertools
import logging
import math
import time
from datetime import UTC, datetime
from email.utils import parsedate_to_datetime

from crawlers.engine.destinations import allowed_host
from crawlers.engine.process import Job
from crawlers.engine.replies import Reply, Site, Unread
from crawlers.notes import Note
from crawlers.records.crawl import Outcome

log = logging.getLogger(__name__)

REQUESTS_AT_ONCE_WITHOUT_DELAY = 8
FAILURES_IN_A_ROW = 12
DENIALS_IN_A_ROW = 5
LONGEST_PAUSE_SECONDS = 365 * 86_400


class Places:
    """A semaphore that admits by Scrapy's request priority, and in order of arrival among equals."""

    def __init__(self, count: int) -> None:
        self._free, self._arrivals = count, itertools.count()
        self._waiting: list[tuple[int, int, asyncio.Future[None]]] = []

    async def acquire(self, priority: int) -> None:
        if self._free:
            self._free -= 1
            return
        admitted = asyncio.get_running_loop().create_future()
        heapq.heappush(self._waiting, (-priority, next(self._arrivals), admitted))
        await admitted

    def release(self) -> None:
        while self._waiting:
            if not (admitted := heapq.heappop(self._waiting)[2]).cancelled():
                admitted.set_result(None)
                return
        self._free += 1


class Host:
    def __init__(self, name: str, delay: float, waited: float = 0) -> None:
        """The first request also waits, less `waited`: another worker's crawl may only just have ended."""
        self.name, self.delay = name, delay
        self.halt: Unread | None = None
        self._next_turn = time.monotonic() + delay - waited
        self.places = Places(1 if delay else REQUESTS_AT_ONCE_WITHOUT_DELAY)
        self._failures = 0
        self._denied: set[str] = set()

    def check(self) -> None:
        if self.halt:
            raise self.halt.again()

    async def wait_for_turn(self) -> None:
        self.check()
        while (wait := self._next_turn - time.monotonic()) > 0:
            await asyncio.sleep(wait)
            self.check()
        self.rest(self.delay)

    def rest(self, seconds: float) -> None:
        self._next_turn = max(self._next_turn, time.monotonic() + seconds)

    def note_answer(self) -> None:
        self._failures = 0

    def note_admission(self) -> None:
        self._denied.clear()

    def after_denial(self, refusal: Unread) -> Unread:
        """One owner may close a blog. When every blog that is asked for is closed, that is a block."""
        if refusal.outcome == Outcome.HIDDEN:
            self._denied.add(refusal.note["subject"])
            if len(self._denied) >= DENIALS_IN_A_ROW:
                return Unread(Outcome.BLOCKED, Note("collecting.host.refused", host=self.name, status=403))
        return refusal

    def failure(self, cause: Note) -> Unread:
        """A host that is down would otherwise cost a time-out for every request of the night."""
        self._failures += 1
        if self._failures >= FAILURES_IN_A_ROW and not self.halt:
            self.halt = Unread(
                Outcome.FAILED,
                Note("collecting.host.left", host=self.name, failures=self._failures, cause=cause),
            )
        return Unread(Outcome.FAILED, cause)


class Hosts:
    """What the middlewares know together of a site's hosts."""

    def __init__(self, site: Site, job: Job) -> None:
        self._site, self._job = site, job
        waited = (job.now() - job.started_at).total_seconds()
        delay = max(job.settings.delay_seconds, 0 if job.settings.base_urls else site.least_delay_seconds)
        self._hosts = {name: Host(name, delay, waited) for name in site.hosts}
        for name, until in job.pauses.items():
            if name in self._hosts and until > job.now():
                self.pause(self._hosts[name], until)

    def of(self, url: str) -> Host:
        """Raises `Unread` for an address off the site."""
        return self._hosts[allowed_host(url, self._site)]

    def stop(self, url: str, refusal: Unread) -> Unread:
        """After a block nothing more is asked of the site: going on by another door would be evasion."""
        if refusal.outcome in (Outcome.BLOCKED, Outcome.SIGN_IN_WANTED):
            refuser = self.of(url)
            if not refuser.halt:
                log.info(Note("collecting.progress.stopping", cause=refusal.note))
            for host in [refuser] if refuser.name in self._site.separate_hosts else self._hosts.values():
                host.halt = host.halt or refusal
        return refusal

    def pause(self, host: Host, until: datetime) -> None:
        seconds = (until - self._job.now()).total_seconds()
        if seconds > self._job.settings.longest_wait_seconds:
            host.halt = pause_notice(host.name, until)
        else:
            log.info(Note("collecting.progress.waiting", seconds=seconds, host=host.name))
            host.rest(seconds)


def asked_wait(reply: Reply) -> float | None:
    """Retry-After in seconds. It is a number or a date."""
    text = reply.headers.get("retry-after", "").strip()
    try:
        if text.replace(".", "", 1).isdecimal():
            seconds = float(text)
        else:
            until = parsedate_to_datetime(text)
            seconds = math.ceil(until.replace(tzinfo=until.tzinfo or UTC).timestamp() - time.time())
    except (ValueError, OverflowError):
        return None
    return min(max(seconds, 0), LONGEST_PAUSE_SECONDS)


def pause_notice(host: str, until: datetime) -> Unread:
    return Unread(
        Outcome.BLOCKED, Note("collecting.host.paused", host=host, until=until.isoformat("T", "seconds"))
    )
