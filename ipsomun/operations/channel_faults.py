"""Why a notice did not go out, and which setting mends it. No note quotes the webhook's secret address."""

import re
import smtplib
from urllib.error import HTTPError

from crawlers.engine.network import certificate_fault, connection_fault
from ipsomun.messages.wording import Message
from ipsomun.settings import NoticeSettings
from scoring.notes import Note

_WEB_ADDRESS = re.compile(r"https?://[!-~]+", re.IGNORECASE)
# More colons than one make an IPv6 address.
_MORE_THAN_A_HOST = re.compile(r"[^:]*:[^:]*|.*[/ ].*")
SIGN_IN_REQUIRED = 530


def webhook_mistake(url: str) -> Note | None:
    return None if _WEB_ADDRESS.fullmatch(url) else Note("operations.channel.not_an_address")


def mail_mistake(settings: NoticeSettings) -> Note | None:
    if _MORE_THAN_A_HOST.fullmatch(settings.smtp_host):
        return Note("operations.channel.not_a_host")
    return None


def webhook_fault(error: Exception) -> Message:
    if not isinstance(error, HTTPError):
        return certificate_fault(error) or Note(
            "operations.channel.no_webhook", cause=connection_fault(error)
        )
    if error.code < 400:
        return Note("operations.channel.redirected", status=error.code)
    is_passing = error.code == 429 or error.code >= 500
    return Note("operations.channel.busy" if is_passing else "operations.channel.refused", status=error.code)


def mail_fault(error: Exception) -> Message:
    status = getattr(error, "smtp_code", None)
    if isinstance(error, smtplib.SMTPAuthenticationError) or status == SIGN_IN_REQUIRED:
        return Note("operations.channel.account")
    if isinstance(error, smtplib.SMTPNotSupportedError):
        return Note("operations.channel.unsupported")
    if isinstance(error, smtplib.SMTPRecipientsRefused):
        return Note("operations.channel.recipients", addresses=list(error.recipients))
    if isinstance(error, smtplib.SMTPSenderRefused | smtplib.SMTPDataError):
        return Note("operations.channel.sender", status=status)
    return certificate_fault(error) or Note(
        "operations.channel.no_mail_server", cause=connection_fault(error)
    )
