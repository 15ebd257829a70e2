"""One host's patience: its pace, the pauses that it asks for, and whether it has turned us away."""

import asyncio
import math
import time
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from datetime import UTC, datetime
from email.utils import parsedate_to_datetime

from crawlers.engine.replies import Reply, Unread
from crawlers.notes import Note
from crawlers.records.crawl import Outcome

REQUESTS_AT_ONCE_WITHOUT_DELAY = 8
FAILURES_IN_A_ROW = 12
LONGEST_PAUSE_SECONDS = 365 * 86_400


class Host:
    def __init__(self, name: str, delay: float, waited: float = 0) -> None:
        """The first request also waits, less `waited`: another worker's crawl may only just have ended."""
        self.name, self.delay = name, delay
        self.halt: Unread | None = None
        self._next_turn = time.monotonic() + delay - waited
        self._places = asyncio.Semaphore(1 if delay else REQUESTS_AT_ONCE_WITHOUT_DELAY)
        self._failures = 0

    def check(self) -> None:
        if self.halt:
            raise self.halt.again()

    @asynccontextmanager
    async def turn(self) -> AsyncIterator[None]:
        async with self._places:
            self.check()
            while (wait := self._next_turn - time.monotonic()) > 0:
                await asyncio.sleep(wait)
                self.check()
            self.rest(self.delay)
            try:
                yield
            finally:
                self.rest(self.delay)

    def rest(self, seconds: float) -> None:
        self._next_turn = max(self._next_turn, time.monotonic() + seconds)

    def note_answer(self) -> None:
        self._failures = 0

    def note_failure(self, cause: Note) -> None:
        """A host that is down would otherwise cost a time-out for every request of the night."""
        self._failures += 1
        if self._failures >= FAILURES_IN_A_ROW and not self.halt:
            self.halt = Unread(
                Outcome.FAILED,
                Note("collecting.host.left", host=self.name, failures=self._failures, cause=cause),
            )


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
