"""Delivering a notice: to a chat service's webhook, in the form that it wants, and by e-mail."""

import json
import logging
import re
import smtplib
import ssl
import urllib.request
from email.message import EmailMessage
from email.utils import formatdate, make_msgid
from http.client import HTTPException
from typing import Any
from urllib.parse import urlsplit

from ipsomun.errors import UserError
from ipsomun.messages.language import terminal_wording
from ipsomun.messages.wording import Message
from ipsomun.operations.channel_faults import mail_fault, mail_mistake, webhook_fault, webhook_mistake
from ipsomun.settings import NoticeSettings, Settings
from scoring.notes import Note

log = logging.getLogger(__name__)

TIMEOUT_SECONDS = 15
TLS_PORT = 465
LONGEST_CHAT_MESSAGE = 2_000
# Chat services read these as links and mentions.
_PLAIN = str.maketrans("<>", "‹›")
_WEB_PAGE = re.compile(rb"<!doctype html|<html|<form", re.IGNORECASE)
READ_BYTES = 4_096


class _NoRedirects(urllib.request.HTTPRedirectHandler):
    """urllib would follow one with a GET, without the notice, and take a sign-in page's 200 for success."""

    def redirect_request(self, *_arguments: Any, **_options: Any) -> None:
        return None


def setting_mistakes(settings: NoticeSettings) -> dict[str, Message | None]:
    """For each channel that is set, what is plainly wrong with its settings, or None."""
    mistakes: dict[str, Message | None] = {}
    if settings.webhook_url:
        mistakes["webhook"] = webhook_mistake(settings.webhook_url.get_secret_value().strip())
    if settings.email_to:
        mistakes["mail"] = mail_mistake(settings)
    return mistakes


def undelivered(channel: str, cause: Message) -> Note:
    return Note(f"operations.notice.{channel}_failed", cause=cause)


def deliver(settings: Settings, subject: Message, text: Message) -> dict[str, Note | None]:
    """For each channel that is set, why it failed, or None. One that fails does not stop the other."""
    say = terminal_wording(settings.language)
    heading = " ".join(say("operations.notice.subject", subject=subject).split())
    failures: dict[str, Note | None] = {}
    for channel, cause in setting_mistakes(settings.notices).items():
        send, explain = (_post, webhook_fault) if channel == "webhook" else (_mail, mail_fault)
        try:
            if not cause:
                send(settings.notices, heading, say(text))
        except UserError as error:
            cause = error.note
        except (OSError, ValueError, HTTPException) as error:
            cause = explain(error)
        failures[channel] = undelivered(channel, cause) if cause else None
    return failures


def _post(settings: NoticeSettings, subject: str, text: str) -> None:
    assert settings.webhook_url is not None
    url = settings.webhook_url.get_secret_value().strip()
    message = f"{subject}\n{text}".translate(_PLAIN).replace("](", "] (")[:LONGEST_CHAT_MESSAGE]
    body, accept = _as_wanted(urlsplit(url).path, message)
    # Discord refuses urllib's own User-Agent.
    headers = {"Content-Type": "application/json", "Accept": accept, "User-Agent": "Ipsomun"}
    request = urllib.request.Request(url, json.dumps(body).encode(), headers)
    # `urlopen` would keep the proxy and the authorities that it found first.
    with urllib.request.build_opener(_NoRedirects).open(request, timeout=TIMEOUT_SECONDS) as reply:
        if _WEB_PAGE.search(reply.read(READ_BYTES)):
            raise UserError("operations.channel.web_page")


def _as_wanted(path: str, message: str) -> tuple[dict[str, Any], str]:
    """The body and the Accept header. Each service's webhooks have a path of their own."""
    if path.startswith("/api/") and "/webhooks/" in path and not path.endswith("/slack"):
        return {"content": message, "allowed_mentions": {"parse": []}}, "*/*"
    if path.startswith("/connect-api/"):
        return {"body": message}, "application/vnd.tosslab.jandi-v2+json"
    if "/workflows/" in path and "/triggers/" in path:
        lines = [{"type": "TextBlock", "text": line, "wrap": True} for line in message.splitlines()]
        card = {"type": "AdaptiveCard", "version": "1.4", "body": lines}
        attachment = {"contentType": "application/vnd.microsoft.card.adaptive", "content": card}
        return {"type": "message", "attachments": [attachment]}, "*/*"
    return {"text": message}, "*/*"


def _mail(settings: NoticeSettings, subject: str, text: str) -> None:
    message = EmailMessage()
    message["Subject"], message["From"], message["To"] = subject, settings.email_from, settings.email_to
    message["Date"], message["Message-ID"] = formatdate(), make_msgid(domain="ipsomun")
    message.set_content(text, cte="base64")
    address, trust = (settings.smtp_host, settings.smtp_port), ssl.create_default_context()
    with (
        smtplib.SMTP_SSL(*address, timeout=TIMEOUT_SECONDS, context=trust)
        if settings.smtp_port == TLS_PORT
        else smtplib.SMTP(*address, timeout=TIMEOUT_SECONDS)
    ) as server:
        if settings.smtp_starttls and settings.smtp_port != TLS_PORT:
            server.ehlo()
            if not server.has_extn("starttls"):
                raise UserError("operations.channel.no_starttls")
            server.starttls(context=trust)
        if settings.smtp_user and settings.smtp_password:
            server.login(settings.smtp_user, settings.smtp_password.get_secret_value())
        if refused := server.send_message(message):
            # The others have the notice, so it counts as sent and is not repeated to them.
            log.warning(undelivered("mail", mail_fault(smtplib.SMTPRecipientsRefused(refused))))
