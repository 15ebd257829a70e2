"""Fetching what is due of one post or one blog, and remembering it for the rest of the crawl."""

from collections import defaultdict
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import partial
from typing import Any, Literal
from urllib.parse import urlencode

from crawlers.engine.readings import Budget, Reading
from crawlers.engine.replies import Reply, Steps, Unread
from crawlers.engine.spider import PoliteSpider
from crawlers.naver_blog import blog, reactions, site
from crawlers.naver_blog.closures import Closures
from crawlers.naver_blog.plan import BlogPlan, KnownBlog, KnownPost
from crawlers.naver_blog.post_page import parse_post
from crawlers.notes import Note
from crawlers.records.blog import Blogger, Comment, CommentReading, Image, Post
from crawlers.records.crawl import Outcome

LIST_PAGE, COMMENT_PAGE = 30, 100
MOST_COMMENT_PAGES = 20
# After these, asking again on another night may well succeed.
PASSING = (Outcome.BLOCKED, Outcome.FAILED, Outcome.CAPPED, Outcome.SIGN_IN_WANTED, Outcome.NOT_UNDERSTOOD)
MEDIA_COUNTS = ("image_count", "sticker_count", "gif_count", "video_count", "map_count")


@dataclass(frozen=True)
class Errand:
    """On whose behalf something is fetched, and from what budget beside the crawl's."""

    target: str
    budget: Budget | None = None


class Fetcher:
    def __init__(self, spider: PoliteSpider, plan: BlogPlan) -> None:
        self._spider, self._plan, self._now = spider, plan, spider.job.now
        self.blogs: dict[str, KnownBlog] = defaultdict(KnownBlog, plan.known)
        self._begun_posts: set[tuple[str, str]] = set()
        self._missing_blogs: set[str] = set()
        self._visited_blogs: set[str] = set()
        self.closures = Closures()

    def note(self, listed: Post, *, is_from_own_list: bool = False) -> list[Post]:
        """Learn from a row of a search or a list, and give what to store of it.

        Its title and date are often rough, so they are stored undated, below whatever the page says.
        """
        known = self.blogs[listed.blog_id].posts.setdefault(listed.log_no, KnownPost())
        if is_from_own_list and known.state in ("private", "gone") and not listed.state:
            known.state = known.page_read_at = None  # It is public again. A search may only be out of date.
        known.state = listed.state or known.state
        for name in ("comment_count", "like_count"):
            if getattr(listed, name) is not None:
                setattr(known, name, getattr(listed, name))
        rough = Post(
            blog_id=listed.blog_id, log_no=listed.log_no, title=listed.title, posted_at=listed.posted_at
        )
        fresh = replace(listed, title=None, posted_at=None, observed_at=self._now())
        return [fresh] if known.has_text else [rough, fresh]

    def post(self, errand: Errand, blog_id: str, log_no: str, *, again: bool = False) -> Steps[None]:
        if (blog_id, log_no) in self._begun_posts or blog_id in self._missing_blogs:
            return
        self._begun_posts.add((blog_id, log_no))
        known = self.blogs[blog_id].posts.setdefault(log_no, KnownPost())
        images = self._plan.owed_images.get((blog_id, log_no), [])
        is_page_wanted = again or known.is_page_due(self._now())
        if is_page_wanted:
            post = yield from self._page(errand, blog_id, log_no, known)
            if post is None:
                return
            images = [image["url"] for image in post.images or ()]
        if known.state != "live":
            return
        for url in images:
            yield from self._image(errand, url)
        if known.are_comments_due or (again and known.comment_count):
            yield from self._comments(errand, blog_id, log_no, known)
        if known.like_count is None or again:
            yield from self._likes(errand, blog_id, log_no)

    def visit(self, errand: Errand, blog_id: str, posts: int | None) -> Steps[None]:
        """Read a blog's profile, its visitors, and its list as far as the latest `posts`. Once a crawl."""
        if blog_id not in self._visited_blogs:
            self._visited_blogs.add(blog_id)
            yield from self._visit(errand, blog_id, posts)

    def _reading(self, source: str, errand: Errand) -> Reading:
        return self._spider.reading(source, errand.target, errand.budget)

    def _page(self, errand: Errand, blog_id: str, log_no: str, known: KnownPost) -> Steps[Post | None]:
        with self._reading(site.POSTS, errand) as reading:
            post, blogger = yield from _mobile_or_desktop(
                partial(reading.get, parse=parse_post, statuses=(404, 410)),
                f"https://{site.MOBILE}/{blog_id}/{log_no}",
                f"https://{site.DESKTOP}/PostView.naver?blogId={blog_id}&logNo={log_no}",
            )
            if post.log_no != log_no:
                raise Unread(Outcome.GONE, Note("collecting.blog.other_post"))
            if known.has_text and not post.text:
                raise Unread(Outcome.NOT_UNDERSTOOD, Note("collecting.blog.no_paragraphs"))
            # A blog that changed its address redirects. It stays under the id that we know it by.
            post.blog_id = blogger.blog_id = blog_id
            yield reading.listed_item([post], [*self._found_and_missed(post), blogger])
            self.closures.note_open(site.POSTS)
            self.blogs[blog_id].blog_no = blogger.blog_no or self.blogs[blog_id].blog_no
            known.state, known.has_text = "live", bool(post.text)
            known.comment_count = known.comment_count if post.comment_count is None else post.comment_count
            return post
        if reading.outcome in (Outcome.GONE, Outcome.HIDDEN):
            now = self._now()
            closed = Post(blog_id=blog_id, log_no=log_no, page_read_at=now, observed_at=now)
            known.state = closed.state = "gone" if reading.outcome == Outcome.GONE else "private"
            self.closures.note_closed(site.POSTS, reading.item(beside=[closed]))
        return None

    def _found_and_missed(self, post: Post) -> list[Post]:
        """Media that the body seems to lack are stored undated, so a parser that misses them erases nothing.

        A post that is asked for afresh is being checked, and there a photo taken out has to show.
        """
        if self._plan.posts_to_refetch:
            return [post]
        missed: dict[str, Any] = {name: 0 for name in MEDIA_COUNTS if not getattr(post, name)}
        if not post.image_count:
            missed["images"] = post.images
        blanks: dict[str, Any] = dict.fromkeys(missed)
        return [Post(blog_id=post.blog_id, log_no=post.log_no, **missed), replace(post, **blanks)]

    def _image(self, errand: Errand, url: str) -> Steps[None]:
        """An outside image is never asked for: an agency's banner counts its views."""
        if url in self._plan.settled_images or not site.is_own_image(url):
            return
        self._plan.settled_images.add(url)
        with self._reading(site.IMAGES, errand) as reading:
            content = yield from reading.get(url, _image_bytes)
            yield reading.item(
                [Image(url=url, outcome=Outcome.FINISHED, content=content, observed_at=self._now())]
            )
        if reading.unread:
            yield reading.item(beside=[Image(url=url, outcome=reading.outcome, observed_at=self._now())])

    def _comments(self, errand: Errand, blog_id: str, log_no: str, known: KnownPost) -> Steps[None]:
        blog_no = self.blogs[blog_id].blog_no
        found: dict[str, Comment | None] = {}
        is_whole = False
        with self._reading(site.COMMENTS, errand) as reading:
            if not blog_no:
                raise Unread(Outcome.NOT_UNDERSTOOD, Note("collecting.blog.no_number"))
            parse = partial(reactions.parse_comments, blog_id=blog_id, log_no=log_no)
            referer = _referer(f"{blog_id}/{log_no}")
            for number in range(1, MOST_COMMENT_PAGES + 1):
                page = yield from reading.get(_comments_url(blog_no, log_no, number), parse, headers=referer)
                is_repeat = page.comments.keys() <= found.keys()
                found |= page.comments
                if is_repeat or number >= page.page_count:
                    break
            is_whole = True
            if number < page.page_count:
                raise Unread(Outcome.CAPPED, Note("collecting.blog.comments_capped", comments=len(found)))
        comments = reactions.in_order(found)
        now = self._now()
        mark = Post(blog_id=blog_id, log_no=log_no, comments_read_at=now, observed_at=now)
        mark.comment_count_when_read = known.comment_count
        marks: list[Post | CommentReading] = [mark] if is_whole else []
        # Fewer than the post counts may be a list cut short, which says nothing of the others.
        if not reading.unread and known.comment_count is not None and len(found) >= known.comment_count:
            marks.append(reactions.whole_reading(blog_id, log_no, comments, now))
        yield reading.item(comments, beside=marks)

    def _likes(self, errand: Errand, blog_id: str, log_no: str) -> Steps[None]:
        query = urlencode({"pool": "blogid", "q": f"BLOG[{blog_id}_{log_no}]"})
        with self._reading(site.LIKES, errand) as reading:
            url = f"https://{site.APIS}/blogserver/like/v1/search/contents?{query}"
            referer = _referer(f"{blog_id}/{log_no}")
            likes = yield from reading.get(url, reactions.parse_likes, headers=referer)
            yield reading.item(
                [Post(blog_id=blog_id, log_no=log_no, like_count=likes, observed_at=self._now())]
            )

    def _visit(self, errand: Errand, blog_id: str, posts: int | None) -> Steps[None]:
        asked_id = blog_id
        with self._reading(site.PROFILES, errand) as profile:
            asked_id = yield from self._profile(profile, blog_id)
        if profile.outcome == Outcome.HIDDEN:
            self._close(profile, blog_id, "private")
            return
        with self._reading(site.POST_LISTS, errand) as listing:
            yield from self._list(listing, blog_id, asked_id, posts)
        if listing.outcome == Outcome.GONE and profile.outcome != Outcome.FINISHED:
            self._close(listing, blog_id, "gone")
            return
        with self._reading(site.VISITORS, errand) as counter:
            url = f"https://{site.DESKTOP}/NVisitorgp4Ajax.naver?blogId={asked_id}"
            days = yield from counter.get(url, partial(blog.parse_visitors, blog_id=blog_id))
            yield counter.item(days)
        mark = Blogger(blog_id=blog_id, observed_at=self._now())
        mark.is_counter_hidden = {Outcome.FINISHED: False, Outcome.HIDDEN: True}.get(counter.outcome)
        outcomes = [profile.outcome, listing.outcome, counter.outcome]
        if not any(outcome in PASSING for outcome in outcomes) and set(outcomes) != {Outcome.DISALLOWED}:
            self.blogs[blog_id].visited_at = mark.post_list_read_at = mark.observed_at
        if Outcome.FINISHED in outcomes or self.blogs[blog_id].posts:
            yield listing.item(beside=[mark])

    def _close(self, reading: Reading, blog_id: str, state: Literal["private", "gone"]) -> None:
        """A mistyped id leaves no blogger behind."""
        self._missing_blogs.add(blog_id)
        if state == "private" or self.blogs[blog_id].posts:
            now = self._now()
            mark = Blogger(blog_id=blog_id, state=state, post_list_read_at=now, observed_at=now)
            self.closures.note_closed(site.PROFILES, reading.item(beside=[mark]))

    def _profile(self, reading: Reading, blog_id: str) -> Steps[str]:
        """The id that the API knows the blog by. Only the desktop site knows a second or former one."""

        def read(asked_id: str) -> Steps[Blogger]:
            url, parse = (
                f"https://{site.MOBILE}/api/blogs/{asked_id}",
                partial(blog.parse_profile, blog_id=blog_id),
            )
            return reading.get(url, parse, headers=_referer(asked_id), statuses=(400, 404))

        asked_id = blog_id
        try:
            blogger = yield from read(blog_id)
        except Unread as unread:
            if unread.outcome == Outcome.GONE:
                with suppress(Unread):
                    asked_id = yield from reading.get(f"https://{site.DESKTOP}/{blog_id}", blog.parse_landing)
            if asked_id == blog_id:
                raise
            blogger = yield from read(asked_id)
        self.blogs[blog_id].blog_no = blogger.blog_no
        self.closures.note_open(site.PROFILES)
        yield reading.item([blogger])
        return asked_id

    def _list(self, reading: Reading, blog_id: str, asked_id: str, wanted: int | None) -> Steps[None]:
        def read_page(url: str) -> Steps[blog.PostList]:
            parse = blog.parse_mobile_list if site.MOBILE in url else blog.parse_desktop_list
            return reading.get(
                url, partial(parse, blog_id=blog_id), headers=_referer(asked_id), statuses=(400, 404)
            )

        seen: set[str] = set()
        number = 0
        while wanted is None or len(seen) < max(wanted, 1):
            number += 1
            page = yield from _mobile_or_desktop(
                read_page,
                f"https://{site.MOBILE}/api/blogs/{asked_id}/post-list?categoryNo=0&itemCount={LIST_PAGE}&page={number}",
                f"https://{site.DESKTOP}/PostTitleListAsync.naver?blogId={asked_id}&currentPage={number}"
                f"&countPerPage={LIST_PAGE}&categoryNo=0",
            )
            new = [post for post in page.posts if post.log_no not in seen]
            if page.posts and not new:
                raise Unread(Outcome.CAPPED, Note("collecting.blog.list_repeated", page=number))
            seen.update(post.log_no for post in new)
            stored = [record for post in new for record in self.note(post, is_from_own_list=True)]
            yield reading.listed_item(new, stored)
            if len(page.posts) < LIST_PAGE or len(seen) >= (page.total or float("inf")):
                return


def _mobile_or_desktop(read: Callable[[str], Steps[Any]], mobile: str, desktop: str) -> Steps[Any]:
    """The two hosts have a robots.txt each. A block on one, though, has already stopped both."""
    try:
        return (yield from read(mobile))
    except Unread as unread:
        if not unread.is_by_robots:
            raise
    return (yield from read(desktop))


def _referer(path: str) -> dict[str, str]:
    return {"Referer": f"https://{site.MOBILE}/{path}"}


def _image_bytes(reply: Reply) -> bytes:
    if not reply.body or reply.body[:200].lstrip().startswith((b"<", b"{")):
        raise Unread(Outcome.FAILED, Note("collecting.blog.no_image"))
    return reply.body


def _comments_url(blog_no: str, log_no: str, page: int) -> str:
    query = {
        "ticket": "blog",
        "pool": "blogid",
        "objectId": f"{blog_no}_201_{log_no}",
        "groupId": blog_no,
        "templateId": "default",
        "lang": "ko",
        "listType": "OBJECT",
        "pageType": "more",
        "page": page,
        "pageSize": COMMENT_PAGE,
        "showReply": "true",
    }
    return f"https://{site.APIS}/commentBox/cbox/web_naver_list_json.json?{urlencode(query)}"
