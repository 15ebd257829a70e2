"""Fetching through Scrapy's downloader. Redirects are followed here, so that each hop passes the rules."""

import json
from collections.abc import Callable, Mapping
from functools import partial
from typing import Any
from urllib.parse import urljoin

import scrapy
from scrapy import exceptions
from w3lib.url import safe_url_string

from crawlers.engine.destinations import allowed_host, path_of, stand_in, user_agent
from crawlers.engine.manners import Manners, NoAnswer
from crawlers.engine.replies import Reply, Unread
from crawlers.notes import Note
from crawlers.records.crawl import Outcome
from crawlers.settings import CrawlSettings

MOST_REDIRECTS = 5
REDIRECTS = (301, 302, 303, 307, 308)
BROKEN_CONNECTIONS = (
    exceptions.CannotResolveHostError,
    exceptions.DecompressionError,
    exceptions.DownloadConnectionRefusedError,
    exceptions.DownloadFailedError,
    exceptions.ResponseDataLossError,
    exceptions.UnsupportedURLSchemeError,
    OSError,
)


def scrapy_settings(settings: CrawlSettings) -> dict[str, Any]:
    """Only the middlewares named here run. Robots, retries, redirects and pacing are `Manners`' work."""
    middlewares = {
        "scrapy.downloadermiddlewares.downloadtimeout.DownloadTimeoutMiddleware": 350,
        "scrapy.downloadermiddlewares.httpcompression.HttpCompressionMiddleware": 590,
    }
    if not settings.base_urls:
        middlewares["scrapy.downloadermiddlewares.httpproxy.HttpProxyMiddleware"] = 750
    return {
        "TWISTED_REACTOR_ENABLED": False,
        "DOWNLOADER_MIDDLEWARES_BASE": middlewares,
        "SPIDER_MIDDLEWARES_BASE": {},
        # No extension is loaded, and the two that open ports are also switched off by name.
        "EXTENSIONS_BASE": {},
        "REMOTE_CONTROL_ENABLED": False,
        "TELNETCONSOLE_ENABLED": False,
        "DOWNLOAD_HANDLERS": dict.fromkeys(("data", "file", "ftp", "ftps", "s3")),
        "DOWNLOAD_VERIFY_CERTIFICATES": True,
        "DOWNLOAD_TIMEOUT": settings.timeout_seconds,
        "DOWNLOAD_MAXSIZE": int(settings.largest_reply_mb * 1e6),
        "DOWNLOAD_WARNSIZE": 0,
        "RESPONSE_MAX_ACTIVE_SIZE": 0,
        "CONCURRENT_REQUESTS": 64,
        "CONCURRENT_REQUESTS_PER_DOMAIN": 64,
        "LOG_ENABLED": False,
        "LOG_INSTALL_ROOT_HANDLER": False,
    }


class Downloads:
    def __init__(self, spider: scrapy.Spider, manners: Manners) -> None:
        self._spider, self._manners = spider, manners
        self._site, self._settings = manners.site, manners.settings
        self._headers = {
            "User-Agent": user_agent(self._settings),
            "Accept": "*/*",
            "Accept-Language": "ko,en;q=0.8",
        }

    async def admit(self, url: str, count: Callable[[], None]) -> None:
        await self._manners.admit(url, lambda robots: self.fetch(robots, count, {}, is_robots=True))

    async def fetch(
        self,
        url: str,
        count: Callable[[], None],
        headers: Mapping[str, str],
        payload: Any = None,
        *,
        is_robots: bool = False,
    ) -> Reply:
        for _ in range(MOST_REDIRECTS + 1):
            if not is_robots:
                await self.admit(url, count)
            send = partial(self._send, url, headers, payload)
            reply = await self._manners.exchange(url, send, count, is_robots=is_robots)
            if reply.status not in REDIRECTS or "location" not in reply.headers:
                return reply
            try:
                onward = urljoin(url, reply.headers["location"])
                if allowed_host(onward, self._site) != allowed_host(url, self._site):
                    headers = {}  # They may hold a key.
            except ValueError:
                raise Unread(Outcome.FAILED, Note("collecting.request.bad_redirect")) from None
            except Unread as unread:
                outcome = Outcome.DISALLOWED if is_robots else unread.outcome
                raise Unread(
                    outcome, Note("collecting.request.redirect_refused", cause=unread.note)
                ) from None
            url, payload = onward, payload if reply.status in (307, 308) else None
        raise Unread(Outcome.FAILED, Note("collecting.request.many_redirects", most=MOST_REDIRECTS))

    async def _send(self, url: str, headers: Mapping[str, str], payload: Any) -> Reply:
        host = allowed_host(url, self._site)
        server = stand_in(host, self._site, self._settings) or f"https://{host}"
        kind = {} if payload is None else {"Content-Type": "application/json"}
        request = scrapy.Request(
            # Sent as it stands: old images have EUC-KR escapes that must not be respelled.
            server + safe_url_string(path_of(url)),
            meta={"verbatim_url": True},
            method="GET" if payload is None else "POST",
            body=None if payload is None else json.dumps(payload),
            headers={**self._headers, **kind, **headers, "Host": host},
        )
        try:
            response = await self._spider.crawler.engine.download_async(request)
        except (exceptions.DownloadCancelledError, exceptions.IgnoreRequest):
            raise too_large(self._settings) from None
        except exceptions.DownloadTimeoutError:
            raise too_slow(self._settings) from None
        except BROKEN_CONNECTIONS as error:
            raise NoAnswer(Note("collecting.request.no_connection", fault=type(error).__name__)) from None
        received = {
            name.decode("latin-1").lower(): values[-1].decode("latin-1")
            for name, values in response.headers.items()
            if values
        }
        return Reply(url, response.body, self._manners.job.now(), response.status, received)


def too_large(settings: CrawlSettings) -> Unread:
    return Unread(Outcome.FAILED, Note("collecting.request.too_large", mb=settings.largest_reply_mb))


def too_slow(settings: CrawlSettings) -> NoAnswer:
    return NoAnswer(Note("collecting.request.too_slow", seconds=settings.timeout_seconds))
