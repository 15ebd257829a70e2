"""The download handler. Only here does a request turn from its real address to a stand-in or the browser."""

from typing import TYPE_CHECKING

from scrapy import Request
from scrapy.crawler import Crawler
from scrapy.http import Response
from scrapy.utils.misc import build_from_crawler, load_object
from w3lib.url import safe_url_string

from crawlers.engine.component import Component
from crawlers.engine.destinations import allowed_host, path_of, stand_in
from crawlers.engine.network import proxy_for
from crawlers.engine.replies import Unread

if TYPE_CHECKING:
    from crawlers.engine.browser.tab import Browser


class SiteDownloadHandler(Component):
    lazy = True

    def __init__(self, crawler: Crawler) -> None:
        super().__init__(crawler)
        self._http = build_from_crawler(
            load_object(crawler.settings["DOWNLOAD_HANDLERS_BASE"]["https"]), crawler
        )
        self._browser: Browser | None = None

    async def download_request(self, request: Request) -> Response:
        if "in_browser" in request.meta:
            return await self._browse(request)
        host = allowed_host(request.url, self.site)
        server = stand_in(host, self.site, self.job.settings) or f"https://{host}"
        sent = request.replace(url=server + safe_url_string(path_of(request.url)))
        sent.headers["Host"] = host
        if proxy := proxy_for(server):
            sent.meta["proxy"] = proxy.geturl()
        response: Response = await self._http.download_request(sent)
        return response.replace(url=request.url)

    async def close(self) -> None:
        await self._http.close()
        if self._browser:
            await self._browser.close()

    async def _browse(self, request: Request) -> Response:
        from crawlers.engine.browser.tab import Browser

        self._browser = self._browser or Browser(self.site, self.job.settings)
        try:
            return await self._browser.download(request.url, request.meta["in_browser"])
        except Unread as unread:
            raise self.hosts.stop(request.url, unread) from None
