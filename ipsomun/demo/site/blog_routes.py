"""The practice site's posts, lists, profiles, counters, comments, likes and images."""

import json
from datetime import timedelta
from html import escape
from typing import Any
from urllib.parse import quote_plus

from crawlers.naver_blog import site
from ipsomun.demo.site import pictures
from ipsomun.demo.site.post_pages import blog_name, neighbours, page, post_page
from ipsomun.demo.site.server import Request, Response, Route, json_response
from ipsomun.demo.site.world import World
from ipsomun.demo.site.writing import PracticePost

_ID = r"([\w-]+)"
_DELETED = "<script>alert('게시물이 삭제되었거나 다른 페이지로 변경되었습니다.');</script>"
_PRIVATE = "<script>var msg = '비공개 글 입니다.'; var next = '?fromClosedPost=true';</script>"


class BlogRoutes:
    def __init__(self, world: World) -> None:
        self._world = world
        self.routes: list[Route] = [
            (site.MOBILE, rf"/{_ID}/(\d+)", self._post),
            (site.DESKTOP, rf"/{_ID}/(\d+)", self._frame),
            (f"{site.DESKTOP}|{site.MOBILE}", r"/PostView\.(?:naver|nhn)", self._post_view),
            (site.MOBILE, rf"/api/blogs/{_ID}", self._profile),
            (site.MOBILE, rf"/api/blogs/{_ID}/post-list", self._mobile_list),
            (site.DESKTOP, r"/PostTitleListAsync\.naver", self._desktop_list),
            (site.DESKTOP, r"/([a-z][\w-]+)", self._home),
            (site.DESKTOP, r"/NVisitorgp4Ajax\.naver", self._visitors),
            (site.APIS, r"/commentBox/cbox/web_naver_list_json\.json", self._comments),
            (site.APIS, "/blogserver/like/v1/search/contents", self._likes),
            (r".*\.pstatic\.net", rf"/{_ID}/(\d+)/(\d+)/(?:image|%BB%E7%C1%F8)\.png", self._image),
            (r".*\.pstatic\.net", "/made_up/.*", lambda _: Response(pictures.sticker(), 200, "image/png")),
        ]

    def _find(self, blog_id: str, log_no: str) -> PracticePost | None:
        blog = self._world.blogs.get(blog_id)
        return blog.posts.get(log_no) if blog else None

    def _home(self, _request: Request, blog_id: str) -> Response:
        if moved_to := self._world.former_ids.get(blog_id):
            return _redirect(f"https://{site.DESKTOP}/{moved_to}")
        return Response(page("", ""), 200 if blog_id in self._world.blogs else 404)

    def _post(self, request: Request, blog_id: str, log_no: str) -> Response:
        if moved_to := self._world.former_ids.get(blog_id):
            return _redirect(f"https://{site.MOBILE}/{moved_to}/{log_no}")
        if not (post := self._find(blog_id, log_no)):
            return Response(
                page("", "<script>var next = 'MobileErrorView.naver?errorType=noPost';</script>"), 404
            )
        if post.state != "live":
            return Response(page("", _DELETED if post.state == "gone" else _PRIVATE))
        return Response(post_page(self._world.blogs[blog_id], post, is_mobile=request.host != site.DESKTOP))

    def _post_view(self, request: Request) -> Response:
        return self._post(request, request.query["blogId"], request.query["logNo"])

    def _frame(self, _request: Request, blog_id: str, log_no: str) -> Response:
        source = f"/PostView.naver?blogId={blog_id}&amp;logNo={log_no}"
        return Response(page("", f'<iframe id="mainFrame" name="mainFrame" src="{source}"></iframe>'))

    def _profile(self, request: Request, blog_id: str) -> Response:
        if refusal := self._refusal(request, blog_id):
            return refusal
        blog = self._world.blogs[blog_id]
        result = {
            "blogNo": blog.blog_no,
            "blogName": blog_name(blog),
            "nickName": blog.nickname,
            "subscriberCount": neighbours(blog),
            "dayVisitorCount": blog.daily_visitors // 9,
            "totalVisitorCount": blog.daily_visitors * (self._world.now.toordinal() - 738_000),
            "blogDirectoryName": "상품리뷰",
        }
        return json_response({"isSuccess": True, "result": result})

    def _refusal(self, request: Request, blog_id: str) -> Response | None:
        if "referer" not in request.headers:
            return _error("forbidden", 403)
        if blog_id in self._world.closed_blogs:
            return _error("closed_blog", 403)
        return None if blog_id in self._world.blogs else _error("not_exist_blog", 404)

    def _listed(self, blog_id: str, number: int, size: int) -> tuple[list[PracticePost], int]:
        posts = [post for post in self._world.blogs[blog_id].posts.values() if post.state == "live"]
        posts.sort(key=lambda post: post.log_no, reverse=True)
        return posts[(number - 1) * size : number * size], len(posts)

    def _mobile_list(self, request: Request, blog_id: str) -> Response:
        if refusal := self._refusal(request, blog_id):
            return refusal
        if (size := int(request.query["itemCount"])) > 30:
            return _error("param_is_invalidate", 200)
        items = [
            {
                "logNo": int(post.log_no),
                "domainIdOrBlogId": blog_id,
                "titleWithInspectMessage": escape(post.title),
                "briefContents": post.text[:60],
                "addDate": int(post.posted_at.timestamp() * 1000),
                "commentCnt": len(post.comments),
                "sympathyCnt": post.likes,
                "smartEditorVersion": post.editor,
                "buyWithMyOwnMoney": post.sponsorship == "self_paid",
                "allOpenPost": True,
            }
            for post in self._listed(blog_id, int(request.query["page"]), size)[0]
        ]
        return json_response({"isSuccess": True, "result": {"items": items, "totalCount": 0}})

    def _desktop_list(self, request: Request) -> Response:
        query = request.query
        if query["blogId"] not in self._world.blogs:
            return Response("Not found.", 404)
        posts, total = self._listed(query["blogId"], int(query["currentPage"]), int(query["countPerPage"]))
        rows = [
            {
                "logNo": post.log_no,
                "title": quote_plus(escape(post.title)),
                "addDate": f"{post.posted_at.year}. {post.posted_at.month}. {post.posted_at.day}.",
                "commentCount": str(len(post.comments) or ""),
                "openType": "2",
            }
            for post in posts
        ]
        answer = {
            "resultCode": "S",
            "postList": rows,
            "totalCount": str(total),
            "pagingHtml": "<a class='on'>",
        }
        return Response(json.dumps(answer).replace("'", "\\'"))

    def _visitors(self, request: Request) -> Response:
        blog = self._world.blogs.get(request.query["blogId"])
        if not blog or blog.is_counter_hidden:
            return Response(status=204)
        today = self._world.now.date()
        counts = {
            day: self._world.visitors(blog, day) for day in (today - timedelta(ago) for ago in (4, 3, 2, 1))
        }
        counts[today] = blog.daily_visitors // 9
        days = "".join(f'<visitorcnt id="{day:%Y%m%d}" cnt="{count}" />' for day, count in counts.items())
        xml = f'<?xml version="1.0" encoding="utf-8"?><!-- made up --><visitorcnts>{days}</visitorcnts>'
        return Response(xml, 200, "text/xml; charset=utf-8")

    def _comments(self, request: Request) -> Response:
        blog_no, _, log_no = request.query["objectId"].split("_")
        blog_id = next(
            (blog.blog_id for blog in self._world.blogs.values() if blog.blog_no == int(blog_no)), ""
        )
        post = self._find(blog_id, log_no)
        if not post or request.query["pool"] != "blogid" or "referer" not in request.headers:
            return json_response({"success": False, "code": "3300"})
        rows: list[dict[str, Any]] = [
            {
                "commentNo": number,
                "replyLevel": 2 if comment.is_reply else 1,
                "contents": "" if comment.is_secret else escape(comment.text).replace("\n", "<br>"),
                "profileUserId": comment.author_id,
                "regTime": f"{post.posted_at + timedelta(minutes=number):%Y-%m-%dT%H:%M:%S%z}",
                "secret": comment.is_secret,
            }
            for number, comment in enumerate(post.comments, 1)
        ]
        size, number = max(int(request.query["pageSize"]), 1), int(request.query["page"])
        result = {
            "commentList": rows[(number - 1) * size : number * size],
            "count": {"total": len(rows)},
            "pageModel": {"totalPages": -(-len(rows) // size)},
        }
        return json_response({"success": True, "code": "1000", "result": result})

    def _likes(self, request: Request) -> Response:
        if "referer" not in request.headers:
            return Response("Forbidden", 403)
        name = request.query["q"].removeprefix("BLOG[").removesuffix("]")
        post = self._find(*name.rpartition("_")[::2])
        likes = post.likes if post else 0
        counts = {"like": likes - likes // 4, "thanks": likes // 4}
        reactions = [{"reactionType": kind, "count": count} for kind, count in counts.items() if count]
        return json_response({"contents": [{"contentsId": name, "reactions": reactions}]})

    def _image(self, request: Request, blog_id: str, log_no: str, place: str) -> Response:
        post, size = self._find(blog_id, log_no), request.query.get("type")
        if not post or not size or int(place) >= len(post.blocks):
            return Response("Not found.", 404)
        block = post.blocks[int(place)]
        if block.kind == "banner":
            content, kind = pictures.banner(block.value), "image/png"
        else:
            content, kind = (
                pictures.photo((int(log_no) + int(place)) % pictures.DISTINCT_PHOTOS),
                "image/jpeg",
            )
        return (
            Response(pictures.blurred(content), 200, "image/jpeg")
            if "blur" in size
            else Response(content, 200, kind)
        )


def _redirect(url: str) -> Response:
    return Response(status=302, headers={"Location": url})


def _error(code: str, status: int) -> Response:
    return json_response({"isSuccess": False, "error": {"code": code, "message": code}}, status)
