"""Keeping requests, and the redirects that follow from them, on the site's own hosts."""

from typing import Any, cast

from scrapy import Request
from scrapy.downloadermiddlewares.redirect import RedirectMiddleware
from scrapy.exceptions import IgnoreRequest
from scrapy.http import Response

from crawlers.engine.component import Component
from crawlers.engine.destinations import allowed_host, path_of, stand_in
from crawlers.engine.replies import Unread
from crawlers.engine.spider import PoliteSpider
from crawlers.notes import Note
from crawlers.records.crawl import Outcome


class DestinationMiddleware(Component):
    def process_request(self, request: Request) -> None:
        for url in (request.url, *request.meta.get("script_urls", ())):
            host = self.hosts.of(url)
            stand_in(host.name, self.site, self.job.settings)
            host.check()


class SiteRedirectMiddleware(RedirectMiddleware):
    def process_response(
        self, request: Request, response: Response, spider: Any = None
    ) -> Request | Response:
        try:
            onward = super().process_response(request, response)
        except IgnoreRequest:
            cause = Note("collecting.request.many_redirects", most=self.max_redirect_times)
            raise Unread(Outcome.FAILED, cause) from None
        except ValueError:
            raise Unread(Outcome.FAILED, Note("collecting.request.bad_redirect")) from None
        return self._within_site(request, onward) if isinstance(onward, Request) else onward

    def handle_referer(self, request: Request, response: Response) -> None:
        """The spider's own Referer stays: Naver's services refuse a request without it."""

    def _spider_opened(self) -> None:
        """No RefererMiddleware is wanted, so its absence is no cause for a warning."""

    def _within_site(self, request: Request, onward: Request) -> Request:
        site = cast(PoliteSpider, self.crawler.spider).site
        try:
            host = allowed_host(onward.url, site)
        except Unread as unread:
            outcome = Outcome.DISALLOWED if request.meta.get("is_robots") else unread.outcome
            raise Unread(outcome, Note("collecting.request.redirect_refused", cause=unread.note)) from None
        if host != allowed_host(request.url, site):
            # The other headers may hold a key.
            onward = onward.replace(headers={"Content-Type": onward.headers.getlist("Content-Type")})
        return onward.replace(url=f"https://{host}{path_of(onward.url)}")
