"""Where a request may go: to the site's own hosts, or only to stand-ins once `crawl.base_urls` names any."""

from urllib.parse import urlsplit

from crawlers.engine.replies import Site, Unread
from crawlers.notes import Note
from crawlers.records.crawl import Outcome
from crawlers.settings import CrawlSettings


def allowed_host(url: str, site: Site) -> str:
    """The address's host, if it is one of the site's."""
    try:
        parts = urlsplit(url)
    except ValueError:
        raise Unread(Outcome.DISALLOWED, Note("collecting.request.bad_address")) from None
    # The whole netloc is compared, so a port or a user name never passes.
    host = parts.netloc.lower()
    if host in site.sign_in_hosts:
        raise Unread(Outcome.SIGN_IN_WANTED, Note("collecting.request.sign_in_at", host=host))
    if parts.scheme not in ("http", "https") or host not in site.hosts:
        raise Unread(
            Outcome.DISALLOWED, Note("collecting.request.other_host", host=parts.hostname or url[:40])
        )
    return host


def stand_in(host: str, site: Site, settings: CrawlSettings) -> str | None:
    """The server that answers for `host`; None when the real one does."""
    if not settings.base_urls:
        return None
    for name in (host, site.name, "all"):
        if name in settings.base_urls:
            return settings.base_urls[name]
    raise Unread(Outcome.DISALLOWED, Note("collecting.request.no_stand_in", host=host, site=site.name))


def path_of(url: str) -> str:
    parts = urlsplit(url)
    return (parts.path or "/") + (f"?{parts.query}" if parts.query else "")


def user_agent(settings: CrawlSettings) -> str:
    return "Ipsomun/0.1 (automated crawler" + (f"; {settings.contact})" if settings.contact else ")")
