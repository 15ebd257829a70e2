"""Searching for a phrase by the first route that the keys and robots.txt allow."""

from collections.abc import Callable, Collection, Iterator
from functools import partial
from typing import NamedTuple
from urllib.parse import urlencode

from crawlers.engine.readings import Budget, Harvest, Reading
from crawlers.engine.replies import BrowserStep, Steps, Unread
from crawlers.engine.spider import PoliteSpider
from crawlers.naver_blog import search, site
from crawlers.naver_blog.search import Found, Results
from crawlers.notes import Note
from crawlers.records.blog import SearchHit
from crawlers.records.crawl import Outcome
from crawlers.records.search import order_records

API_PAGE, MOBILE_PAGE, TAB_PAGE = 100, 30, 30
NIGHTLY_DEPTH = 100
API_ERRORS = (400, 404)


class Page(NamedTuple):
    results: Results
    may_go_on: bool
    shortfall: Unread | None = None
    """Why the results that follow cannot be read."""


Route = Callable[[Reading, str, int], Steps[Page]]
"""Gives the numbered page of a phrase's results."""
Take = Callable[[Reading, SearchHit, Found], Harvest]


class Discovery:
    def __init__(
        self, spider: PoliteSpider, take: Take, *, keeps_order: bool = True, budget: Budget | None = None
    ) -> None:
        self._spider, self._settings, self._take = spider, spider.options, take
        self._keeps_order, self._budget = keeps_order, budget
        self.read_in_depth: list[str] = []
        self.are_rules_unreadable = False
        """The mobile site, which also serves the posts, failed to give its robots.txt."""

    def search(
        self, product: str, phrases: list[str], *, shallow: Collection[str] = (), by_every_route: bool = False
    ) -> Steps[dict[tuple[str, str], int]]:
        """The posts found, each with its best position. Of `shallow` phrases, only the first are read."""
        positions: dict[tuple[str, str], int] = {}
        for phrase in phrases:
            full_depth = self._settings.search_depth
            depth = min(full_depth, NIGHTLY_DEPTH) if phrase in shallow else full_depth
            for source, route in self._routes():
                seen: dict[tuple[str, str], None] = {}
                with self._spider.reading(source, product, self._budget) as reading:
                    read_page = partial(route, reading, phrase)
                    yield from self._read_pages(reading, read_page, product, positions, seen, depth)
                # A soft block looks like a search with no results, so that says nothing of any post.
                if self._keeps_order and seen:
                    is_whole = not reading.unread and len(seen) < depth
                    now = self._spider.job.now()
                    yield reading.item(beside=order_records(phrase, source, [*seen], now, is_whole=is_whole))
                if source == site.MOBILE_SEARCH and reading.unread and reading.unread.is_by_robots:
                    self.are_rules_unreadable = reading.outcome == Outcome.FAILED
                if seen and not reading.unread and phrase not in shallow:
                    self.read_in_depth.append(phrase)
                if (
                    reading.outcome in (Outcome.FINISHED, Outcome.CAPPED, Outcome.HIDDEN)
                    and not by_every_route
                ):
                    break
        return positions

    def _read_pages(
        self,
        reading: Reading,
        read_page: Callable[[int], Steps[Page]],
        product: str,
        positions: dict[tuple[str, str], int],
        seen: dict[tuple[str, str], None],
        depth: int,
    ) -> Steps[None]:
        """Fills `seen` in the order of the results, as far as they can be read."""
        for page in range(1, depth + 1):
            results, may_go_on, shortfall = yield from read_page(page)
            count_before = len(seen)
            for found in results.found:
                key = found.post.blog_id, found.post.log_no
                if key not in seen and len(seen) < depth:
                    seen[key] = None
                    positions[key] = position = min(len(seen), positions.get(key, depth))
                    hit = SearchHit(product=product, blog_id=key[0], log_no=key[1], position=position)
                    yield self._take(reading, hit, found)
            if shortfall:
                raise shortfall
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

    def _without_key(self, _reading: Reading, _phrase: str, _page: int) -> Steps[Page]:
        raise Unread(Outcome.SIGN_IN_WANTED, Note("collecting.search.no_key"))

    def _api(
        self, address: str, key: dict[str, str], reading: Reading, phrase: str, page: int
    ) -> Steps[Page]:
        start = (page - 1) * API_PAGE + 1
        query = urlencode({"query": phrase, "display": API_PAGE, "start": start, "sort": "sim"})
        url = f"https://{address}?{query}"
        results = yield from reading.get(url, search.parse_api_search, headers=key, statuses=API_ERRORS)
        return Page(results, results.row_count == API_PAGE and start + API_PAGE <= 1000)

    def _mobile(self, reading: Reading, phrase: str, page: int) -> Steps[Page]:
        page_url = f"https://{site.MOBILE}/SectionPostSearch.naver?{urlencode({'searchValue': phrase})}"
        query = urlencode({"keyword": phrase, "sortType": "sim", "page": page, "itemCount": MOBILE_PAGE})
        url = f"https://{site.MOBILE}/api/search/v1/post?{query}"
        try:
            results = yield from reading.get(url, search.parse_mobile_search, headers={"Referer": page_url})
        except Unread as unread:
            if page > 1 or unread.outcome not in (Outcome.DISALLOWED, Outcome.GONE, Outcome.NOT_UNDERSTOOD):
                raise
            # The page itself holds the first twenty results.
            results = yield from reading.get(page_url, search.parse_mobile_search)
            note = Note("collecting.search.first_only", count=len(results.found), cause=unread.note)
            outcome = Outcome.NOT_UNDERSTOOD if unread.outcome == Outcome.GONE else unread.outcome
            return Page(results, False, Unread(outcome, note))
        return Page(results, results.row_count >= MOBILE_PAGE)

    def _browser(self, reading: Reading, phrase: str, page: int) -> Steps[Page]:
        url = f"https://{site.SEARCH}/search.naver?{urlencode({'ssc': 'tab.blog.all', 'query': phrase})}"
        step = BrowserStep(f"{search.CARD}, {search.NO_RESULT}", is_opening=page == 1)
        scrolling = [f"https://{site.SEARCH_SCROLL}/p/review/50/search.naver"] if page > 1 else []
        results = yield from reading.browse(url, search.parse_blog_tab, step, script_urls=scrolling)
        return Page(results, results.row_count >= page * TAB_PAGE)
