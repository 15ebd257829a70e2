"""Delivering a notice: to a chat service's webhook, in the form that it wants, and by e-mail."""

import json
import smtplib
import ssl
import urllib.request
from email.message import EmailMessage
from email.utils import formatdate, make_msgid
from http.client import HTTPException
from typing import Any
from urllib.error import HTTPError
from urllib.parse import urlsplit

from crawlers.engine.network import certificate_fault
from ipsomun.messages.language import terminal_wording
from ipsomun.messages.wording import Message
from ipsomun.settings import NoticeSettings, Settings
from scoring.notes import Note

TIMEOUT_SECONDS = 15
TLS_PORT = 465
LONGEST_CHAT_MESSAGE = 2_000
# Chat services read these as links and mentions.
_PLAIN = str.maketrans("<>", "‹›")


def deliver(settings: Settings, subject: Message, text: Message) -> dict[str, Note | None]:
    """For each channel that is set, why it failed, or None. One that fails does not stop the other."""
    say = terminal_wording(settings.language)
    heading = " ".join(say("operations.notice.subject", subject=subject).split())
    failures: dict[str, Note | None] = {}
    for channel, target, send in (
        ("webhook", settings.notices.webhook_url, _post),
        ("mail", settings.notices.email_to, _mail),
    ):
        if target:
            try:
                send(settings.notices, heading, say(text))
                failures[channel] = None
            except (OSError, ValueError, HTTPException) as error:
                # The error's own words can quote the webhook's address, which is a secret.
                kind = f"HTTP {error.code}" if isinstance(error, HTTPError) else type(error).__name__
                cause = certificate_fault(error) or Note("operations.notice.check_settings")
                failures[channel] = Note(f"operations.notice.{channel}_failed", kind=kind, cause=cause)
    return failures


def _post(settings: NoticeSettings, subject: str, text: str) -> None:
    assert settings.webhook_url is not None
    url = settings.webhook_url.get_secret_value()
    message = f"{subject}\n{text}".translate(_PLAIN).replace("](", "] (")[:LONGEST_CHAT_MESSAGE]
    body, accept = _as_wanted(urlsplit(url).path, message)
    # Discord refuses urllib's own User-Agent.
    headers = {"Content-Type": "application/json", "Accept": accept, "User-Agent": "Ipsomun"}
    request = urllib.request.Request(url, json.dumps(body).encode(), headers)
    # `urlopen` would keep the proxy and the authorities that it found first.
    urllib.request.build_opener().open(request, timeout=TIMEOUT_SECONDS).close()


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
            server.starttls(context=trust)
        if settings.smtp_user and settings.smtp_password:
            server.login(settings.smtp_user, settings.smtp_password.get_secret_value())
        server.send_message(message)
