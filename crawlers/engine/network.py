"""A company's way out: its proxy, and why a connection failed."""

import socket
import ssl
from base64 import b64encode
from collections.abc import Iterator
from urllib.parse import SplitResult, unquote, urlsplit
from urllib.request import getproxies, proxy_bypass

from crawlers.engine.replies import Unread
from crawlers.notes import Note
from crawlers.records.crawl import Outcome

_CONNECTION_FAULTS = (
    (socket.gaierror, "unknown_host"),
    (ConnectionRefusedError, "refused"),
    (TimeoutError, "timed_out"),
    (ssl.SSLError, "not_encrypted"),
)


def proxy_for(url: str) -> SplitResult | None:
    """From HTTPS_PROXY and NO_PROXY. Only a stand-in speaks plain HTTP, and that is reached directly."""
    target, address = urlsplit(url), getproxies().get("https", "").strip()
    if not address or target.scheme != "https" or proxy_bypass(target.netloc):
        return None
    try:
        # Scrapy's own middleware would speak TLS to a proxy that is given without a scheme.
        proxy = urlsplit(address if "://" in address else f"http://{address}")
        if proxy.scheme in ("http", "https") and proxy.hostname and proxy.port != 0:
            return proxy
    except ValueError:
        pass
    raise Unread(Outcome.FAILED, Note("collecting.network.bad_proxy"))


def proxy_sign_in(proxy: SplitResult) -> str:
    """The header line, if the proxy's address holds an account."""
    if proxy.username is None:
        return ""
    account = unquote(f"{proxy.username}:{proxy.password or ''}")
    return f"Proxy-Authorization: Basic {b64encode(account.encode()).decode()}\r\n"


def certificate_fault(error: BaseException | None) -> Note | None:
    for cause in _causes(error):
        # aiohttp's own error is of this class too, but holds no reason.
        if isinstance(cause, ssl.SSLCertVerificationError) and hasattr(cause, "verify_message"):
            return Note("collecting.network.untrusted", reason=cause.verify_message)
    return None


def connection_fault(error: BaseException) -> Note:
    """Never in the error's own words, which are English and may quote a secret."""
    kinds = (name for cause in _causes(error) for kind, name in _CONNECTION_FAULTS if isinstance(cause, kind))
    name = next(kinds, None)
    return Note(f"collecting.connection.{name}") if name else Note("collecting.request.no_connection")


def _causes(error: BaseException | None) -> Iterator[BaseException]:
    """The error and those behind it, however many libraries have wrapped them."""
    while error:
        yield error
        error = error.__cause__ or error.__context__
