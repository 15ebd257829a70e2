"""Telling the operator of a failure, a blocked source or a late run, and of its end."""

import logging
from collections.abc import Callable
from datetime import timedelta
from typing import TYPE_CHECKING

import sqlalchemy as sa

from crawlers.naver_blog import site
from ipsomun.errors import UserError
from ipsomun.home import home_folder
from ipsomun.messages.entries import find_entry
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
# In these states, it is too early to say that an alarm has ended.
UNDECIDED = ("unfinished", "unfed", "late")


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
    """Send one notice of the alarms in `status` that were not sent in the last day, and name them.

    Those that were sent and have ended get a notice of their own.
    """
    from ipsomun.operations.status import status_rows

    with workspace.warehouse.lock("notices"):
        rows = status_rows(workspace)
        told = {row["subject"]: row["sent_at"] for row in workspace.warehouse.rows(sa.select(sent_notices))}
        alarms = {_fault(row): row for row in rows if row.is_alarm}
        _notify_ended(workspace, [fault for fault in told if fault not in alarms], rows)
        new = [fault for fault in alarms if fault not in told or told[fault] <= now() - REPEAT_AFTER]
        if not new or not send_notice(workspace.settings, *_notice_of([alarms[fault] for fault in new])):
            return []
        with workspace.warehouse.write() as connection:
            sent = [{"subject": fault, "sent_at": now()} for fault in new]
            insert_rows(connection, sent_notices, sent, "replace")
    return new


def _notify_ended(workspace: Workspace, faults: list[str], rows: "list[Status]") -> None:
    """A fault that has only turned into another is dropped in silence: the other's notice follows."""
    from ipsomun.operations.status import headline

    ended: dict[str, Note] = {}
    over = []
    for fault in faults:
        item, _, state = fault.rpartition(": ")
        items = site.SOURCES if item == site.NAVER_BLOG.name else (item,)
        own = [row for row in rows if row.item in items]
        if any(row.is_alarm for row in own) or not find_entry(f"operations.health_item.{item}"):
            over.append(fault)
        elif not any(row.state in UNDECIDED for row in own):
            ended[fault] = headline(item, state)
    if headlines := list(ended.values()):
        subject = Note("operations.notice.ended", alarms=headlines)
        if send_notice(workspace.settings, subject, Note("operations.notice.ended_text")):
            over += ended
    if over:
        with workspace.warehouse.write() as connection:
            connection.execute(sent_notices.delete().where(sent_notices.c.subject.in_(over)))


def _fault(alarm: "Status") -> str:
    """A block or an outage of the blog's site stays one fault when another source comes to speak for it."""
    from ipsomun.collecting.source_health import ON_OTHER_HOSTS, SITE_FAULTS

    is_shared = alarm.item in site.SOURCES and alarm.item not in ON_OTHER_HOSTS and alarm.state in SITE_FAULTS
    return f"{site.NAVER_BLOG.name if is_shared else alarm.item}: {alarm.state}"


def _notice_of(alarms: "list[Status]") -> tuple[Note, Note]:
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
