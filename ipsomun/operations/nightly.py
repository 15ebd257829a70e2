"""The nightly steps in order. `influencers_nightly` runs the same ones as tasks."""

import logging
from collections.abc import Sequence

import sqlalchemy as sa

from ipsomun.errors import UserError
from ipsomun.operations.attempts import begin_attempt, noting_failure
from ipsomun.warehouse.tables.blog import fact_posts
from ipsomun.workspace import Workspace
from scoring.notes import Note

log = logging.getLogger(__name__)


def run_nightly(workspace: Workspace, *, crawl: bool = True, method: str | None = None) -> str:
    """Crawl, analyse, rank and publish, and return the run's id."""
    from ipsomun.analysis.new_texts import analyse
    from ipsomun.ranking.publish import publish_rankings

    begin_attempt(workspace, method)
    with noting_failure(workspace, method):
        collect(workspace, crawl=crawl)
        analyse(workspace)
        run_id = publish_rankings(workspace, method)
    finish_night(workspace)
    return run_id


def collect(workspace: Workspace, *, crawl: bool, products: Sequence[str] = ()) -> None:
    """Crawl, say what was not read, and stop the night only if there is no post at all to rank."""
    unread: dict[str, Note] = {}
    if crawl:
        from ipsomun.collecting.crawl_blogs import crawl_products

        for report in crawl_products(workspace, list(products) or None):
            if report.outcome not in ("finished", "capped", "hidden", "gone"):
                unread.setdefault(
                    report.source,
                    Note(
                        "operations.night.gap",
                        source=Note(f"operations.health_item.{report.source}"),
                        outcome=Note(f"operations.health_state.{report.outcome}"),
                    ),
                )
    gaps = list(unread.values())
    if not workspace.warehouse.scalar(sa.select(sa.exists().where(fact_posts.c.text_key.is_not(None)))):
        from ipsomun.operations.notices import notify_problems

        notify_problems(workspace)
        cause = Note("operations.night.none_read", gaps=gaps) if gaps else Note("operations.night.no_post")
        raise UserError("operations.night.get_posts", cause=cause)
    if gaps:
        log.info(Note("operations.night.not_read", gaps=gaps))


def finish_night(workspace: Workspace) -> None:
    from ipsomun.operations.housekeeping import tidy_warehouse
    from ipsomun.operations.notices import notify_problems

    tidy_warehouse(workspace)
    notify_problems(workspace)
