"""What a source has stopped giving: all of its data, or one field."""

from collections.abc import Sequence
from itertools import chain, takewhile

from crawlers.naver_blog import site
from crawlers.notes import Note
from crawlers.records.crawl import MANY_WITH_NO_ANSWER, CrawlReport, Outcome
from ipsomun.messages.entries import find_entry

Crawls = Sequence[Sequence[CrawlReport]]
"""One source's reports from each crawl, newest first."""

# A field that this share of records used to have has fallen when it drops below half of that.
USUAL_FILL_RATE = 0.5
FEWEST_RECORDS = 10
# A field that every record used to have is missed at once.
FULL_FILL_RATE = 0.995
FEWEST_RECORDS_OF_A_FULL_FIELD = 2
# These differ from one blogger to the next, so their fall proves nothing.
HABITS = ("Post.tags", "Post.links")
# Most bloggers may hide their counter.
MANY_HIDDEN_COUNTERS = 30
MOST_NAMED = 5


def silence(source: str, crawls: Crawls) -> Note | None:
    """It used to give data and now gives none, beyond what a deleted post or a quiet night explains."""
    if source in site.SOURCES and source not in site.SEARCH_SOURCES:
        return Note("collecting.health.silent") if _has_run_dry(source, crawls) else None
    fed = {each.target: each.outcome for each in chain(*crawls[:0:-1]) if each.record_count}
    silent = [each.target for each in crawls[0] if each.target in fed and _is_barren(each, fed[each.target])]
    named, others = silent[:MOST_NAMED], len(silent) - MOST_NAMED
    targets = Note("collecting.health.and_more", target=named, others=others) if others > 0 else named
    return Note("collecting.health.silent_for", targets=targets) if silent else None


def _has_run_dry(source: str, crawls: Crawls) -> bool:
    dry = list(takewhile(lambda crawl: not any(report.record_count for report in crawl), crawls))
    if not 0 < len(dry) < len(crawls):
        return False
    endings = [pair for report in chain(*dry) for pair in (report.endings or {}).items()]
    hidden = sum(count for outcome, count in endings if (source, outcome) == (site.VISITORS, Outcome.HIDDEN))
    return (
        any(report.outcome == Outcome.DISALLOWED for report in crawls[0])
        or sum(count for outcome, count in endings if outcome != Outcome.CAPPED) - hidden
        >= MANY_WITH_NO_ANSWER
        or hidden >= MANY_HIDDEN_COUNTERS
    )


def _is_barren(report: CrawlReport, outcome_when_fed: Outcome) -> bool:
    """A search always finds something again. A shop that ends as before may just have no new review."""
    is_shop = report.source not in site.SEARCH_SOURCES
    usual = (Outcome.CAPPED, *((Outcome.FINISHED, outcome_when_fed) if is_shop else ()))
    return not report.record_count and report.outcome not in usual


def fallen_fields(crawls: Crawls) -> list[Note]:
    names = {name for report in chain(*crawls) for name in report.fill_rates or ()} - set(HABITS)
    return [fall for name in sorted(names) if (fall := _fall(name, crawls))]


def _fall(name: str, crawls: Crawls) -> Note | None:
    """Quiet nights read little, so the newest crawls that all lack the field are judged together."""
    fills = [fill for crawl in crawls if (fill := _fill(name, crawl))[1]]
    lacking = len(list(takewhile(lambda fill: fill[0] < USUAL_FILL_RATE * fill[1], fills)))
    (filled, count), (filled_before, count_before) = _total(fills[:lacking]), _total(fills[lacking:])
    if not count or count_before < FEWEST_RECORDS:
        return None
    rate, before = filled / count, filled_before / count_before
    fewest = FEWEST_RECORDS_OF_A_FULL_FIELD if before >= FULL_FILL_RATE else FEWEST_RECORDS
    if count >= fewest and rate < before / 2:
        return Note("collecting.health.fall", field=_field_words(name), before=before, after=rate)
    return None


def _field_words(name: str) -> Note | str:
    code = f"files.field.{name.partition('.')[2]}"
    return Note(code) if find_entry(code) else name


def _fill(name: str, reports: Sequence[CrawlReport]) -> tuple[float, int]:
    """Records that had the field, and records."""
    rated = (report for report in reports if name in (report.fill_rates or ()))
    return _total([(report.fill_rates[name] * report.record_count, report.record_count) for report in rated])


def _total(fills: list[tuple[float, int]]) -> tuple[float, int]:
    return sum(filled for filled, _ in fills), sum(count for _, count in fills)
