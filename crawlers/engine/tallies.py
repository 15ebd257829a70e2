"""Counting what happened to one source and target, and saying it as a report."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import fields
from datetime import datetime
from typing import Any

from crawlers.engine.replies import Unread
from crawlers.notes import Note
from crawlers.records.crawl import WORST_FIRST, CrawlReport, Outcome


class Tally:
    def __init__(self, source: str, target: str) -> None:
        self.source, self.target = source, target
        self.request_count = 0
        self.endings: Counter[Outcome] = Counter()
        self._causes: dict[Outcome, Note] = {}
        self._kinds: Counter[str] = Counter()
        self._filled: Counter[tuple[str, str]] = Counter()

    def end(self, unread: Unread | None) -> None:
        """One thing, such as a post or a whole search, is done with."""
        self.endings[unread.outcome if unread else Outcome.FINISHED] += 1
        if unread:
            self._causes.setdefault(unread.outcome, unread.note)

    def count(self, records: Iterable[Any]) -> None:
        for record in records:
            kind = type(record).__name__
            self._kinds[kind] += 1
            for field in fields(record):
                self._filled[kind, field.name] += getattr(record, field.name) not in (None, "", [])

    def _cause(self, outcome: Outcome) -> Note:
        cause, total = self._causes[outcome], self.endings.total()
        if total == 1:
            return cause
        ending = Note(f"collecting.outcome.{outcome}")
        return Note("collecting.share", part=self.endings[outcome], total=total, outcome=ending, cause=cause)

    def report(self, ended_at: datetime) -> CrawlReport:
        outcomes = [outcome for outcome in WORST_FIRST if self.endings[outcome]]
        causes = [self._cause(each) for each in outcomes if each in self._causes]
        return CrawlReport(
            source=self.source,
            target=self.target,
            ended_at=ended_at,
            outcome=outcomes[0] if outcomes else Outcome.FINISHED,
            detail=Note("common.sentences", notes=causes) if causes else None,
            request_count=self.request_count,
            record_count=self._kinds.total(),
            endings={str(outcome): self.endings[outcome] for outcome in outcomes},
            fill_rates={
                f"{kind}.{name}": round(filled / self._kinds[kind], 3)
                for (kind, name), filled in self._filled.items()
                if not name.endswith(("observed_at", "read_at", "when_read"))
            },
        )
