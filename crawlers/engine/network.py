"""A company's way out: its proxy, and a certificate that nobody told us to trust."""

import ssl
from base64 import b64encode
from urllib.parse import SplitResult, unquote, urlsplit
from urllib.request import getproxies, proxy_bypass

from crawlers.engine.replies import Unread
from crawlers.notes import Note
from crawlers.records.crawl import Outcome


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
    """If a certificate lies behind the error, however many libraries have wrapped it."""
    while error:
        # aiohttp's own error is of this class too, but holds no reason.
        if isinstance(error, ssl.SSLCertVerificationError) and hasattr(error, "verify_message"):
            return Note("collecting.network.untrusted", reason=error.verify_message)
        error = error.__cause__ or error.__context__
    return None
