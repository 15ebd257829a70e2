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
from ipsomun.settings import NoticeSettings, load_settings
from ipsomun.warehouse.bulk import insert_rows
from ipsomun.warehouse.schema import now
from ipsomun.warehouse.tables.notices import sent_notices
from ipsomun.workspace import Workspace

log = logging.getLogger(__name__)

TIMEOUT_SECONDS = 15
REPEAT_AFTER = timedelta(hours=23)


def notify_task_failure(dag_id: str, task_id: str, error: object) -> None:
    """Needs no warehouse, which may be what failed. Only our own messages are quoted: they hold no secret."""
    cause = error.__cause__ if isinstance(error, BaseException) and error.__cause__ else error
    text = str(cause) if isinstance(cause, EXPLAINED_ERRORS) else "The task's log in Airflow has the cause."
    send_notice(load_settings(home_folder()).notices, f"{dag_id} failed at {task_id}", text)


def notify_problems(workspace: Workspace) -> list[str]:
    """Send each alarm in `status` that was not sent in the last day, and return their subjects."""
    from ipsomun.operations.status import status_rows

    recent = sa.select(sent_notices.c.subject).where(sent_notices.c.sent_at > now() - REPEAT_AFTER)
    told = {row["subject"] for row in workspace.warehouse.rows(recent)}
    sent = []
    for row in status_rows(workspace):
        subject = f"{row['item']}: {row['state']}"
        text = f"{row['detail']} {row['remedy'] or ''}".strip()
        if row["is_alarm"] and subject not in told and send_notice(workspace.settings.notices, subject, text):
            with workspace.warehouse.write() as connection:
                insert_rows(connection, sent_notices, [{"subject": subject, "sent_at": now()}], "replace")
            sent.append(subject)
    return sent


def send_notice(settings: NoticeSettings, subject: str, text: str) -> bool:
    """Whether any channel took it. One that fails does not stop the other, or the run."""
    subject = "[Ipsomun] " + " ".join(subject.split())
    is_sent = False
    for channel, target, send in (
        ("webhook", settings.webhook_url, _post),
        ("e-mail", settings.email_to, _mail),
    ):
        if target:
            try:
                send(settings, subject, text)
                is_sent = True
            except (OSError, ValueError, HTTPException) as error:
                # The error's own words can quote the webhook's address, which is a secret.
                log.warning(
                    "The %s notice failed (%s). Check the notices settings.", channel, type(error).__name__
                )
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
