"""Searching for a phrase by the first route that the keys and robots.txt allow."""

import asyncio
from collections.abc import Awaitable, Callable, Iterator
from functools import partial
from urllib.parse import urlencode

from crawlers.engine.replies import Unread
from crawlers.engine.spider import PoliteSpider, Reading
from crawlers.naver_blog import search, site
from crawlers.naver_blog.search import Found, Results
from crawlers.notes import Note
from crawlers.records.blog import SearchHit
from crawlers.records.crawl import Outcome

API_PAGE, MOBILE_PAGE, TAB_PAGE = 100, 30, 30
API_ERRORS = (400, 404)

Route = Callable[[Reading, str, int], Awaitable[tuple[Results, bool]]]
"""Gives the numbered page of a phrase's results, and whether another may follow."""


class Discovery:
    def __init__(self, spider: PoliteSpider, take: Callable[[Reading, SearchHit, Found], None]) -> None:
        self._spider, self._settings, self._take = spider, spider.options, take
        self._tab = asyncio.Lock()

    async def search(self, product: str, phrases: list[str]) -> list[tuple[str, str]]:
        """The posts found, best first."""
        positions: dict[tuple[str, str], int] = {}
        for phrase in phrases:
            for source, route in self._routes():
                with self._spider.reading(source, product) as reading:
                    async with self._tab if source == site.BROWSER_SEARCH else asyncio.Lock():
                        await self._read_pages(reading, partial(route, reading, phrase), product, positions)
                if reading.outcome in (Outcome.FINISHED, Outcome.CAPPED, Outcome.HIDDEN):
                    break
        return sorted(positions, key=positions.__getitem__)

    async def _read_pages(
        self,
        reading: Reading,
        read_page: Callable[[int], Awaitable[tuple[Results, bool]]],
        product: str,
        positions: dict[tuple[str, str], int],
    ) -> None:
        depth = self._settings.search_depth
        seen: set[tuple[str, str]] = set()
        for page in range(1, depth + 1):
            results, may_go_on = await read_page(page)
            count_before = len(seen)
            for found in results.found:
                key = found.post.blog_id, found.post.log_no
                if key not in seen and len(seen) < depth:
                    seen.add(key)
                    positions[key] = position = min(len(seen), positions.get(key, depth))
                    hit = SearchHit(product=product, blog_id=key[0], log_no=key[1], position=position)
                    self._take(reading, hit, found)
            if not may_go_on or len(seen) >= depth:
                return
            if len(seen) == count_before:
                raise Unread(Outcome.CAPPED, Note("collecting.search.repeated", page=page))

    def _routes(self) -> Iterator[tuple[str, Route]]:
        settings = self._settings
        for name in settings.search_routes:
            if name == "mobile":
                yield site.MOBILE_SEARCH, self._mobile
            elif name == "browser":
                yield site.BROWSER_SEARCH, self._browser
            elif settings.naver_hub_key_id and settings.naver_hub_key:
                key = {
                    "X-NCP-APIGW-API-KEY-ID": settings.naver_hub_key_id.get_secret_value(),
                    "X-NCP-APIGW-API-KEY": settings.naver_hub_key.get_secret_value(),
                }
                yield site.API_SEARCH, partial(self._api, f"{site.API_HUB}/search/v1/blog", key)
            elif settings.naver_client_id and settings.naver_client_secret:
                key = {
                    "X-Naver-Client-Id": settings.naver_client_id.get_secret_value(),
                    "X-Naver-Client-Secret": settings.naver_client_secret.get_secret_value(),
                }
                yield site.API_SEARCH, partial(self._api, f"{site.DEVELOPER_CENTER}/v1/search/blog.json", key)
            elif len(set(settings.search_routes)) == 1:
                yield site.API_SEARCH, self._without_key

    async def _without_key(self, _reading: Reading, _phrase: str, _page: int) -> tuple[Results, bool]:
        raise Unread(Outcome.SIGN_IN_WANTED, Note("collecting.search.no_key"))

    async def _api(
        self, address: str, key: dict[str, str], reading: Reading, phrase: str, page: int
    ) -> tuple[Results, bool]:
        start = (page - 1) * API_PAGE + 1
        query = urlencode({"query": phrase, "display": API_PAGE, "start": start, "sort": "sim"})
        url = f"https://{address}?{query}"
        results = await reading.get(url, search.parse_api_search, headers=key, statuses=API_ERRORS)
        return results, results.row_count == API_PAGE and start + API_PAGE <= 1000

    async def _mobile(self, reading: Reading, phrase: str, page: int) -> tuple[Results, bool]:
        page_url = f"https://{site.MOBILE}/SectionPostSearch.naver?{urlencode({'searchValue': phrase})}"
        query = urlencode({"keyword": phrase, "sortType": "sim", "page": page, "itemCount": MOBILE_PAGE})
        url = f"https://{site.MOBILE}/api/search/v1/post?{query}"
        try:
            results = await reading.get(url, search.parse_mobile_search, headers={"Referer": page_url})
        except Unread as unread:
            if page > 1 or unread.outcome not in (Outcome.DISALLOWED, Outcome.GONE, Outcome.NOT_UNDERSTOOD):
                raise
            # The page itself holds the first twenty results.
            return await reading.get(page_url, search.parse_mobile_search), False
        return results, results.row_count >= MOBILE_PAGE

    async def _browser(self, reading: Reading, phrase: str, page: int) -> tuple[Results, bool]:
        if page == 1:
            url = f"https://{site.SEARCH}/search.naver?{urlencode({'ssc': 'tab.blog.all', 'query': phrase})}"
            ready = f"{search.CARD}, {search.NO_RESULT}"
            results = await reading.render(url, search.parse_blog_tab, wait_for=ready)
        else:
            await reading.admit(f"https://{site.SEARCH_SCROLL}/p/review/50/search.naver")
            results = await reading.scroll(search.parse_blog_tab, items=search.CARD)
        return results, results.row_count >= page * TAB_PAGE
