"""The nightly steps in order. `influencers_nightly` runs the same ones as tasks."""

import logging
from collections.abc import Sequence

import sqlalchemy as sa

from crawlers.naver_blog.site import SOURCES
from crawlers.records.crawl import Outcome
from ipsomun.collecting.source_health import alarm, source_health
from ipsomun.errors import UserError
from ipsomun.operations.attempts import begin_attempt, noting_failure
from ipsomun.operations.first_lists import publishing_first_lists
from ipsomun.operations.housekeeping import tidy_warehouse
from ipsomun.operations.notices import SourceAlarm, notify_problems, raise_alarms
from ipsomun.warehouse.tables.blog import fact_posts
from ipsomun.warehouse.tables.products import products
from ipsomun.workspace import Workspace
from scoring.notes import Note

log = logging.getLogger(__name__)


def run_nightly(workspace: Workspace, *, crawl: bool = True, method: str | None = None) -> str:
    """Crawl, analyse, rank and publish, and return the run's id."""
    from ipsomun.analysis.new_texts import analyse
    from ipsomun.market.topics.refresh import refresh_topics
    from ipsomun.ranking.publish import publish_rankings

    begin_attempt(workspace, method)
    with noting_failure(workspace, method):
        if crawl:
            collect(workspace, method=method)
        if not has_posts(workspace):
            refresh_topics(workspace)  # Reviews need no ranking.
        require_posts(workspace)
        analyse(workspace)
        run_id = publish_rankings(workspace, method)
    finish_night(workspace)
    refresh_topics(workspace)
    return run_id


def collect(workspace: Workspace, names: Sequence[str] = (), method: str | None = None) -> None:
    """Crawl for the named products, by default all watched ones, and say what was not read.

    A product with no list yet gets a provisional one, by `method`, while the crawl goes on.
    """
    from ipsomun.collecting.crawl_blogs import crawl_products

    with publishing_first_lists(workspace, method) as follow:
        reports = crawl_products(
            workspace, [name for name in names if name.strip()] or None, on_progress=follow
        )
    if reports and (gaps := _gaps(workspace)):
        log.info(Note("operations.night.not_read", gaps=gaps))


def check_blog_sources(workspace: Workspace) -> None:
    raise_alarms(workspace, lambda source: source in SOURCES)


def is_unused(workspace: Workspace) -> bool:
    """Nobody has yet given it anything to rank."""
    return not is_watching(workspace) and not has_posts(workspace)


def is_watching(workspace: Workspace) -> bool:
    return bool(workspace.warehouse.scalar(sa.select(sa.exists().where(products.c.is_watched))))


def require_posts(workspace: Workspace) -> None:
    """Only having no post at all stops the night."""
    if has_posts(workspace):
        return
    notify_problems(workspace)
    if not is_watching(workspace):
        raise UserError("operations.night.unwatched")
    alarms = [row for row in source_health(workspace) if row["is_alarm"] and row["source"] in SOURCES]
    if outages := [alarm(row) for row in alarms if row["state"] == Outcome.FAILED]:
        raise SourceAlarm("common.sentences", notes=[Note("operations.night.no_post"), *outages])
    if not (gaps := _gaps(workspace)):
        raise UserError("operations.night.none_collected")
    cause = Note("operations.night.none_read", gaps=gaps)
    raise (SourceAlarm if alarms else UserError)("operations.night.get_posts", cause=cause)


def finish_night(workspace: Workspace) -> None:
    from ipsomun.market.positions.alerts import notify_falls

    tidy_warehouse(workspace)
    notify_problems(workspace)
    notify_falls(workspace)


def has_posts(workspace: Workspace) -> bool:
    return bool(workspace.warehouse.scalar(sa.select(sa.exists().where(fact_posts.c.text_key.is_not(None)))))


def _gaps(workspace: Workspace) -> list[Note]:
    return [
        Note(
            "operations.night.gap",
            source=Note(f"operations.health_item.{row['source']}"),
            outcome=Note(f"operations.health_state.{row['state']}"),
        )
        for row in source_health(workspace)
        if not row["is_ok"] and row["source"] in SOURCES
    ]
