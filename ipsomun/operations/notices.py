"""Telling the operator of a failure, a blocked source or a late run."""

import logging
from collections.abc import Callable
from datetime import timedelta
from typing import TYPE_CHECKING

import sqlalchemy as sa

from crawlers.naver_blog import site
from crawlers.records.crawl import Outcome
from ipsomun.errors import UserError
from ipsomun.home import home_folder
from ipsomun.messages.wording import Message
from ipsomun.operations.channels import deliver
from ipsomun.settings import Settings, load_settings
from ipsomun.warehouse.bulk import insert_rows
from ipsomun.warehouse.schema import now
from ipsomun.warehouse.tables.notices import sent_notices
from ipsomun.workspace import Workspace
from scoring.notes import Note

if TYPE_CHECKING:
    from ipsomun.operations.status import Status

log = logging.getLogger(__name__)

REPEAT_AFTER = timedelta(hours=23)


class SourceAlarm(UserError):
    """Its notice has been sent, so the task that it fails sends none."""


def notify_task_failure(dag_id: str, task_id: str, cause: Message | None) -> None:
    """Needs no warehouse, which may be what failed. Only our own messages are quoted: they hold no secret."""
    subject = Note("operations.notice.failed", dag=dag_id, task=task_id)
    send_notice(load_settings(home_folder()), subject, cause or Note("operations.notice.see_log"))


def raise_alarms(workspace: Workspace, is_concerned: Callable[[str], bool]) -> None:
    """Fail, after the notice, if any of some sources is in alarm."""
    from ipsomun.collecting.source_health import alarm, source_health

    notify_problems(workspace)
    if rows := [row for row in source_health(workspace) if row["is_alarm"] and is_concerned(row["source"])]:
        raise SourceAlarm("common.sentences", notes=list(map(alarm, rows)))


def notify_problems(workspace: Workspace) -> list[str]:
    """Send one notice of the alarms in `status` that were not sent in the last day, and name them."""
    from ipsomun.operations.status import status_rows

    with workspace.warehouse.lock("notices"):
        alarms = [row for row in status_rows(workspace) if row.is_alarm]
        sent = sent_notices.c
        with workspace.warehouse.write() as connection:
            is_over = sent.subject.not_in(list(map(_fault, alarms))) | (sent.sent_at <= now() - REPEAT_AFTER)
            connection.execute(sent_notices.delete().where(is_over))
            told = set(connection.scalars(sa.select(sent.subject)))
        new = [row for row in alarms if _fault(row) not in told]
        if not new or not send_notice(workspace.settings, *_notice_of(new)):
            return []
        faults = list(dict.fromkeys(map(_fault, new)))
        with workspace.warehouse.write() as connection:
            insert_rows(connection, sent_notices, [{"subject": key, "sent_at": now()} for key in faults])
    return faults


def _fault(alarm: "Status") -> str:
    """A block or an outage of the blog's site is one fault, whichever of its sources a crawl came to ask."""
    is_on_the_site = alarm.item in site.SOURCES and alarm.item not in (site.API_SEARCH, site.IMAGES)
    is_shared = is_on_the_site and alarm.state in (Outcome.BLOCKED, Outcome.FAILED)
    return f"{site.NAVER_BLOG.name if is_shared else alarm.item}: {alarm.state}"


def _notice_of(alarms: "list[Status]") -> tuple[Note, Note]:
    """One cause, such as a block, stops many sources at once."""
    first, *others = alarms
    if not others:
        return first.headline, Note("common.sentences", notes=[first.detail, first.remedy])
    lines = [
        Note("operations.notice.line", headline=row.headline, detail=row.detail, remedy=row.remedy)
        for row in alarms
    ]
    subject = Note("operations.notice.several", first=first.headline, others=len(others))
    return subject, Note("operations.notice.lines", lines=lines)


def send_notice(settings: Settings, subject: Message, text: Message) -> bool:
    """Whether any channel took it. One that fails does not stop the run."""
    failures = deliver(settings, subject, text)
    for failure in filter(None, failures.values()):
        log.warning(failure)
    return None in failures.values()
