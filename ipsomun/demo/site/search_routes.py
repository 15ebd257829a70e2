"""The practice site's three searches."""

import json
from html import escape
from typing import Any

from crawlers.naver_blog import site
from ipsomun.demo.site.post_pages import blog_name, page
from ipsomun.demo.site.server import Request, Response, Route, json_response
from ipsomun.demo.site.world import World
from ipsomun.demo.site.writing import PracticePost

KEY_ID, KEY = "practice-key-id", "practice-key"
_SCROLLING = """<script>
let start = 31, busy = false;
addEventListener("scroll", async () => {
  if (busy) return;
  busy = true;
  const host = location.host.replace(/^search/, "s.search");
  const reply = await fetch(`//${host}/p/review/50/search.naver${location.search}&start=${start}`);
  document.querySelector("main").insertAdjacentHTML("beforeend", (await reply.json()).contents);
  start += 30;
  busy = false;
});
</script>"""


class SearchRoutes:
    def __init__(self, world: World) -> None:
        self._world = world
        self.routes: list[Route] = [
            (site.API_HUB, "/search/v1/blog", self._hub),
            (site.DEVELOPER_CENTER, r"/v1/search/blog\.json", self._developer_center),
            (site.MOBILE, "/api/search/v1/post", self._mobile),
            (site.MOBILE, r"/SectionPostSearch\.naver", self._mobile_page),
            (site.SEARCH, r"/search\.naver", self._blog_tab),
            (site.SEARCH_SCROLL, r"/p/review/50/search\.naver", self._more_cards),
        ]

    def _hub(self, request: Request) -> Response:
        if [request.headers.get(f"x-ncp-apigw-api-{name}") for name in ("key-id", "key")] != [KEY_ID, KEY]:
            return json_response({"error": {"errorCode": "200", "message": "Authentication Failed"}}, 401)
        return self._api(request)

    def _developer_center(self, request: Request) -> Response:
        if [request.headers.get(f"x-naver-client-{name}") for name in ("id", "secret")] != [KEY_ID, KEY]:
            return json_response({"errorCode": "024", "errorMessage": "Authentication failed"}, 401)
        return self._api(request)

    def _api(self, request: Request) -> Response:
        phrase = request.query["query"]
        start, display = int(request.query.get("start", 1)), int(request.query.get("display", 10))
        if not (1 <= start <= 1000 and 1 <= display <= 100):
            return json_response({"errorCode": "SE03", "errorMessage": "Invalid start or display value"}, 400)
        items = [
            {
                "title": escape(post.title).replace(escape(phrase), f"<b>{escape(phrase)}</b>"),
                "link": post.url,
                "description": escape(post.text[:80]),
                "bloggername": blog_name(self._world.blogs[post.blog_id]),
                "bloggerlink": f"blog.naver.com/{post.blog_id}",
                "postdate": f"{post.posted_at:%Y%m%d}",
            }
            for post in self._world.search(phrase)
        ]
        if items:
            items.insert(1, items[0] | {"link": "https://made-up.tistory.com/1"})
        shown = items[start - 1 : start - 1 + display]
        return json_response({"total": len(items), "start": start, "display": len(shown), "items": shown})

    def _mobile(self, request: Request) -> Response:
        size, number = min(int(request.query["itemCount"]), 30), int(request.query["page"])
        posts = self._world.search(request.query["keyword"])[:1000]
        rows = [self._row(post) for post in posts[(number - 1) * size : number * size]]
        return json_response(
            {"isSuccess": True, "result": {"list": rows, "totalCount": len(posts) if rows else 0}}
        )

    def _mobile_page(self, request: Request) -> Response:
        phrase = request.query["searchValue"]
        data = {"keyword": phrase, "items": [self._row(post) for post in self._world.search(phrase)[:20]]}
        state = json.dumps({"search": {"postList": {"data": data}}}).replace("<", "\\u003c")
        return Response(page(phrase, f"<script>window.__INITIAL_STATE__ = {state};</script>"))

    def _row(self, post: PracticePost) -> dict[str, Any]:
        blog = self._world.blogs[post.blog_id]
        return {
            "blogId": blog.blog_id,
            "blogNo": blog.blog_no,
            "logNo": int(post.log_no),
            "title": f'<em class="highlight">{escape(post.title)}</em>',
            "content": escape(post.text[:80]),
            "nickname": blog.nickname,
            "blogName": blog_name(blog),
            "addDate": int(post.posted_at.timestamp() * 1000),
            "commentCount": len(post.comments),
            "sympathyCount": post.likes,
            "isBuyWithMyOwnMoney": post.sponsorship == "self_paid",
        }

    def _blog_tab(self, request: Request) -> Response:
        phrase, cards = request.query["query"], self._cards(request)
        advertisement = _card("https://ader.naver.com/v1/made-up", "지어낸 광고", "광고주", "2025.01.01.")
        body = (
            f"<main>{advertisement}{cards}</main>{_SCROLLING}"
            if cards
            else '<div class="api_noresult_wrap"></div>'
        )
        return Response(page(phrase, f'<input id="nx_query" value="{escape(phrase)}">{body}'))

    def _more_cards(self, request: Request) -> Response:
        response = json_response({"contents": self._cards(request)})
        response.headers["Access-Control-Allow-Origin"] = "*"
        return response

    def _cards(self, request: Request) -> str:
        start = int(request.query.get("start", 1))
        return "".join(
            _card(
                post.url,
                post.title,
                blog_name(self._world.blogs[post.blog_id]),
                f"{post.posted_at:%Y.%m.%d.}",
            )
            for post in self._world.search(request.query["query"])[start - 1 : start + 29]
        )


def _card(url: str, title: str, name: str, day: str) -> str:
    return (
        '<div data-template-id="ugcItem" style="height: 150px"><div data-template-id="articleSource">'
        f'<span class="sds-comps-profile-info-title-text">{escape(name)}</span> '
        f'<span class="sds-comps-profile-info-subtext">{day}</span></div>'
        f'<a href="{url}"><span class="sds-comps-text-type-headline1">{escape(title)}</span></a></div>'
    )
