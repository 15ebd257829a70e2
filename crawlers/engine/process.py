"""Running a spider in a process of its own, and taking its records as they come.

The job, API keys included, travels through a private socket: it is never in a file or on a command line.
The child sends lists of records, notes for the log as JSON, interim reports and at last a tuple of reports.
"""

import json
import logging
import queue
import subprocess
import sys
import tempfile
import threading
import time
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass, field, replace
from datetime import datetime, timedelta
from multiprocessing.connection import Connection, Pipe
from typing import Any

from crawlers.notes import Note
from crawlers.records.crawl import CrawlReport, Outcome
from crawlers.settings import CrawlSettings

log = logging.getLogger(__name__)

BATCH_RECORDS = 1_000
BATCH_SECONDS = 0.5
WAITING_MESSAGES = 500


class CrawlDidNotStart(RuntimeError):
    """No fault of the user's, so a task tries again."""

    def __init__(self, note: Note) -> None:
        super().__init__(json.dumps(note, ensure_ascii=False))
        self.note = note


@dataclass(frozen=True)
class Job:
    spider: str
    """The dotted path of a `PoliteSpider`, so that the caller need not import Scrapy."""
    plan: Any
    settings: CrawlSettings
    started_at: datetime
    pauses: dict[str, datetime] = field(default_factory=dict)
    made_at: float = field(default_factory=time.time)

    def now(self) -> datetime:
        return self.started_at + timedelta(seconds=time.time() - self.made_at)


def run_job(job: Job, store: Callable[[list[Any]], object]) -> list[CrawlReport]:
    """Hand `store` the records in batches while the crawl runs, so that a kill loses at most the last one."""
    ours, theirs = Pipe()
    # -P: a folder named like one of our packages in the working directory must not be imported.
    command = [sys.executable, "-P", "-m", "crawlers.engine.child", str(theirs.fileno())]
    with ours, tempfile.TemporaryFile() as output:
        with theirs:
            child = subprocess.Popen(
                command, stdin=subprocess.DEVNULL, stdout=output, stderr=output, pass_fds=[theirs.fileno()]
            )
        messages: queue.Queue[Any] = queue.Queue(WAITING_MESSAGES)
        listener = threading.Thread(target=_listen, args=(ours, job, messages), daemon=True)
        listener.start()
        try:
            reports, is_complete = _collect(messages, store)
        finally:
            child.kill()
            child.wait()
            while listener.is_alive():
                with suppress(queue.Empty):
                    messages.get(timeout=0.01)
        if is_complete:
            return reports
        output.seek(0)
        last_words = output.read().decode(errors="replace").strip()
    if last_words:
        log.warning(Note("common.text", text=last_words))
    cause = (
        Note("collecting.process.crashed", fault=last_words.splitlines()[-1])
        if last_words
        else Note("collecting.process.killed")
    )
    if not reports:
        raise CrawlDidNotStart(Note("collecting.process.no_start", cause=cause))
    detail, now = Note("collecting.process.ended_early", cause=cause), job.now()
    log.warning(detail)
    return [replace(report, outcome=Outcome.FAILED, detail=detail, ended_at=now) for report in reports]


def _listen(connection: Connection, job: Job, messages: queue.Queue[Any]) -> None:
    """In a thread, so that the crawl goes on while a batch is being stored."""
    try:
        with suppress(EOFError, OSError):
            connection.send(job)
            while True:
                messages.put(connection.recv())
    finally:
        messages.put(None)


def _collect(
    messages: queue.Queue[Any], store: Callable[[list[Any]], object]
) -> tuple[list[CrawlReport], bool]:
    interim: dict[tuple[str, str], CrawlReport] = {}
    batch: list[Any] = []
    due = time.monotonic() + BATCH_SECONDS
    while True:
        try:
            message = messages.get(timeout=BATCH_SECONDS)
        except queue.Empty:
            message = []
        if isinstance(message, list):
            batch += message
        elif isinstance(message, str):
            log.info(json.loads(message))
        elif isinstance(message, CrawlReport):
            interim[message.source, message.target] = message
        is_last = message is None or isinstance(message, tuple)
        if batch and (is_last or len(batch) >= BATCH_RECORDS or time.monotonic() >= due):
            store(batch)
            batch, due = [], time.monotonic() + BATCH_SECONDS
        if is_last:
            return (list(interim.values()), False) if message is None else (list(message), True)
