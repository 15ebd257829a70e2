"""The rules that every request passes, whether Scrapy or the browser makes it."""

import asyncio
import logging
from collections.abc import Awaitable, Callable
from dataclasses import dataclass
from datetime import datetime, timedelta
from typing import Any

from protego import Protego

from crawlers.engine.destinations import allowed_host, stand_in
from crawlers.engine.hosts import Host, asked_wait, pause_notice
from crawlers.engine.process import Job
from crawlers.engine.replies import Reply, Site, Unread, is_under
from crawlers.notes import Note
from crawlers.records.crawl import HostPause, Outcome

log = logging.getLogger(__name__)

ROBOT_NAME = "Ipsomun"
STOPPING = (Outcome.BLOCKED, Outcome.SIGN_IN_WANTED)


class NoAnswer(Exception):
    """A time-out or a broken connection, which is worth another try."""


@dataclass
class Budget:
    """Requests that may still be made."""

    left: int


class Manners:
    def __init__(self, site: Site, job: Job, emit: Callable[[list[Any]], None]) -> None:
        self.site, self.job, self.settings, self._emit = site, job, job.settings, emit
        self.budget = Budget(self.settings.request_budget)
        waited = (job.now() - job.started_at).total_seconds()
        self.hosts = {name: Host(name, self.settings.delay_seconds, waited) for name in site.hosts}
        self._robots: dict[str, asyncio.Future[Protego | Unread]] = {}
        for name, until in job.pauses.items():
            if name in self.hosts and until > job.now():
                self._pause(self.hosts[name], until)

    async def admit(self, url: str, fetch_robots: Callable[[str], Awaitable[Reply]]) -> None:
        """Raise unless the address may be asked for."""
        name = allowed_host(url, self.site)
        stand_in(name, self.site, self.settings)
        self.hosts[name].check()
        if name in self.site.keyed_hosts or is_under(name, self.settings.permitted_hosts):
            return
        if name not in self._robots:
            self._robots[name] = asyncio.ensure_future(self._read_robots(name, fetch_robots))
        rules = await self._robots[name]
        if isinstance(rules, Unread):
            raise rules.again()
        if not rules.can_fetch(url, ROBOT_NAME):
            raise _barred(Note("collecting.robots.bars", host=name))

    async def exchange(
        self,
        url: str,
        send: Callable[[], Awaitable[Reply]],
        count: Callable[[], None],
        *,
        is_robots: bool = False,
    ) -> Reply:
        """One request in the host's turn, tried again where that is polite. `count` is told of each try."""
        host = self.hosts[allowed_host(url, self.site)]
        for attempt in range(self.settings.retries + 1):
            self._check_budget()
            async with host.turn():
                self._check_budget()
                count()
                self.budget.left -= 1
                try:
                    reply = await send()
                except Unread as unread:
                    raise self.stop(url, unread) from None
                except NoAnswer as error:
                    problem = Unread(
                        Outcome.FAILED, Note("collecting.about", subject=host.name, cause=error.args[0])
                    )
                else:
                    if (wait := asked_wait(reply)) is not None and reply.status in (429, 503):
                        problem = self._honour(host, wait)
                        continue
                    if is_robots and reply.status != 429:
                        if reply.status < 500 or attempt == self.settings.retries:
                            return reply
                    elif refusal := self.site.refusal(reply) or self._refusal_by_status(host, reply):
                        raise self.stop(url, refusal)
                    elif reply.status < 500 and reply.status != 408:
                        host.note_answer()
                        return reply
                    problem = Unread(
                        Outcome.FAILED, Note("collecting.host.status", host=host.name, status=reply.status)
                    )
                host.rest(host.delay * 2 ** (attempt + 1))
        if problem.outcome == Outcome.BLOCKED:
            host.halt = problem
        host.note_failure(problem.note)
        raise problem

    def stop(self, url: str, refusal: Unread) -> Unread:
        """After a block nothing more is asked of the site: going on by another door would be evasion."""
        if refusal.outcome in STOPPING:
            name = allowed_host(url, self.site)
            stopped = [name] if name in self.site.separate_hosts else list(self.hosts)
            if not self.hosts[name].halt:
                log.info(Note("collecting.progress.stopping", cause=refusal.note))
            for host in (self.hosts[each] for each in stopped):
                host.halt = host.halt or refusal
        return refusal

    def _refusal_by_status(self, host: Host, reply: Reply) -> Unread | None:
        onward = reply.headers.get("location", "").partition("//")[2]
        if reply.status == 401 or (reply.status >= 300 and onward.startswith(self.site.sign_in_hosts)):
            return Unread(
                Outcome.SIGN_IN_WANTED, Note("collecting.host.sign_in", host=host.name, status=reply.status)
            )
        if reply.status in (403, 418, 429):
            return Unread(
                Outcome.BLOCKED, Note("collecting.host.refused", host=host.name, status=reply.status)
            )
        return None

    def _check_budget(self) -> None:
        if self.budget.left <= 0:
            raise Unread(
                Outcome.CAPPED, Note("collecting.request.budget_spent", budget=self.settings.request_budget)
            )

    def _honour(self, host: Host, seconds: float) -> Unread:
        now = self.job.now()
        until = now + timedelta(seconds=seconds)
        # Stored times drop the fraction of a second.
        self._emit([HostPause(host=host.name, resume_at=until + timedelta(seconds=1), observed_at=now)])
        self._pause(host, until)
        return pause_notice(host.name, until)

    def _pause(self, host: Host, until: datetime) -> None:
        seconds = (until - self.job.now()).total_seconds()
        if seconds > self.settings.longest_wait_seconds:
            host.halt = pause_notice(host.name, until)
        else:
            log.info(Note("collecting.progress.waiting", seconds=seconds, host=host.name))
            host.rest(seconds)

    async def _read_robots(self, name: str, fetch: Callable[[str], Awaitable[Reply]]) -> Protego | Unread:
        try:
            reply = await fetch(f"https://{name}/robots.txt")
        except Unread as unread:
            return unread
        if reply.status in (401, 403, 418) or reply.status >= 500 or self.site.refusal(reply):
            return _barred(Note("collecting.robots.unreadable", host=name, status=reply.status))
        rules = Protego.parse(reply.text if reply.status == 200 else "")
        if (delay := rules.crawl_delay(ROBOT_NAME) or 0) > self.settings.longest_wait_seconds:
            return _barred(Note("collecting.robots.too_slow", host=name, seconds=delay))
        host = self.hosts[name]
        host.delay = max(host.delay, delay)
        host.rest(host.delay)
        return rules


def _barred(note: Note) -> Unread:
    return Unread(Outcome.DISALLOWED, note, is_by_robots=True)
