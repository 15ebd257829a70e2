"""The practice site: a made-up world, and a server that shows it the way that the real sites would."""

from collections.abc import Iterator
from contextlib import contextmanager
from datetime import datetime
from html import escape
from typing import Literal

from crawlers.naver_blog import site
from ipsomun.demo.site.blog_routes import BlogRoutes
from ipsomun.demo.site.post_pages import page
from ipsomun.demo.site.search_routes import KEY, KEY_ID, SearchRoutes
from ipsomun.demo.site.server import Request, Response, Server
from ipsomun.demo.site.shop_routes import REAL_ROBOTS, ShopRoutes
from ipsomun.demo.site.shop_stock import Stock
from ipsomun.demo.site.world import World

Robots = Literal["open", "real", "real-search-barred"]
"""Everything allowed, or the real sites' rules. Those of the mobile search are not known, hence two modes."""

BAR_ALL = "User-agent: *\nDisallow: /\n"
CAPTCHA = Response(page("보안 확인", '<form id="captcha">자동입력 방지 문자를 입력해 주세요.</form>'))
_BARRED_ON_DESKTOP = (
    "PostList.naver PostPrint.naver PostPreview.naver PostExportDoc.naver NBlogPostPreview.naver "
    "NBlogHidden.naver BlogInfo.naver comment.naver buddy/ export/ common/ post/ npost/ main/ guestbook/ "
    "socialapp/ upload/ connect/"
)


class PracticeSite(World, Server):
    def __init__(
        self, seed: int, bloggers: int, robots: Robots, hidden_counters: float, start: datetime | None
    ) -> None:
        World.__init__(self, seed, bloggers, hidden_counters, start)
        Server.__init__(self)
        self.stock = Stock(self)
        self.routes += ShopRoutes(self.stock, is_amazon_list_open=robots == "open").routes
        self.routes += [*SearchRoutes(self).routes, *BlogRoutes(self).routes, (".*", "/", self._index)]
        if robots != "open":
            self.robots |= REAL_ROBOTS | _real_rules(is_mobile_search_barred=robots == "real-search-barred")

    @property
    def base_urls(self) -> dict[str, str]:
        return {"all": self.url}

    @property
    def environment(self) -> dict[str, str]:
        """Points a workspace here, with no pause between requests and no API key."""
        return {"IPSOMUN_CRAWL__BASE_URLS__ALL": self.url, "IPSOMUN_CRAWL__DELAY_SECONDS": "0"}

    @property
    def key_environment(self) -> dict[str, str]:
        """The made-up key that this site's search API accepts."""
        return {"IPSOMUN_CRAWL__NAVER_HUB_KEY_ID": KEY_ID, "IPSOMUN_CRAWL__NAVER_HUB_KEY": KEY}

    def _index(self, _request: Request) -> Response:
        links = "".join(
            f'<li><a href="/{post.blog_id}/{post.log_no}">{escape(post.title)}</a> ({post.blog_id})</li>'
            for post in self.posts
            if post.product
        )
        return Response(page("Ipsomun practice site", f"<ul>{links}</ul>"))


@contextmanager
def practice_site(
    seed: int = 1,
    *,
    bloggers: int = 60,
    robots: Robots = "open",
    hidden_counters: float = 0.15,
    start: datetime | None = None,
    port: int = 0,
) -> Iterator[PracticeSite]:
    """Serve on loopback, by default on a free port. The same seed on the same day gives the same site."""
    practice = PracticeSite(seed, bloggers, robots, hidden_counters, start)
    with practice.serving(port):
        yield practice


def _real_rules(*, is_mobile_search_barred: bool) -> dict[str, str | int]:
    def barring(paths: str) -> str:
        return "User-agent: *\n" + "".join(f"Disallow: /{path}\n" for path in paths.split())

    return {
        site.DESKTOP: f"User-agent: Yeti\nDisallow: /\n\n{barring(_BARRED_ON_DESKTOP)}",
        site.MOBILE: "User-agent: GPTBot\nDisallow: /\n\n"
        + barring("api/search/ SectionPostSearch.naver" if is_mobile_search_barred else ""),
        site.SEARCH: BAR_ALL,
        site.SEARCH_SCROLL: BAR_ALL,
        site.APIS: BAR_ALL,
        "postfiles.pstatic.net": 403,
    }
