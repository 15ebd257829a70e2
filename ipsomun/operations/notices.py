"""Telling the operator of a failure, a blocked source or a late run, by webhook and by e-mail."""

import json
import logging
import smtplib
import ssl
import urllib.request
from datetime import timedelta
from email.message import EmailMessage
from http.client import HTTPException

import sqlalchemy as sa

from ipsomun.errors import EXPLAINED_ERRORS
from ipsomun.home import home_folder
from ipsomun.messages.language import terminal_wording
from ipsomun.messages.wording import Message
from ipsomun.settings import NoticeSettings, Settings, load_settings
from ipsomun.warehouse.bulk import insert_rows
from ipsomun.warehouse.schema import now
from ipsomun.warehouse.tables.notices import sent_notices
from ipsomun.workspace import Workspace
from scoring.notes import Note

log = logging.getLogger(__name__)

TIMEOUT_SECONDS = 15
REPEAT_AFTER = timedelta(hours=23)


def notify_task_failure(dag_id: str, task_id: str, error: object) -> None:
    """Needs no warehouse, which may be what failed. Only our own messages are quoted: they hold no secret."""
    cause = error.__cause__ if isinstance(error, BaseException) and error.__cause__ else error
    text = cause.note if isinstance(cause, EXPLAINED_ERRORS) else Note("operations.notice.see_log")
    subject = Note("operations.notice.failed", dag=dag_id, task=task_id)
    send_notice(load_settings(home_folder()), subject, text)


def notify_problems(workspace: Workspace) -> list[str]:
    """Send each alarm in `status` that was not sent in the last day, and return their subjects."""
    from ipsomun.operations.status import status_rows

    recent = sa.select(sent_notices.c.subject).where(sent_notices.c.sent_at > now() - REPEAT_AFTER)
    told = {row["subject"] for row in workspace.warehouse.rows(recent)}
    sent = []
    for row in status_rows(workspace):
        key = f"{row.item}: {row.state}"
        text = Note("common.sentences", notes=[row.detail, row.remedy])
        if row.is_alarm and key not in told and send_notice(workspace.settings, row.headline, text):
            with workspace.warehouse.write() as connection:
                insert_rows(connection, sent_notices, [{"subject": key, "sent_at": now()}], "replace")
            sent.append(key)
    return sent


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
