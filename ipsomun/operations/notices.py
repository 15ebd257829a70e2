"""Telling the operator of a failure, a blocked source or a late run, by webhook and by e-mail."""

import json
import logging
import smtplib
import ssl
import urllib.request
from collections.abc import Callable
from datetime import timedelta
from email.message import EmailMessage
from http.client import HTTPException
from typing import TYPE_CHECKING

import sqlalchemy as sa

from ipsomun.errors import UserError
from ipsomun.home import home_folder
from ipsomun.messages.language import terminal_wording
from ipsomun.messages.wording import Message
from ipsomun.settings import NoticeSettings, Settings, load_settings
from ipsomun.warehouse.bulk import insert_rows
from ipsomun.warehouse.schema import now
from ipsomun.warehouse.tables.notices import sent_notices
from ipsomun.workspace import Workspace
from scoring.notes import Note

if TYPE_CHECKING:
    from ipsomun.operations.status import Status

log = logging.getLogger(__name__)

TIMEOUT_SECONDS = 15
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
        alarms = {f"{row.item}: {row.state}": row for row in status_rows(workspace) if row.is_alarm}
        sent = sent_notices.c
        with workspace.warehouse.write() as connection:
            is_over = sent.subject.not_in(alarms) | (sent.sent_at <= now() - REPEAT_AFTER)
            connection.execute(sent_notices.delete().where(is_over))
            told = set(connection.scalars(sa.select(sent.subject)))
        new = {key: row for key, row in alarms.items() if key not in told}
        if not new or not send_notice(workspace.settings, *_notice_of(list(new.values()))):
            return []
        with workspace.warehouse.write() as connection:
            insert_rows(connection, sent_notices, [{"subject": key, "sent_at": now()} for key in new])
    return list(new)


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
    """Whether any channel took it. One that fails does not stop the other, or the run."""
    say = terminal_wording(settings.language)
    heading = " ".join(say("operations.notice.subject", subject=subject).split())
    is_sent = False
    for failure, target, send in (
        ("operations.notice.webhook_failed", settings.notices.webhook_url, _post),
        ("operations.notice.mail_failed", settings.notices.email_to, _mail),
    ):
        if target:
            try:
                send(settings.notices, heading, say(text))
                is_sent = True
            except (OSError, ValueError, HTTPException) as error:
                # The error's own words can quote the webhook's address, which is a secret.
                log.warning(Note(failure, kind=type(error).__name__))
    return is_sent


def _post(settings: NoticeSettings, subject: str, text: str) -> None:
    assert settings.webhook_url is not None
    # Chat services read <...> as a link or a mention.
    message = f"{subject}\n{text}".replace("<", "‹").replace(">", "›")
    request = urllib.request.Request(
        settings.webhook_url.get_secret_value(),
        json.dumps({"text": message}).encode(),
        {"Content-Type": "application/json"},
    )
    urllib.request.urlopen(request, timeout=TIMEOUT_SECONDS).close()


def _mail(settings: NoticeSettings, subject: str, text: str) -> None:
    message = EmailMessage()
    message["Subject"], message["From"], message["To"] = subject, settings.email_from, settings.email_to
    message.set_content(text)
    with smtplib.SMTP(settings.smtp_host, settings.smtp_port, timeout=TIMEOUT_SECONDS) as server:
        if settings.smtp_starttls:
            server.starttls(context=ssl.create_default_context())
        if settings.smtp_user and settings.smtp_password:
            server.login(settings.smtp_user, settings.smtp_password.get_secret_value())
        server.send_message(message)
