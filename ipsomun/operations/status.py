"""The age of the results, the health of each source, and what is missing and how to get it."""

import shutil
from collections.abc import Iterator
from dataclasses import dataclass
from datetime import datetime
from typing import Any

import sqlalchemy as sa

from crawlers.naver_blog.site import SOURCES
from ipsomun.collecting.crawl_targets import was_last_crawl_barren
from ipsomun.collecting.source_health import source_health
from ipsomun.consumers.changes import needs_refresh
from ipsomun.messages.ages import age
from ipsomun.messages.wording import Message
from ipsomun.operations.attempts import Attempt, unpublished_attempts
from ipsomun.operations.edits import edits_since
from ipsomun.operations.freshness import CONSUMERS, is_late, published_runs, starved_since
from ipsomun.operations.passwords import password_fault, password_path
from ipsomun.warehouse.tables.blog import fact_bloggers, fact_comments, fact_posts, fact_visitors
from ipsomun.warehouse.tables.products import products
from ipsomun.warehouse.tables.shop import fact_reviews
from ipsomun.workspace import Workspace
from scoring.notes import Note


@dataclass(frozen=True)
class Status:
    """`is_alarm` marks what the operator gets a notice about."""

    item: str
    state: str
    detail: Message
    remedy: Message | None = None
    is_ok: bool = False
    is_alarm: bool = False
    checked_at: datetime | None = None

    @property
    def headline(self) -> Note:
        return headline(self.item, self.state)


def headline(item: str, state: str) -> Note:
    return Note(
        "operations.status.headline",
        item=Note(f"operations.health_item.{item}"),
        state=Note(f"operations.health_state.{state}"),
    )


def status_rows(workspace: Workspace) -> list[Status]:
    with workspace.warehouse.read() as connection:
        holdings = list(_holdings(connection))
        is_unfed = was_last_crawl_barren(connection)
    sources = list(_sources(workspace))
    has_crawl_alarm = any(row.is_alarm and row.item in SOURCES for row in sources)
    rows = [*_results(workspace, is_unfed and has_crawl_alarm), *holdings, *sources]
    if (path := password_path(workspace.home)).exists() and (fault := password_fault(path)):
        rows.append(Status("sign-in", "failed", fault, is_alarm=True))
    if not shutil.which("tesseract"):
        rows.append(
            Status("OCR", "missing", Note("operations.status.no_ocr"), Note("operations.status.get_ocr"))
        )
    return rows


def _results(workspace: Workspace, has_crawl_failed: bool) -> Iterator[Status]:
    """A crawl that failed has its own alarm, so the ranking that it left unfed raises no second one."""
    current, nightly = published_runs(workspace), workspace.settings.ranking.method
    attempts = unpublished_attempts(workspace)
    if nightly not in current:
        cause = attempts[nightly].cause if nightly in attempts else None
        yield Status(
            f"ranking ({nightly})",
            "none",
            Note("common.sentences", notes=[Note("operations.status.no_ranking"), cause]),
            Note("operations.status.run"),
        )
    for name, run in current.items():
        item, at = name if name == CONSUMERS else f"ranking ({name})", run["published_at"]
        detail = (
            Note("operations.status.computed_from", age=age(at), day=f"{run['as_of']:%Y-%m-%d}")
            if run["as_of"]
            else Note("operations.status.computed", age=age(at))
        )
        if name == CONSUMERS and needs_refresh(workspace):
            detail = Note("operations.status.behind", computed=detail)
            yield Status(item, "behind", detail, Note("operations.status.refresh"), checked_at=at)
        elif name in attempts and attempts[name].cause:
            yield _failed(item, attempts[name], detail, is_alarm=name == nightly)
        elif name == nightly and is_late(workspace, run):
            yield Status(
                item, "late", detail, Note("operations.status.catch_up"), is_alarm=True, checked_at=at
            )
        elif name == nightly and (since := starved_since(workspace)):
            detail = Note("operations.status.starved", age=age(since), computed=detail)
            remedy = Note("operations.status.see_sources")
            yield Status(item, "late", detail, remedy, is_alarm=not has_crawl_failed, checked_at=since)
        elif name in attempts:
            detail = Note("operations.status.unfinished", age=age(attempts[name].noted_at), computed=detail)
            yield Status(item, "unfinished", detail, Note("operations.status.wait"), checked_at=at)
        elif name == nightly and has_crawl_failed:
            detail = Note("operations.status.unfed", computed=detail)
            yield Status(item, "unfed", detail, Note("operations.status.see_sources"), checked_at=at)
        elif edits := edits_since(workspace, run):
            detail = Note("operations.status.edited", computed=detail, edits=edits)
            yield Status(item, "behind", detail, Note("operations.status.run"), checked_at=at)
        else:
            yield Status(item, "ok", detail, is_ok=True, checked_at=at)
        if name == nightly:
            for remark in run["summary"]["note_codes"]:
                yield Status(item, "note", remark | {"code": f"ranking.note.{remark['code']}"})


def _failed(item: str, attempt: Attempt, computed: Note, is_alarm: bool) -> Status:
    at = attempt.noted_at
    detail = Note("operations.status.failed", age=age(at), computed=computed)
    return Status(item, "failed", detail, attempt.cause, is_alarm=is_alarm, checked_at=at)


def _holdings(connection: sa.Connection) -> Iterator[Status]:
    def count(table: sa.Table, *conditions: Any) -> int:
        return connection.scalar(sa.select(sa.func.count()).select_from(table).where(*conditions)) or 0

    has_readings = sa.exists().where(fact_visitors.c.blog_id == fact_bloggers.c.blog_id)
    holdings: tuple[tuple[str, sa.Table, Any], ...] = (
        ("products", products, products.c.is_watched),
        ("posts", fact_posts, fact_posts.c.text_key.is_not(None)),
        ("bloggers", fact_bloggers, fact_bloggers.c.mean_daily_visitors.is_not(None) | has_readings),
        ("comments", fact_comments, None),
        ("reviews", fact_reviews, None),
    )
    for item, table, is_complete in holdings:
        if total := count(table):
            complete = total if is_complete is None else count(table, is_complete)
            yield Status(
                item, "ok", Note(f"operations.held.{item}", total=total, complete=complete), is_ok=True
            )
        else:
            detail = Note("operations.status.nothing", what=Note(f"operations.counted.{item}"))
            yield Status(item, "none", detail, Note(f"operations.get.{item}"))


def _sources(workspace: Workspace) -> Iterator[Status]:
    for source in source_health(workspace):
        yield Status(
            source["source"],
            source["state"],
            source["detail"],
            source["remedy"],
            source["is_ok"],
            source["is_alarm"],
            source["checked_at"],
        )
